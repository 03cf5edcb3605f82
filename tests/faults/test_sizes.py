"""Clients that send too much, send nonsense or stop reading."""

import json
import re
from contextlib import suppress

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.log import audit, history
from games.protocol import frames
from games.rules.actions import AnyAction
from piles_backend.server.serving.head_limit import MAX_HEAD_BYTES
from piles_backend.server.sockets import MAX_ODD_FRAMES
from piles_backend.server.wire import MAX_FRAME_BYTES
from tests.faults import raw
from tests.faults.tables import Tables, store_game
from tests.support.client import Account, http
from tests.support.servers import wait_until
from tests.support.table import card

TYPES = [action.__struct_config__.tag for action in AnyAction.__args__] + ["pong"]
ANY_TEXT = st.text(st.characters() | st.sampled_from("\0\ud800"), max_size=20)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ANY_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ANY_TEXT, inner, max_size=3),
    max_leaves=4,
)
NEARLY_ACTIONS = st.fixed_dictionaries(
    {
        "type": st.sampled_from(TYPES),
        "pile": st.integers(-1, 6),
        "card": st.builds(card, st.integers(0, 12), st.integers(0, 3)) | ANY_TEXT,
        "order": st.permutations(range(6)) | st.lists(st.integers(-1, 6), max_size=7),
    },
    optional={"n": ANY_JSON},
)
NONSENSE = st.binary(max_size=40) | st.builds(
    lambda action, spoilt: json.dumps({"id": 1} | action | spoilt).encode(),
    NEARLY_ACTIONS,
    st.dictionaries(st.sampled_from(["id", "type", "pile", "card", "order"]), ANY_JSON, max_size=2),
)


def padded(size, id):
    return json.dumps({"id": id, "type": "pick_up", "pile": 0}).encode().ljust(size)


@settings(max_examples=500)
@given(NONSENSE)
def test_any_frame_is_an_action_a_pong_or_malformed(frame):
    try:
        parsed = frames.parse(frame)
    except frames.Malformed as error:
        assert json.loads(frames.error("malformed", str(error)))["message"]
    else:
        assert frames.parse(frames.encode(parsed)) == parsed


def test_a_live_socket_answers_any_frame_and_keeps_a_sound_log(server):
    game, (token, _) = store_game()
    socket = Account(server, token=token).connect(game)

    @settings(max_examples=150, database=None)
    @given(NEARLY_ACTIONS, NONSENSE.filter(is_malformed), st.booleans())
    def survives(action, nonsense, as_text):
        socket.messages.clear()
        socket.raw.send(nonsense, text=as_text and nonsense.isascii())
        socket.send(**action)
        socket.answer(socket.send("confirm"))
        assert socket.find(code="malformed")

    with socket:
        survives()
    assert audit.verify(game, history.records(game)).record.seq > 150


def is_malformed(frame):
    with suppress(frames.Malformed):
        frames.parse(frame)
        return False
    return True


@pytest.mark.parametrize("pieces", [1, 4])
def test_a_frame_may_fill_its_limit_but_not_pass_it(pair, pieces):
    def fragments(message):
        cuts = [len(message) * n // pieces for n in range(pieces + 1)]
        return b"".join(
            raw.frame(message[cuts[n] : cuts[n + 1]], int(n == 0), last=n == pieces - 1)
            for n in range(pieces)
        )

    game, (token, _) = store_game()
    with raw.open_socket(pair[0], game, token) as line:
        line.sendall(fragments(padded(MAX_FRAME_BYTES, id=2)))
        assert b"pile_picked_up" in raw.read(line, until=b"pile_picked_up")
        raw.is_cut_off(line, fragments(padded(MAX_FRAME_BYTES + 1, id=3)))
        assert re.search(raw.closing(1009), raw.read(line))
    wait_until(lambda: not history.head(game).state.seat(0).socket)
    assert history.head(game).state.seat(0).last_id == 2


def test_deep_nesting_is_malformed(pair):
    game, (token, _) = store_game()
    account = Account(pair[0], token=token)
    with account.connect(game) as socket:
        socket.raw.send('{"x":' + "[" * 4000)
        socket.wait_for_message(code="malformed")
        assert socket.act("pick_up", pile=0)["kind"] == "pile_picked_up"
    for depth, status in (100_000, 400), (200_000, 413):
        headers = account.headers | {"Content-Type": "application/json"}
        body = "[" * depth + "]" * depth
        asked = httpx.Request("POST", f"{pair[0].url}/api/games/", content=body, headers=headers)
        assert http.send(asked).status_code == status


def test_a_requests_head_may_fill_its_limit_but_not_pass_it(pair):
    start = b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Padding: "
    with raw.connect(pair[0]) as line:
        for _ in range(2):
            line.sendall(start.ljust(MAX_HEAD_BYTES - 4, b"x") + b"\r\n\r\n")
            assert raw.read(line, until=b"}").startswith(b"HTTP/1.1 200")
        line.sendall(start.ljust(MAX_HEAD_BYTES, b"x"))
        assert raw.read(line).startswith(b"HTTP/1.1 431")


@pytest.mark.parametrize(
    "flood",
    [
        raw.frame(b'{"id": 2, "type": "put_down"}') * 2000,
        raw.frame(b"", raw.PING) * 20 * MAX_ODD_FRAMES,
        raw.frame(b"", last=False)
        + raw.frame(b"", raw.CONTINUATION, last=False) * 20 * MAX_ODD_FRAMES,
        raw.frame(bytes(2**17)),
    ],
    ids=["actions", "pings", "fragments", "huge frames"],
)
def test_a_flooder_is_cut_off_in_bounded_memory_while_others_play(pair, crowd, flood):
    game, (token, _) = store_game()
    with Tables(crowd, pair[:1]) as tables, raw.open_socket(pair[0], game, token) as line:
        tables.open(pause=0.05)
        tables.wait_for_play()
        before = raw.megabytes(pair[0])
        assert raw.is_cut_off(line, flood, times=2000)
        assert raw.megabytes(pair[0]) - before < 30
        tables.wait_for_play()
        tables.check()


def test_a_client_that_stops_reading_is_cut_off_and_its_table_plays_on(server):
    game, (token, _) = store_game()
    pong = raw.frame(b'{"type": "pong", "n": 0}')
    with (
        Account(server, token=token).connect(game) as player,
        raw.open_socket(server, game) as deaf,
    ):
        while not raw.is_cut_off(deaf, pong):
            assert player.last_id < 10_000
            player.messages.clear()
            for _ in range(250):
                player.send("pick_up", pile=0)
                player.send("put_down")
            player.answer(player.last_id)
        assert player.last_id > 1000
        assert player.act("pick_up", pile=0)["kind"] == "pile_picked_up"
