import gzip


def test_pages_may_load_nothing_inline_or_from_elsewhere(database, client):
    policy = client.get("/admin/login/")["Content-Security-Policy"]
    assert "default-src 'self';" in policy
    assert "unsafe" not in policy


def test_pages_are_compressed_but_answers_to_posts_are_not(database, client):
    accept = {"Accept-Encoding": "gzip"}
    assert b"<html" in gzip.decompress(client.get("/admin/login/", headers=accept).content)
    assert b"<html" in client.post("/admin/login/", headers=accept).content
