"""A WebSocket client with no manners, and a look at what it costs the server."""

import socket
import struct
import subprocess
from contextlib import suppress

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10


def frame(payload, opcode=TEXT, last=True):
    size = len(payload)
    if size < 126:
        length = bytes([0x80 | size])
    else:
        length = struct.pack("!BH", 0xFE, size) if size < 2**16 else struct.pack("!BQ", 0xFF, size)
    return bytes([last << 7 | opcode]) + length + bytes(4) + payload


def closing(code):
    """The frame's first byte, and the code that follows its length."""
    return rb"(?s)\x88." + struct.pack("!H", code)


def connect(server):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.settimeout(30)
    line.connect(("127.0.0.1", server.port))
    return line


def handshake(game, token=None):
    """With the sample key of RFC 6455."""
    authorization = f"Authorization: Token {token}\r\n" if token else ""
    return (
        f"GET /ws/games/{game}/ HTTP/1.1\r\nHost: 127.0.0.1\r\n{authorization}"
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
    ).encode()


def ask(line, request):
    """The head of the response, and not a byte more."""
    line.sendall(request)
    head = b""
    while not head.endswith(b"\r\n\r\n") and (byte := line.recv(1)):
        head += byte
    return head


def open_socket(server, game, token=None):
    """Returns once the snapshot has begun to arrive."""
    line = connect(server)
    line.sendall(handshake(game, token))
    assert b'"snapshot"' in read(line, until=b'"snapshot"')
    return line


def read(line, until=None):
    """All that comes before the connection ends, or before `until` has been seen."""
    heard = b""
    with suppress(ConnectionError):
        while not (until and until in heard) and (more := line.recv(65536)):
            heard += more
    return heard


def frames(line):
    """The opcode and payload of each of the server's frames, from a frame's start to the end."""
    with suppress(ConnectionError), line.makefile("rb") as stream:
        while head := stream.read(2):
            size = head[1] if head[1] < 126 else int.from_bytes(stream.read(2))
            yield head[0] & 0xF, stream.read(size)


def is_cut_off(line, data, times=1):
    try:
        for _ in range(times):
            line.sendall(data)
    except ConnectionError:
        return True
    return False


def megabytes(server):
    asked = ["ps", "-o", "rss=", "-p", ",".join(map(str, server.pids()))]
    return sum(map(int, subprocess.check_output(asked).split())) / 1024
