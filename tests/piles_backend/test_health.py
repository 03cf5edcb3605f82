import httpx


def test_a_server_with_both_services_is_healthy(server):
    assert httpx.get(f"{server.url}/healthz").json() == {"postgres": True, "redis": True}


def test_a_lost_redis_is_reported(database, client, settings, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/gone"
    response = client.get("/healthz")
    assert (response.status_code, response.json()) == (503, {"postgres": True, "redis": False})
