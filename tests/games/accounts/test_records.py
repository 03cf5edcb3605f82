"""Profiles."""

from uuid import uuid4

import pytest

from games.accounts import actions, history
from games.log.bulk import store_games
from games.rules import commands as c
from games.rules.rulesets import CURRENT
from tests.support.table import card, sorted_deal

from .people import Visitor, guest, signed_in, table_of, win

pytestmark = pytest.mark.usefixtures("database")


def games_of(player):
    return signed_in(player).get("/api/me/games/").json()["results"]


def false_win(winner, other, decision=None):
    """A game won by a false call that stood, and then perhaps ruled on."""
    mixed = sorted_deal((card(0), card(1)))
    table = table_of(winner, other, dealer=mixed, verification="players").start()
    table.call(0)
    table.act(1, "confirm")
    if decision:
        dispute, digest = str(uuid4()), "0" * 64
        table.do(c.OpenDispute(dispute, 1, table.state.calls[0].seq, digest))
        table.do(
            c.RuleOnDispute(dispute, "judge", decision, 1 if decision == "award" else None, digest)
        )
    store_games([table.steps])


def helped_win(winner, other):
    table = table_of(winner, other).start()
    table.disconnect(0)
    table.wait(CURRENT.away_limit)
    table.connect(0)
    table.call(0)
    store_games([table.steps])


def test_a_profile_counts_only_games_that_were_dealt_and_have_ended():
    ada, bo = guest(), guest("Bo")
    won, lost = win(ada, bo, ms=4000), win(bo, ada, ms=9000)
    closed = table_of(ada)
    closed.wait(CURRENT.lobby_limit)
    assert closed.state.result
    store_games([closed.steps, table_of(ada, bo).start().steps])

    assert [(each["id"], each["result"]) for each in games_of(ada)] == [
        (lost.game, "lost"),
        (won.game, "won"),
    ]
    visitor = signed_in(ada)
    assert visitor.me["totals"] == {"games": 2, "wins": 1}
    page = visitor.get("/profile/").text
    assert f"/replays/{won.game}/" in page
    assert "0:04.0" in page


@pytest.mark.parametrize(
    ("decision", "results"),
    [("stands", ["won", "lost"]), ("award", ["lost", "won"]), ("void", ["void", "void"])],
)
def test_results_follow_a_ruling(decision, results):
    players = guest(), guest("Bo")
    false_win(*players, decision)
    assert [games_of(player)[0]["result"] for player in players] == results


def test_bots_and_stand_ins_are_marked():
    ada = guest()
    helped_win(ada, guest("Bo"))
    table = table_of(ada)
    table.do(c.AddBot(ada.pseudonym, "hard"))
    table.start().call(0)
    store_games([table.steps])
    marks = [[(seat["bot"], seat["helped"]) for seat in game["seats"]] for game in games_of(ada)]
    assert marks == [[(None, True), (None, False)], [(None, False), ("hard", False)]]
    page = signed_in(ada).get("/profile/").text
    assert "stand-in played" in page
    assert "Bot 2" in page


def test_an_erased_rival_goes_by_a_number_in_the_readers_language():
    ada, bo = guest(), guest("Bo")
    game = win(ada, bo).game
    actions.erase(bo)
    for path in ("/profile/", f"/games/{game}/disputes/", f"/replays/{game}/"):
        page = signed_in(ada).get(path, headers={"Accept-Language": "de"})
        assert (page.status_code, "Player 2" in page.text) == (200, False), path
    assert "Spieler 2" in signed_in(ada).get("/profile/", headers={"Accept-Language": "de"}).text


def test_past_games_are_paged(monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 2)
    ada, bo = guest(), guest("Bo")
    oldest, *_ = [win(ada, bo, ms=ms).game for ms in (1000, 11_000, 21_000)]
    visitor = signed_in(ada)
    pages = [visitor.get("/profile/", {"page": page}).text for page in (1, 2, 99, "x")]
    assert [oldest in page for page in pages] == [False, True, True, False]


def test_a_profile_is_its_owners_alone():
    assert Visitor().get("/profile/").url == "/account/sign-in/?next=/profile/"
    assert Visitor().get("/api/me/games/").status_code == 401
