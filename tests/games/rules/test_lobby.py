import pytest

from games.protocol.views import view
from games.rules import commands as c
from games.rules.options import Options
from games.rules.rulesets import CURRENT
from tests.support.table import Table

from .answers import kinds, refusal, refusal_of


def test_the_cards_are_dealt_when_the_last_player_is_ready():
    table = Table(3)
    table.act(0, "ready")
    table.act(1, "ready")

    assert kinds(table.act(2, "ready")) == ["player_ready", "cards_dealt"]
    assert table.state.phase == "countdown"


def test_nobody_plays_alone():
    assert kinds(Table(1).act(0, "ready")) == ["player_ready"]


def test_readiness_can_be_taken_back():
    table = Table()
    table.act(0, "ready")
    table.act(0, "unready")

    assert kinds(table.act(1, "ready")) == ["player_ready"]


def test_nobody_looks_until_the_countdown_from_three_is_over():
    table = Table()
    table.act(0, "ready")
    table.act(1, "ready")

    assert table.wait(CURRENT.countdown - 1) == []
    assert table.view(0)["centre"] == [None] * 4
    assert refusal(table.act(0, "pick_up", pile=0)) == "not_started"
    assert kinds(table.wait(1)) == ["play_started"]
    assert all(table.view(0)["centre"])


def test_a_bot_is_always_ready():
    table = Table(1)
    table.act(0, "ready")

    assert kinds(table.do(c.AddBot("player0", "easy"))) == ["bot_added", "cards_dealt"]


def test_joining_twice_keeps_one_seat():
    assert Table().do(c.Join("player1")) == []


def test_a_repeated_request_changes_nothing():
    table = Table()
    table.do(c.AddBot("player0", "easy", request="abc"))

    assert table.do(c.AddBot("player0", "easy", request="abc")) == []


def test_a_ninth_player_and_a_latecomer_are_refused():
    assert refusal_of(Table(8), c.Join("ninth")) == "table_full"
    assert refusal_of(Table().start(), c.Join("late")) == "already_started"


def test_only_the_host_runs_the_table():
    table = Table()

    for request in (
        c.AddBot("player1", "easy"),
        c.RemoveSeat("player1", 0),
        c.SetOptions("player1", Options(variant=True)),
        c.AddBot("stranger", "easy"),
    ):
        assert refusal_of(table, request) == "not_host"


def test_the_host_removes_only_someone_else_who_is_there_before_the_deal():
    table = Table()

    assert refusal_of(table, c.RemoveSeat("player0", 0)) == "own_seat"
    assert refusal_of(table, c.RemoveSeat("player0", 9)) == "no_such_seat"
    assert refusal_of(table.start(), c.RemoveSeat("player0", 1)) == "already_started"


def test_seats_keep_their_numbers_and_a_newcomer_takes_the_gap():
    table = Table(3)
    table.do(c.Leave("player1"))
    assert list(table.view(None)["seats"]) == ["0", "2"]

    [joined] = table.do(c.Join("newcomer"))
    assert joined.seat == 1


def test_a_table_with_a_gap_is_dealt_for_those_who_are_there():
    table = Table(3)
    table.do(c.RemoveSeat("player0", 1))
    table.start()

    assert [(seat.number, len(seat.piles)) for seat in table.state.seated()] == [(0, 6), (2, 6)]


def test_new_options_ask_everyone_again():
    table = Table()
    table.act(1, "ready")
    table.do(c.SetOptions("player0", Options(variant=True)))

    assert not table.state.seat(1).ready
    assert len(table.start().state.centre) == 8


def test_a_public_table_keeps_the_idle_rule():
    options = Options(public=True, idle_rule=False)

    assert refusal_of(Table(), c.SetOptions("player0", options)) == "private_only"


def test_a_lobby_closes_after_thirty_idle_minutes():
    table = Table()
    table.wait(CURRENT.lobby_limit - 1)
    table.act(0, "ready")

    assert table.wait(CURRENT.lobby_limit - 1) == []
    assert [event.ending for event in table.wait(1)] == ["closed"]


def test_a_lobby_closes_when_its_last_person_leaves():
    table = Table(1)
    table.do(c.AddBot("player0", "easy"))
    table.do(c.AddBot("player0", "easy"))

    assert kinds(table.do(c.Leave("player0"))) == ["player_left", "game_ended"]


def test_a_rematch_is_offered_once_by_a_player_of_a_finished_game():
    table = Table().start()
    assert refusal_of(table, c.OfferRematch("player1")) == "not_finished"
    table.call(0)

    assert refusal_of(table, c.OfferRematch("stranger")) == "not_seated"
    assert kinds(table.do(c.OfferRematch("player1"))) == ["rematch_offered"]
    assert table.do(c.OfferRematch("player1")) == []


@pytest.mark.parametrize("public", [False, True])
def test_a_removed_player_stays_out_until_the_host_relents(public):
    table = Table(3, public=public)
    table.do(c.RemoveSeat("player0", 1))
    removal, names = table.state.seq, {"player1": "Bo"}
    assert refusal_of(table, c.Join("player1")) == "barred"
    assert view(table.state, 0, names)["removed"] == [{"removal": removal, "name": "Bo"}]
    assert "removed" not in view(table.state, 2, names) | view(table.state, None, names)

    assert refusal_of(table, c.Readmit("player2", removal)) == "not_host"
    assert kinds(table.do(c.Readmit("player0", removal))) == ["player_readmitted"]
    assert table.do(c.Readmit("player0", removal)) == []
    assert kinds(table.do(c.Join("player1"))) == ["player_joined"]


def test_the_hosts_leaving_never_starts_the_game():
    table = Table(3)
    table.act(1, "ready")
    table.act(2, "ready")

    assert kinds(table.do(c.Leave("player0"))) == ["player_left", "host_changed"]
    assert not any(seat.ready for seat in table.state.seated())
