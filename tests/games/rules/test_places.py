"""Cards in place, and what goes by them: places, the time limit and a stalemate."""

import pytest

from games.log.audit import verify
from games.rules import commands as c
from games.rules.places import places
from games.rules.rulesets import CURRENT
from games.rules.timing import DAY, MINUTE, SECOND
from tests.support.table import Table, card, sorted_deal

from .answers import kinds

UNEVEN = sorted_deal((card(6, 3), card(24, 0)), (card(12, 3), card(13, 3)))
"""For four. Seats 0 and 3 have 24 cards in place, seat 1 has 23 and seat 2 has 22."""

BEHIND = sorted_deal((card(0, 3), card(12, 0)), (card(1, 3), card(12, 1)))
"""For two. Seat 0 has 22, and the two cards that it lacks are in the centre. Seat 1 has 24."""


def test_the_winner_is_first_and_the_rest_follow_by_cards_in_place_face_up_or_not():
    table = Table(4, UNEVEN).start().turn_up(2, [2, 3, 4])
    assert "cards_in_place" not in table.view(0)["seats"]["1"]
    table.call(0)

    seats = table.view(None)["seats"].values()
    assert [(s["place"], s["cards_in_place"]) for s in seats] == [
        (1, 24),
        (3, 23),
        (4, 22),
        (2, 24),
    ]


def test_equals_share_a_place():
    table = Table(3).start()
    table.call(1)

    assert places(table.state) == {0: 2, 1: 1, 2: 2}


def test_a_seat_that_was_left_comes_last():
    table = Table(4, UNEVEN).start()
    table.do(c.Leave("player3"))
    table.call(0)

    assert places(table.state) == {0: 1, 1: 2, 2: 3, 3: 4}


@pytest.mark.parametrize(
    ("decision", "winner", "expected"), [("award", 2, {2: 1, 0: 2, 3: 2, 1: 4}), ("void", None, {})]
)
def test_places_follow_a_ruling(decision, winner, expected):
    table = Table(4, UNEVEN).start()
    table.call(0)
    table.do(c.OpenDispute("case", 2, table.state.result.call.seq, "digest"))
    table.do(c.RuleOnDispute("case", "moderator", decision, winner, "digest"))

    assert places(table.state) == expected


@pytest.mark.parametrize(("ruleset", "winner"), [(1, 0), (2, 1)])
def test_the_time_limit_goes_by_the_count_of_the_games_ruleset(ruleset, winner):
    table = Table(2, BEHIND, ruleset=ruleset, idle_rule=False).start().turn_up(0, [2])

    assert table.wait(CURRENT.time_limit - 1) == []
    assert [(event.ending, event.winner) for event in table.wait(1)] == [("time_limit", winner)]


def test_a_tie_on_time_has_no_winner():
    table = Table(idle_rule=False).start()
    table.wait(CURRENT.time_limit)

    assert (table.state.winner, places(table.state)) == (None, {0: 1, 1: 1})


def test_a_stand_ins_seat_cannot_win_on_time():
    table = Table(2, BEHIND, idle_rule=False).start()
    table.do(c.Leave("player1"))
    table.wait(CURRENT.time_limit)

    assert table.state.winner == 0


def test_two_minutes_without_progress_end_the_game_after_a_warning():
    table = Table(2, BEHIND).start().turn_up(0, [2])

    assert kinds(table.potter(90 * SECOND)) == ["stalemate_warned"]
    assert table.view(None)["stalemate"] == table.at + 30 * SECOND
    assert table.potter(30 * SECOND - 1) == []
    assert [(event.ending, event.winner) for event in table.wait(1)] == [("stalemate", 1)]
    assert "stalemate" not in table.view(None)


def test_passing_ones_best_lifts_the_warning_but_regaining_it_does_not():
    table = Table(2, BEHIND).start()
    table.potter(100 * SECOND)
    table.swap(0, 2, card(2), card(12, 2))
    table.swap(0, 2, card(12, 2), card(2))
    assert "stalemate" in table.view(0)

    table.swap(0, 0, card(12, 0), card(0, 3))
    assert kinds(step.event for step in table.steps[-3:-1]) == ["card_taken", "stalemate_averted"]
    assert table.potter(90 * SECOND - 1) == []
    assert verify(table.game, [step.record for step in table.steps]).state == table.state


@pytest.mark.parametrize("played", [MINUTE, 100 * SECOND])
def test_pauses_and_outages_bring_a_stalemate_no_nearer(played):
    table = Table(2, BEHIND).start()
    table.potter(played)
    table.act(0, "pause")
    table.wait(10 * MINUTE)
    table.act(0, "resume")
    table.wait(CURRENT.countdown)
    table.at += DAY
    table.do(c.NoteOutage(table.at - DAY, table.at))

    table.potter(2 * MINUTE - played - 1)
    assert table.state.result is None
    assert kinds(table.wait(1)) == ["game_ended"]


@pytest.mark.parametrize("table_of", [{"idle_rule": False}, {"ruleset": 1}])
def test_there_is_no_stalemate_without_the_idle_rule_or_under_ruleset_1(table_of):
    assert Table(2, BEHIND, **table_of).start().potter(10 * MINUTE) == []
