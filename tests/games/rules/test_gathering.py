"""A table of quick play before its deal."""

import pytest

from games.log.audit import verify
from games.rules import commands as c
from games.rules.decide.gathering import never_came
from games.rules.options import Origin
from games.rules.rulesets import CURRENT
from tests.support.table import Table

from .answers import kinds, refusal_of


@pytest.fixture
def table():
    """One person has pressed. Whatever a test does, the log must pass its audit."""
    table = Table(1, origin=Origin("quick_play", seats=4))
    yield table
    assert verify(table.game, [step.record for step in table.steps]).state == table.state


def arrive(table, *players, level="easy"):
    for player in players:
        table.do(c.Join(player, level=level))
        events = table.connect(table.state.seat_of(player).number)
    return events


def test_bots_fill_the_table_when_the_wait_is_over(table):
    table.connect(0)
    arrive(table, "second")
    assert table.view(0)["deadline"] == table.at + CURRENT.gathering

    assert table.wait(CURRENT.gathering - 1) == []
    assert kinds(table.wait(1)) == ["bot_added", "bot_added", "cards_dealt"]


def test_the_bots_suit_the_middle_player(table):
    arrive(table, "strong", level="expert")
    arrive(table, "middling", level="hard")

    assert table.wait(CURRENT.gathering)[0].level == "hard"


def test_four_people_start_at_once_and_a_fifth_is_refused(table):
    table.connect(0)

    assert kinds(arrive(table, "b", "c", "d"))[-1] == "cards_dealt"
    assert refusal_of(table, c.Join("fifth", level="easy")) == "table_full"


def test_only_the_matchmaker_seats_people_and_only_in_time(table):
    assert refusal_of(table, c.Join("friend")) == "already_started"
    table.at += CURRENT.gathering
    assert refusal_of(table, c.Join("late", level="easy")) == "table_full"


def test_leaving_frees_the_seat_and_the_last_to_leave_closes_the_table(table):
    arrive(table, "second")
    table.do(c.Leave("player0"))

    assert table.do(c.Join("third", level="easy"))[0].seat == 0
    table.do(c.Leave("second"))
    assert table.do(c.Leave("third"))[-1].ending == "closed"


def test_a_stand_in_plays_from_the_start_for_someone_who_never_came(table):
    arrive(table, "second")

    assert kinds(table.wait(CURRENT.gathering_limit))[-1] == "cards_dealt"
    assert kinds(table.wait(CURRENT.countdown)) == ["play_started", "stand_in_started"]
    assert [seat.number for seat in table.state.seated() if never_came(table.state, seat)] == [0]


def test_a_script_gets_no_seat_among_people(table):
    assert refusal_of(table, c.Join("script", True, "easy")) == "people_only"
    assert refusal_of(table, c.Connect("player0", True, request="w.1")) == "people_only"
    assert not table.state.seat(0).script
