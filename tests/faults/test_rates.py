"""Limits on how often: shared by two workers, and counted for the client behind the proxy."""

import asyncio
from itertools import cycle, islice
from uuid import uuid4

import httpx
import pytest
from websockets.asyncio.client import connect

from games.accounts.actions import set_role
from games.accounts.models import Player
from games.log import history
from piles_backend.server import limits
from tests.faults import raw
from tests.faults.tables import make_accounts, store_game
from tests.support.client import Account, Socket, http
from tests.support.servers import wait_until


def new_account(server):
    [(pseudonym, token)] = make_accounts(1).items()
    return Player.objects.get(pseudonym=pseudonym), Account(server, token=token)


def statuses(account, servers, times, method, path, headers=None, body=None):
    """Alternates between the servers."""
    return [
        account.request(method, path, body or {}, server, headers).status_code
        for server in islice(cycle(servers), times)
    ]


def test_guests_are_limited_for_each_address(pair, address):
    stranger, home = Account(pair[0], token=""), address()
    most = limits.RATES["guests"].most
    tries = statuses(stranger, pair, most + 1, "POST", "/api/guests/", home, {"name": "A" * 500})
    assert tries == [400] * most + [429]

    def make_guest(headers):
        return stranger.post("/api/guests/", {"name": "Ada"}, headers=headers)

    [client] = home.values()
    assert 0 < int(make_guest(home).headers["Retry-After"]) <= limits.HOUR
    assert make_guest({"X-Forwarded-For": f"192.0.2.1, {client}"}).status_code == 429
    assert make_guest({"X-Forwarded-For": f"{client}234"}).status_code == 429  # The same /64.
    assert make_guest(address()).status_code == 201


@pytest.mark.parametrize(
    ("name", "method", "path"),
    [
        ("tables", "POST", f"/api/games/{uuid4()}/rematch/"),
        ("disputes", "POST", f"/api/games/{uuid4()}/disputes/"),
        ("reports", "POST", f"/api/games/{uuid4()}/reports/"),
        ("codes", "GET", "/api/codes/ABCDEF/"),
    ],
    ids=["tables", "disputes", "reports", "codes"],
)
def test_a_limit_is_met_exactly_and_by_nobody_else(pair, address, name, method, path):
    most = limits.RATES[name].most
    (_, greedy), (_, other) = new_account(pair[0]), new_account(pair[0])
    assert statuses(greedy, pair, most + 2, method, path, address()) == [404] * most + [429] * 2
    assert statuses(other, pair, 1, method, path, address()) == [404]


@pytest.mark.parametrize(
    ("name", "method", "path", "usual"),
    [
        ("requests", "GET", "/api/me/", 200),
        ("tables", "POST", "/api/games/", 201),
        ("queries", "POST", "/api/analytics/query/", 400),
    ],
)
def test_an_account_meets_its_limit_from_any_address(
    pair, address, settings, name, method, path, usual
):
    settings.RATE_LIMITS = True
    player, account = new_account(pair[0])
    set_role(player, "analyst")
    for _ in range(limits.RATES[name].most - 1):
        limits.allow(name, str(player.pk))
    assert statuses(account, pair, 1, method, path, address()) == [usual]
    assert statuses(account, pair, 2, method, path, address()) == [429, 429]


def test_guessing_a_password_is_limited(pair, address):
    def guess(server, headers):
        csrf = "a" * 32
        form = {"username": username, "password": "wrong", "csrfmiddlewaretoken": csrf}
        headers = headers | {"Cookie": f"csrftoken={csrf}"}
        url = f"{server.url}/account/sign-in/"
        return http.send(httpx.Request("POST", url, data=form, headers=headers)).status_code

    username, home, most = uuid4().hex, address(), limits.RATES["sign_in"].most
    tries = [guess(server, home) for server in islice(cycle(pair), most + 1)]
    assert tries == [200] * most + [429]
    assert guess(pair[0], address()) == 200


