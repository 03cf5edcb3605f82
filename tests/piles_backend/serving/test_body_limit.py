import socket

import httpx
from django.conf import settings

LIMIT = settings.DATA_UPLOAD_MAX_MEMORY_SIZE


def status_after(server, header, body=b""):
    """Send the start of a request, and read the answer without finishing it."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as client:
        client.sendall(
            b"POST /healthz HTTP/1.1\r\nHost: localhost\r\n%b\r\n\r\n%b" % (header, body)
        )
        return int(client.recv(100).split()[1])


def test_a_body_announced_as_too_large_is_not_waited_for(server):
    assert status_after(server, b"Content-Length: %d" % (LIMIT + 1)) == 413


def test_a_body_of_unknown_length_is_cut_off(server):
    chunk = b"%x\r\n%b" % (LIMIT + 1, b"x" * (LIMIT + 1))
    assert status_after(server, b"Transfer-Encoding: chunked", chunk) == 413


def test_a_body_at_the_limit_reaches_django(server):
    assert httpx.post(f"{server.url}/no-such-page", content=b"x" * LIMIT).status_code == 404
