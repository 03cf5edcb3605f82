import os
import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.db import connection

from piles_backend.server.private.postgres import PrivatePostgres
from piles_backend.server.services import connect_to_redis, disconnect
from tests.support.servers import wait_until


def test_a_server_with_both_services_is_healthy(server):
    assert httpx.get(f"{server.url}/healthz").json() == {"postgres": True, "redis": True}


def test_a_lost_redis_is_reported(database, client, settings, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/gone"
    response = client.get("/healthz")
    assert (response.status_code, response.json()) == (503, {"postgres": True, "redis": False})


@pytest.mark.parametrize(
    ("harm", "cure"),
    [
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
        ("ACL SETUSER default -set", "ACL SETUSER default +set"),
    ],
)
def test_a_redis_that_refuses_writes_is_reported(database, client, harm, cure):
    with connect_to_redis() as redis:
        redis.execute_command(*harm.split())
        try:
            response = client.get("/healthz")
        finally:
            redis.execute_command(*cure.split())
    assert (response.status_code, response.json()) == (503, {"postgres": True, "redis": False})


@pytest.mark.parametrize("setting", ["default_transaction_read_only = on", "temp_file_limit = 0"])
def test_a_postgres_that_refuses_writes_or_new_space_is_reported(database, client, setting):
    with connection.cursor() as cursor:
        cursor.execute(f"SET {setting}")
    try:
        response = client.get("/healthz")
    finally:
        disconnect()
    assert (response.status_code, response.json()) == (503, {"postgres": False, "redis": True})


def test_a_restart_goes_unnoticed_and_an_outage_gets_503(data_folder, start_server):
    postgres = PrivatePostgres(data_folder)
    stranger = {"Authorization": "Token unknown"}
    with postgres.in_use():
        server = start_server(DATABASE_URL=postgres.url)
        with ThreadPoolExecutor(12) as threads:  # Fills the pool.
            assert all(threads.map(lambda _: server.is_healthy(), range(48)))
        postgres.restart()
        assert server.is_healthy()

    health = httpx.get(f"{server.url}/healthz")
    assert (health.status_code, health.json()) == (503, {"postgres": False, "redis": True})
    answer = httpx.get(f"{server.url}/api/schema/", headers=stranger)
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
    page = httpx.get(server.url, cookies={"sessionid": "a" * 32})
    assert (page.status_code, "Try again" in page.text) == (503, True)

    with postgres.in_use():
        wait_until(server.is_healthy)
        assert httpx.get(f"{server.url}/api/schema/", headers=stranger).status_code == 401


def test_a_connection_that_has_gone_silent_is_replaced(database):
    def backend():
        with connection.cursor() as cursor:
            return cursor.execute("SELECT pg_backend_pid()").fetchone()[0]

    disconnect()
    frozen = backend()
    connection.close()
    os.kill(frozen, signal.SIGSTOP)
    try:
        for _ in range(connection.pool.max_size):
            assert backend() != frozen
            connection.close()
    finally:
        os.kill(frozen, signal.SIGCONT)
