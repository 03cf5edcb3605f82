"""Who may open a socket, what closes it from afar, and who may read the metrics."""

import asyncio
import time

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families
from rest_framework.authtoken.models import Token
from websockets.exceptions import InvalidStatus

from games.accounts import actions
from games.live import accounts
from games.live.broadcast import AccountChange
from games.live.identity import Credentials
from tests.faults.tables import store_game
from tests.support.client import Account, Socket, http
from tests.support.servers import wait_until

CSRF = "a" * 32
PROMETHEUS = {"Authorization": "Bearer for-prometheus"}


class Browser:
    """A guest with a table, who made both on `server`."""

    def __init__(self, server):
        made = Account(server, token="").post("/api/guests/", {"name": "Ada"})
        self.account = Account(server, token=made.json()["token"])
        self.player = Token.objects.get(key=self.account.token).user
        self.game = self.account.create_game()
        self.cookie = {"Cookie": f"sessionid={made.cookies['sessionid']}; csrftoken={CSRF}"}

    def connect(self, server, origin=None):
        return Socket(server, self.game, self.cookie | {"Origin": origin or server.url})

    def sign_out(self):
        url, form = f"{self.account.server.url}/account/sign-out/", {"csrfmiddlewaretoken": CSRF}
        assert http.send(httpx.Request("POST", url, data=form, headers=self.cookie)).is_redirect


def refusal(connect):
    with pytest.raises(InvalidStatus) as refused:
        connect()
    return refused.value.response.status_code


@pytest.mark.parametrize(
    "origin", ["https://evil.example", "null", "http://127.0.0.1:1", "{url}.evil.example", "//["]
)
def test_another_site_cannot_use_a_players_cookie(pair, origin):
    browser = Browser(pair[0])
    assert refusal(lambda: browser.connect(pair[0], origin.format(url=pair[0].url))) == 403
    with browser.connect(pair[0]) as socket:
        assert socket.view["you"] == 0


def test_a_token_needs_no_origin_but_must_be_right(pair):
    game, (token, _) = store_game()
    with Socket(pair[0], game, {"Authorization": f"Token {token}", "Origin": "null"}) as socket:
        assert socket.view["you"] == 0
    assert refusal(lambda: Account(pair[0], token=token[::-1]).connect(game)) == 403


@pytest.mark.parametrize("session", ["expired0" * 4, r'"\000' + "x" * 31 + '"'])
def test_a_worthless_cookie_only_watches(pair, session):
    with Socket(pair[0], store_game()[0], {"Cookie": f"sessionid={session}"}) as socket:
        assert "you" not in socket.view


@pytest.mark.parametrize(
    "end",
    [
        Browser.sign_out,
        lambda browser: actions.suspend(browser.player),
        lambda browser: actions.erase(browser.player),
    ],
    ids=["sign-out", "suspension", "erasure"],
)
def test_the_end_of_a_session_closes_its_socket_on_another_worker(pair, end):
    browser, bystander = Browser(pair[0]), Browser(pair[0])
    with browser.connect(pair[1]) as socket, bystander.connect(pair[1]) as other:
        end(browser)
        socket.wait_for(lambda: socket.closed)
        assert socket.messages[-1]["code"] == "signed_out"
        assert other.act("ready")["kind"] == "player_ready"
    with browser.connect(pair[1]) as again:
        assert "you" not in again.view


@pytest.mark.parametrize("end", [actions.replace_token, actions.suspend, actions.erase])
def test_the_end_of_a_token_closes_its_socket_on_another_worker(pair, end):
    browser = Browser(pair[0])
    with browser.account.connect(browser.game, pair[1]) as socket:
        end(browser.player)
        socket.wait_for_message(code="signed_out")
    assert refusal(lambda: browser.account.connect(browser.game)) == 403


def test_an_erased_name_leaves_the_screens_of_those_watching(pair):
    browser = Browser(pair[0])
    with Socket(pair[1], browser.game) as watcher:
        assert watcher.view["seats"]["0"]["name"] == "Ada"
        actions.erase(browser.player)
        watcher.wait_for(lambda: watcher.view["seats"]["0"]["name"] == "Player 1")


def test_metrics_are_hidden_from_all_but_the_operator(pair, server):
    def status(asked, headers):
        return Account(asked, token="").get("/metrics", headers=headers).status_code

    assert status(pair[0], PROMETHEUS) == 200
    assert status(pair[0], {}) == status(pair[0], {"Authorization": "Bearer guess"}) == 404
    assert status(server, PROMETHEUS) == status(server, {"Authorization": "Bearer"}) == 404


def test_one_workers_metrics_cover_the_other_too(pair):
    def read(name):
        text = Account(pair[0], token="").get("/metrics", headers=PROMETHEUS).text
        samples = [
            each for family in text_string_to_metric_families(text) for each in family.samples
        ]
        return [sample.value for sample in samples if sample.name == f"piles_{name}"]

    wait_until(lambda: read("sockets") == [0, 0])
    timed = sum(read("action_latency_seconds_count"))
    game, (token, _) = store_game()
    with Account(pair[1], token=token).connect(game) as socket:
        for _ in range(5):
            socket.act("put_down")
        wait_until(lambda: sum(read("action_latency_seconds_count")) >= timed + 5)
        assert sorted(read("sockets")) == [0, 1]
    assert sum(read("tables")) >= 1
    assert sum(read("round_size_sum")) >= 5
    assert len(read("recoveries_total")) == 2
    assert len(read("outages_total")) == 1


def test_a_change_during_the_handshake_is_not_missed(monkeypatch):
    for name, fresh in ("_changes", asyncio.Queue()), ("_watched", {}), ("_changed_at", {}):
        monkeypatch.setattr(accounts, name, fresh)
    during = Credentials("token", None, time.monotonic())
    accounts._note_change(AccountChange("ada"))
    assert accounts._changes.get_nowait() == AccountChange("ada")  # It finds no socket.

    accounts.watch("bystander", "bob", during)
    accounts.watch("later", "ada", Credentials("token", None, time.monotonic() + 1))
    assert accounts._changes.empty()
    accounts.watch("overtaken", "ada", during)
    assert accounts._changes.get_nowait() == AccountChange("ada")
