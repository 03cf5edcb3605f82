"""Tables that the server seats."""

import pytest

from games.log.audit import verify
from games.rules import actions as a
from games.rules import commands as c
from games.rules.options import Options, Origin
from games.rules.places import places
from games.rules.rulesets import CURRENT
from games.rules.timing import MINUTE
from tests.support.table import Table, card, sorted_deal

from .answers import kinds, refusal_of

PARTY = Origin("party", "a-party", time_limit=MINUTE)


@pytest.fixture
def table():
    """Seat 0's first two piles are mixed. Whatever a test does, the log must pass its audit."""
    table = Table(2, sorted_deal((card(0), card(1))), origin=PARTY, verification="players")
    yield table
    assert verify(table.game, [step.record for step in table.steps]).state == table.state


def in_play(table):
    table.connect(0)
    table.connect(1)
    table.wait(CURRENT.countdown)
    return table


def test_the_countdown_starts_once_its_people_have_connected(table):
    assert kinds(table.connect(0)) == ["player_connected"]
    assert kinds(table.connect(1)) == ["player_connected", "cards_dealt"]
    assert table.state.host is None


def test_someone_absent_holds_it_up_only_briefly(table):
    table.connect(0)

    assert table.wait(CURRENT.seating_wait - 1) == []
    assert kinds(table.wait(1)) == ["cards_dealt"]


def test_nobody_else_joins_and_seating_it_again_changes_nothing(table):
    assert refusal_of(table, c.Join("stranger")) == "already_started"
    assert table.do(c.SeatTable(Options(), PARTY, (c.Sitter("stranger"),))) == []


def test_a_leaver_keeps_their_seat_and_comes_last(table):
    table.connect(0)
    assert kinds(table.do(c.Leave("player1"))) == ["player_left", "cards_dealt"]

    table.wait(CURRENT.countdown + MINUTE)
    assert (table.state.result.ending, places(table.state)) == ("time_limit", {0: 1, 1: 2})


def test_only_its_players_are_told_where_it_comes_from(table):
    assert table.view(0)["source"] == "a-party"
    assert "source" not in table.view(None)


def test_a_pause_holds_the_deal(table):
    table.do(c.PauseTable())

    assert in_play(table).state.phase == "lobby"
    assert kinds(table.do(c.ResumeTable())) == ["table_resumed", "cards_dealt"]


def test_a_pause_during_a_check_begins_after_the_verdict(table):
    in_play(table).call(0)
    assert kinds(table.do(c.PauseTable()) + table.do(c.PauseTable())) == ["table_paused"]
    table.act(1, "challenge", pile=0)

    assert table.wait(10 * MINUTE) == []
    assert table.state.phase == "paused"
    table.do(c.ResumeTable())
    assert kinds(table.wait(CURRENT.countdown + MINUTE - 1)) == ["play_started"]


def test_calling_time_settles_it_by_cards_in_place(table):
    _, ended = in_play(table).do(c.CallTime())

    assert (ended.ending, ended.winner) == ("time_limit", 1)
    assert table.view(0)["result"]["time_called"]
    assert table.do(c.CallTime()) == []


@pytest.mark.parametrize("had_left", [False, True])
def test_a_removed_member_cannot_return_by_an_action_that_was_on_its_way(table, had_left):
    seat = in_play(table).state.seat(1)
    if had_left:
        table.do(c.Leave(seat.player))
    table.do(removal := c.Leave(seat.player, removed=True))

    assert table.do(c.Play(1, seat.socket, 0, a.PickUp(id=1, pile=0))) == []
    assert table.state.seat(1).stand_in
    assert table.do(removal) == []


def test_calling_time_before_the_deal_closes_it(table):
    assert table.do(c.CallTime())[-1].ending == "closed"


def test_a_hosted_table_has_no_organiser():
    assert Table().start().do(c.PauseTable()) == []
