"""The socket layer against RFC 6455, byte for byte."""

import json

import pytest

from piles_backend.server.serving.head_limit import MAX_HEAD_BYTES
from tests.faults import raw
from tests.faults.raw import BINARY, CLOSE, CONTINUATION, PING, PONG, TEXT, frame
from tests.faults.tables import store_game

ACTION = '{"id": 2, "type": "pick_up", "pile": 0, "note": "é"}'.encode()
INSIDE_THE_ACCENT = ACTION.index(b"\xc3") + 1
ACCEPT = b"s3pPLMBiTxaQ9kYGzzhZRbK+xOo="


@pytest.fixture(scope="module")
def game(server):
    return store_game()[0]


@pytest.fixture
def seated(server):
    """A seat's open socket, and the frames that it gets."""
    game, (token, _) = store_game()
    with raw.connect(server) as line:
        assert ACCEPT in raw.ask(line, raw.handshake(game, token))
        yield line, raw.frames(line)


def head_of(server, request):
    with raw.connect(server) as line:
        return raw.ask(line, request)


def close_code(server, game, sent):
    with raw.connect(server) as line:
        raw.ask(line, raw.handshake(game))
        heard = raw.frames(line)
        next(heard)
        line.sendall(sent)
        return next(int.from_bytes(payload[:2]) for opcode, payload in heard if opcode == CLOSE)


def closing(code, reason=b""):
    return frame(code.to_bytes(2) + reason, CLOSE)


@pytest.mark.parametrize(
    ("usual", "instead"),
    [
        pytest.param(b"Connection: Upgrade", b"Connection: keep-alive, Upgrade", id="Firefox 128"),
        (b"Connection: Upgrade", b"connection:\tUPGRADE ,keep-alive "),
        (b"Connection: Upgrade", b"Connection: Upgrade\r\nConnection: keep-alive"),
        (b"Upgrade: websocket", b"UPGRADE: WebSocket"),
        (b"Upgrade: websocket", b"Upgrade: h2c, websocket"),
        (b"Sec-WebSocket-Key: ", b"sec-websocket-key:"),
        (b"GET /", b"GET http://127.0.0.1/"),
        (b"/ HTTP", b"/?from=home HTTP"),
        (b"Host:", b"Sec-WebSocket-Extensions: permessage-deflate\r\nHost:"),
        (b"Host:", b"X-Empty:\r\nX-Name: Zo\xeb\r\nHost:"),
        pytest.param(b"Host:", b"X-Hop: 1\r\n" * 300 + b"Host:", id="many headers"),
    ],
)
def test_any_valid_handshake_is_accepted(server, game, usual, instead):
    head = head_of(server, raw.handshake(game).replace(usual, instead))
    assert head.startswith(b"HTTP/1.1 101")
    assert ACCEPT in head
    assert b"extensions" not in head.lower()


@pytest.mark.parametrize(
    ("usual", "instead", "status"),
    [
        (b"Version: 13", b"Version: 8", 426),
        (b"Sec-WebSocket-Version: 13\r\n", b"", 426),
        (b"dGhlIHNhbXBsZSBub25jZQ==", b"c2hvcnQ=", 400),
        (b"Sec-WebSocket-Key", b"X-Key", 400),
        (b"Host:", b"Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\nHost:", 400),
        (b"Host:", b"X-Host:", 400),
        (b"GET", b"POST", 404),
        (b"HTTP/1.1", b"HTTP/1.0", 404),
        (b"Connection: Upgrade", b"Connection: keep-alive", 404),
    ],
)
def test_an_invalid_handshake_is_refused(server, game, usual, instead, status):
    head = head_of(server, raw.handshake(game).replace(usual, instead))
    assert head.startswith(b"HTTP/1.1 %d" % status)
    assert (b"sec-websocket-version: 13" in head) == (status == 426)


@pytest.mark.parametrize(("extra", "status"), [(0, b"101"), (1, b"431")])
def test_a_handshake_may_fill_the_limit_of_a_head(server, game, extra, status):
    start = raw.handshake(game)[:-2] + b"Cookie: other="
    request = start.ljust(MAX_HEAD_BYTES - 4 + extra, b"x") + b"\r\n\r\n"
    assert head_of(server, request).split()[1] == status


FAULTS = {
    **{f"reserved bit {bit}": (frame(ACTION, TEXT | bit), 1002) for bit in (0x10, 0x20, 0x40)},
    "reserved bit on a ping": (frame(b"", PING | 0x40), 1002),
    "reserved opcode": (frame(b"", 3), 1002),
    "reserved control opcode": (frame(b"", 11), 1002),
    "no mask": (b"\x81\x02{}", 1002),
    "stray last continuation": (frame(ACTION, CONTINUATION), 1002),
    "stray continuation": (frame(b"{", CONTINUATION, last=False), 1002),
    "text inside a message": (frame(b"", last=False) + frame(ACTION), 1002),
    "binary inside a message": (frame(b"{", last=False) + frame(b"}", BINARY), 1002),
    "fragmented ping": (frame(b"", PING, last=False), 1002),
    "long ping": (frame(bytes(126), PING), 1002),
    "bad UTF-8": (frame(b'"\xff"'), 1007),
    "a surrogate": (frame(b'"\xed\xa0\x80"'), 1007),
    "bad UTF-8 in fragments": (frame(b"\xc3", last=False) + frame(b"(", CONTINUATION), 1007),
    "bad UTF-8 in a close": (closing(1000, b"\xff"), 1007),
    "half a close code": (frame(b"\x03", CLOSE), 1002),
    **{
        f"close code {code}": (closing(code), 1002)
        for code in (0, 999, 1004, 1005, 1006, 1015, 2999, 5000)
    },
}


@pytest.mark.parametrize(("sent", "code"), FAULTS.values(), ids=FAULTS)
def test_a_faulty_frame_fails_the_connection(server, game, sent, code):
    assert close_code(server, game, sent) == code


@pytest.mark.parametrize("code", [1000, 1001, 1011, 3000, 4999])
def test_a_close_code_is_echoed(server, game, code):
    assert close_code(server, game, closing(code, "adiós".encode())) == code


def test_an_empty_close_is_answered_and_the_server_hangs_up(seated):
    line, heard = seated
    line.sendall(frame(b"", CLOSE))
    assert list(heard)[-1] == (CLOSE, (1000).to_bytes(2))


@pytest.mark.parametrize("opcode", [TEXT, BINARY])
def test_control_frames_may_come_between_fragments_that_split_a_character(seated, opcode):
    line, heard = seated
    line.sendall(
        frame(ACTION[:INSIDE_THE_ACCENT], opcode, last=False)
        + frame(b"\xff" * 125, PING)
        + frame(b"unasked", PONG)
        + frame(ACTION[INSIDE_THE_ACCENT:], CONTINUATION)
    )
    assert (PONG, b"\xff" * 125) in heard
    assert any(b"pile_picked_up" in payload for _, payload in heard)


def test_nothing_counts_after_a_faulty_frame(server):
    game, (token, _) = store_game()
    with raw.open_socket(server, game, token) as line:
        line.sendall(frame(b"", CONTINUATION) + frame(ACTION) + closing(1000))
        raw.read(line)
    with raw.connect(server) as line:
        raw.ask(line, raw.handshake(game, token))
        assert json.loads(next(raw.frames(line))[1])[0]["last_id"] < 2