def test_connecting_again_and_again_is_limited(pair, settings):
    settings.RATE_LIMITS = True
    game, _ = store_game()
    player, account = new_account(pair[0])
    for _ in range(limits.RATES["connects"].most - 1):
        limits.allow("connects", player.pseudonym)
    with account.connect(game, pair[0]) as last, account.connect(game, pair[1]) as refused:
        assert last.view
        assert refused.messages[0]["code"] == "too_fast"


def test_an_address_has_so_many_sockets_on_all_workers_together(pair, crowd, address):
    game, _ = store_game()
    home, servers = address(), islice(cycle(pair), limits.SOCKETS)

    async def watch(server):
        url, options = f"{server.ws_url}/ws/games/{game}/", {"proxy": None, "open_timeout": 60}
        socket = await connect(url, additional_headers=home, max_queue=None, **options)
        assert '"snapshot"' in await socket.recv()
        return socket

    async def together(coroutines):
        return await asyncio.gather(*coroutines)

    def first_message(headers):
        with Socket(pair[0], game, headers) as socket:
            return socket.messages[0].get("code", "snapshot")

    sockets = crowd.call(together(map(watch, servers)))
    try:
        wait_until(lambda: first_message(home) == "too_many_sockets")
        assert first_message(address()) == "snapshot"
    finally:
        crowd.call(together(socket.close() for socket in sockets))
    wait_until(lambda: first_message(home) == "snapshot")


def test_going_too_fast_closes_the_socket_and_skips_nothing(pair):
    game, (token, _) = store_game()
    actions = [f'{{"id": {id}, "type": "put_down"}}'.encode() for id in range(1, 2001)]
    with raw.open_socket(pair[0], game, token) as line:
        line.sendall(b"".join(map(raw.frame, actions)))
        assert b'"too_fast"' in raw.read(line, until=b'"too_fast"')
    wait_until(lambda: not history.head(game).state.seat(0).socket)

    with Account(pair[1], token=token).connect(game) as socket:
        assert limits.FRAME_BURST <= socket.last_id < len(actions)
        last = socket.act("put_down")["id"]
    refused = [step.event for step in history.steps(game) if step.record.kind == "action_refused"]
    assert [event.id for event in refused] == list(range(2, last + 1))  # The first was `ready`.


def test_the_fastest_hands_never_run_out_of_frames(monkeypatch, settings):
    """Fifteen presses a second for a whole game, each a switch of piles, on a link that stalls."""
    settings.RATE_LIMITS = True
    clock = 0
    monkeypatch.setattr(limits, "monotonic", lambda: clock)
    bucket = limits.TokenBucket()
    for clock in range(0, 30 * 60, 5):  # noqa: B007
        assert all(bucket.spend() for _ in range(5 * 15 * 2 + 1))
    assert not all(bucket.spend() for _ in range(limits.FRAME_BURST))


def test_a_classroom_behind_one_address_meets_no_limit(pair, address):
    school, sockets = address(), []
    stranger = Account(pair[0], token="")
    for number, server in enumerate(islice(cycle(pair), limits.CLASSROOM)):
        made = stranger.post("/api/guests/", {"name": "Ada"}, server=server, headers=school)
        pupil = Account(server, token=made.raise_for_status().json()["token"])
        if number % 4 == 0:
            table = pupil.post("/api/games/", {}, headers=school).raise_for_status().json()
        else:
            pupil.get(f"/api/codes/{table['code']}/", headers=school).raise_for_status()
            pupil.post(f"/api/games/{table['id']}/join/", headers=school).raise_for_status()
        sockets.append(Socket(server, table["id"], pupil.headers | school))
    for socket in sockets:
        for _ in range(30):
            socket.send("unready")
    for socket in sockets:
        assert socket.answer(30)["kind"] == "player_ready"
        socket.close()
