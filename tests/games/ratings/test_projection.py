"""Ratings as they follow games, rulings, suspensions and rebuilds."""

from uuid import uuid4

import pytest
from django.db import connection

from games.accounts import actions
from games.log.projections import runner
from games.log.projections.models import SkippedResult
from games.ratings.amendments import release
from games.ratings.current import record_of
from games.ratings.formula import SETTLED_AFTER, START
from games.ratings.models import RatedSeat, Rating
from games.ratings.signals import rating_held
from games.rules import commands as c
from games.rules.rulesets import CURRENT
from tests.games.accounts.people import guest, signed_in, win

from .quick import QuickTable, quick_win, stored, too_fast

pytestmark = pytest.mark.usefixtures("empty_database")


@pytest.fixture(autouse=True)
def a_rebuild_gives_the_same_numbers(empty_database):
    """Every story in this file is also told again from the start."""
    yield
    runner.catch_up()
    before = tables()
    runner.start_over()
    assert not runner.catch_up()
    assert tables() == before
    assert not SkippedResult.objects.exists()


def tables():
    return [list(table.objects.order_by("pk").values()) for table in (Rating, RatedSeat)]


def points(*players):
    return [record_of(player.pseudonym).points for player in players]


def told(player, table):
    return signed_in(player).get(f"/api/games/{table.game}/rating/").json()


def test_only_quick_play_is_rated_and_the_player_is_told():
    ada, bo = guest(), guest()
    hosted = win(ada, bo)
    runner.catch_up()
    assert (points(ada, bo), told(ada, hosted)) == ([START, START], {"status": "unrated"})

    table = quick_win(ada, bo, "medium")
    won, lost = points(ada, bo)
    assert won > START > lost
    change = {"status": "rated", "rating": won, "change": won - START, "provisional": True}
    assert told(ada, table) == change
    visitor = signed_in(ada)
    assert (visitor.me["rating"], visitor.me["provisional"]) == (won, True)
    assert f"From {START} to {won} in your last rated game." in visitor.get("/profile/").text


def test_analysts_see_which_games_were_rated_and_no_rating():
    ada, bo = guest(), guest()
    rated, hosted = quick_win(ada, bo), win(ada, bo)
    with connection.cursor() as cursor:
        cursor.execute("SELECT game_id::text, rated FROM analytics.games")
        assert dict(cursor.fetchall()) == {rated.game: True, hosted.game: False}
        cursor.execute(
            "SELECT FROM information_schema.view_table_usage WHERE table_name LIKE 'ratings%'"
        )
        assert not cursor.rowcount


def test_a_rating_settles():
    ada = guest()
    for _ in range(SETTLED_AFTER):
        assert record_of(ada.pseudonym).provisional
        quick_win(ada, "easy")
    assert not signed_in(ada).me["provisional"]


def test_whoever_leaves_first_loses_even_with_better_cards_in_an_abandoned_game():
    ada, bo = guest(), guest()
    table = QuickTable(ada, bo, first_is_ahead=True, idle_rule=False)
    for seat, player in enumerate((ada, bo)):
        table.do(c.Leave(player.pseudonym))
        table.disconnect(seat)
        table.wait(1000)
    table.wait(CURRENT.abandonment)
    assert stored(table).state.result.ending == "abandoned"
    assert points(ada, bo)[0] < START


def test_closing_the_page_on_bots_is_a_loss():
    ada = guest()
    table = QuickTable(ada, "easy", first_is_ahead=True)
    table.disconnect(0)
    table.wait(CURRENT.abandonment)
    assert told(ada, stored(table))["change"] < 0


def test_a_stand_in_earns_nothing():
    ada = guest()
    table = QuickTable(ada, "easy")
    table.disconnect(0)
    table.wait(CURRENT.away_limit)
    table.connect(0)
    table.call(0)
    assert (told(ada, stored(table)), points(ada)) == ({"status": "helped"}, [START])


def test_a_script_is_unrated():
    script = guest()
    table = QuickTable(script, "hard", script=True)
    table.call(0)
    assert (told(script, stored(table)), points(script)) == ({"status": "unrated"}, [START])


@pytest.mark.parametrize("winner", [0, 1])
def test_changing_to_a_token_earns_nothing_and_dodges_no_loss(winner):
    ada, bo = guest(), guest()
    table = QuickTable(ada, bo)
    table.do(c.Connect(ada.pseudonym, script=True, request="test.token"))
    table.call(winner)
    stored(table)
    own, rivals = points(ada, bo)
    assert own < START < rivals if winner else own == START == rivals


@pytest.mark.parametrize("decision", ["award", "void"])
def test_a_ruling_moves_only_that_games_points(decision):
    ada, bo, cy = guest(), guest(), guest()
    table = quick_win(ada, bo)
    gain = points(ada)[0] - START
    quick_win(bo, cy)
    before, logged = points(ada, bo, cy), len(table.steps)

    dispute, digest = str(uuid4()), "0" * 64
    table.do(c.OpenDispute(dispute, 1, table.state.calls[0].seq, digest))
    winner = 1 if decision == "award" else None
    table.do(c.RuleOnDispute(dispute, "judge", decision, winner, digest))
    stored(table, after=logged)
    moved = gain * (2 if decision == "award" else 1)
    assert points(ada, bo, cy) == [before[0] - moved, before[1] + moved, before[2]]


def test_a_suspension_refunds_the_victims_and_reinstatement_undoes_that():
    cheat, victim, victor = guest(), guest(), guest()
    loss = told(victim, quick_win(cheat, victim))["change"]
    quick_win(victor, cheat)
    quick_win(victim, "easy")
    before = points(victim, victor)

    actions.suspend(cheat)
    actions.suspend(cheat)
    assert points(victim, victor) == [before[0] - loss, before[1]]
    gain = told(victim, quick_win(victim, "hard"))["change"]
    actions.reinstate(cheat)
    assert points(victim, victor) == [before[0] + gain, before[1]]


def test_a_suspension_during_a_rebuild_waits_its_turn_and_outlasts_erasure():
    cheat, victim = guest(), guest()
    quick_win(cheat, victim)
    runner.start_over()
    actions.suspend(cheat)
    actions.erase(cheat)
    runner.catch_up()
    assert points(victim) == [START]


def test_inhuman_play_is_held_and_announced_until_it_is_released():
    fast, rival, heard = guest(), guest(), []

    def listen(game, seat, player, signs, **_):
        heard.append((game, seat, player, signs))

    rating_held.connect(listen)
    table = too_fast(QuickTable(fast, rival), 0)
    table.call(0)
    stored(table)
    assert heard == [(table.game, 0, fast.pseudonym, ("pace",))]
    assert (points(fast, rival), told(fast, table)) == ([START, START], {"status": "held"})

    release(table.game, 0)
    won, lost = points(fast, rival)
    assert won > START > lost
    release(table.game, 0)
    assert points(fast, rival) == [won, lost]


def test_being_held_does_not_dodge_a_loss():
    fast, rival = guest(), guest()
    table = too_fast(QuickTable(fast, rival), 0)
    table.call(1)
    stored(table)
    lost, won = points(fast, rival)
    assert won > START > lost
