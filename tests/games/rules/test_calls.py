import pytest

from games.log.audit import verify
from games.protocol.messages import tell
from games.protocol.naming import Roster
from games.rules.rulesets import CURRENT
from tests.support.table import Table, card, sorted_deal

from .answers import kinds, refusal

MIXED = sorted_deal((card(0, 3), card(1, 3)))
"""Seat 0's first two piles each have one card of the other's."""


@pytest.fixture
def voting():
    """Three players who verify calls themselves, of whom seat 0 has just called falsely."""
    table = Table(3, MIXED, verification="players").start()
    table.turn_up(1).call(0)
    return table


def test_six_sets_and_a_call_win(table):
    assert kinds(table.call(0)) == ["piles_called", "call_upheld"]
    assert (table.state.phase, table.state.winner) == ("finished", 0)


def test_six_sets_without_a_call_do_not(table):
    assert table.turn_up(0).state.phase == "playing"


def test_a_call_needs_six_piles_face_up(table):
    assert refusal(table.turn_up(0, range(5)).act(0, "call")) == "piles_not_up"


def test_a_false_call_turns_its_mixed_piles_down_and_play_goes_on():
    table = Table(dealer=MIXED).start()

    assert kinds(table.call(0)) == ["piles_called", "call_rejected"]
    assert table.state.seat(0).face_up == (False, False, True, True, True, True)
    assert table.state.phase == "playing"


def test_everyone_is_shown_the_odd_cards():
    table = Table(dealer=MIXED).start()
    table.call(0)
    before, after = table.steps[-2:]

    verdict = tell(before.state, after.state, after.event, None, Roster())["verdict"]
    assert (len(verdict["piles"]), verdict["odd"]) == (6, [card(1, 3), card(0, 3)])


def test_a_call_just_after_the_end_is_logged_with_its_margin(table):
    table.turn_up(1).call(0)
    table.wait(42)

    [late] = table.act(1, "call")
    assert (late.code, late.rival, late.margin_ms) == ("too_late", 0, 42)
    assert [call.outcome for call in table.state.calls] == ["upheld", "too_late"]


def test_only_a_seats_first_late_call_can_be_disputed():
    table = Table(3).start().turn_up(1).turn_up(2, range(5))
    table.call(0)

    codes = [refusal(table.act(seat, "call")) for seat in (2, 1, 1)]
    assert codes == ["too_late", "too_late", "game_over"]
    assert [call.seat for call in table.state.calls] == [0, 2, 1]


def test_a_call_after_the_end_is_not_late_from_a_seat_that_was_far_from_calling(table):
    table.turn_up(1, range(4)).call(0)

    assert refusal(table.act(1, "call")) == "game_over"
    assert [call.seat for call in table.state.calls] == [0]


def test_a_vote_meant_for_one_call_does_not_land_on_the_next(voting):
    first = voting.state.open_calls[0].seq
    voting.act(1, "call")
    voting.act(1, "challenge", pile=0, call=first)

    assert refusal(voting.act(2, "confirm", call=first)) == "call_settled"
    assert verify(voting.game, [step.record for step in voting.steps]).state == voting.state


def test_actions_are_logged_for_two_seconds_after_the_end(table):
    table.call(0)
    table.wait(CURRENT.photo_finish)
    assert refusal(table.act(1, "pick_up", pile=0)) == "game_over"

    table.wait(1)
    assert table.act(1, "pick_up", pile=0) == []


def test_play_freezes_while_players_verify(voting):
    assert refusal(voting.act(2, "pick_up", pile=0)) == "verifying"


def test_a_challenged_mixed_pile_rejects_the_call(voting):
    assert kinds(voting.act(2, "challenge", pile=1)) == ["call_challenged", "call_rejected"]


def test_a_false_call_stands_only_when_every_other_seat_confirms_it(voting):
    assert kinds(voting.act(1, "confirm")) == ["call_confirmed"]
    assert kinds(voting.act(2, "confirm")) == ["call_confirmed", "call_upheld"]
    assert voting.state.result.call.mixed == (0, 1)


def test_the_server_checks_a_call_that_a_seat_is_silent_on(voting):
    voting.act(1, "confirm")

    assert voting.wait(CURRENT.verification - 1) == []
    assert kinds(voting.wait(1)) == ["call_rejected"]


def test_a_challenge_has_all_six_piles_checked_at_once(voting):
    assert kinds(voting.act(1, "challenge", pile=5)) == ["call_challenged", "call_rejected"]

    voting.act(1, "call")
    assert kinds(voting.act(0, "challenge", pile=5)) == ["call_challenged", "call_upheld"]
    before, after = voting.steps[-2:]
    assert tell(before.state, after.state, after.event, None, Roster())["verdict"]["odd"] == []


def test_under_ruleset_1_silence_lets_a_false_call_stand():
    table = Table(2, MIXED, ruleset=1, verification="players").start()
    table.call(0)

    assert kinds(table.wait(CURRENT.verification)) == ["call_upheld"]


def test_each_other_player_answers_once(voting, table):
    voting.act(1, "confirm")

    assert refusal(voting.act(1, "challenge", pile=0)) == "already_voted"
    assert refusal(voting.act(0, "confirm")) == "own_call"
    assert refusal(voting.act(0, "call")) == "already_called"
    assert refusal(table.act(1, "confirm")) == "no_call"


def test_a_waiting_call_is_verified_next_with_its_own_ten_seconds(voting):
    voting.wait(80)
    [waiting] = voting.act(1, "call")
    voting.wait(5000)
    voting.act(2, "challenge", pile=0)

    assert (waiting.rival, waiting.margin_ms) == (0, 80)
    assert voting.wait(CURRENT.verification - 1) == []
    assert kinds(voting.wait(1)) == ["call_upheld"]
    assert voting.state.winner == 1


def test_a_waiting_call_is_too_late_if_the_first_stands(voting):
    voting.act(1, "call")
    voting.act(1, "confirm")

    _, upheld, late = voting.act(2, "confirm")
    assert (upheld.seat, late.seat, late.reason) == (0, 1, "too_late")
    assert voting.state.seat(1).false_calls == 0


def test_after_three_rejected_calls_a_seat_is_verified_automatically(voting):
    for _ in range(2):
        voting.act(2, "challenge", pile=0)
        assert kinds(voting.call(0)) == ["piles_called"]
    voting.act(2, "challenge", pile=0)
    voting.wait(CURRENT.false_call_interval)

    assert kinds(voting.call(0)) == ["piles_called", "call_rejected"]


def test_false_calls_cannot_pester_a_table_but_a_true_one_is_always_heard():
    table = Table(dealer=MIXED).start()
    for _ in range(60):
        table.call(0)
        table.wait(1000)
    assert [call.at - table.state.calls[0].at for call in table.state.calls] == [
        *(0, 1000, 2000, 32_000)
    ]
    assert refusal(table.call(0)) == "still_mixed"

    table.swap(0, 0, card(1, 3), card(12))
    table.swap(0, 1, card(0, 3), card(1, 3))
    table.swap(0, 0, card(12), card(0, 3))
    assert kinds(table.call(0)) == ["piles_called", "call_upheld"]
