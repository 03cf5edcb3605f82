"""Given a finished game, when someone disputes, claims, rules or appeals, then..."""

import pytest

from games.log.audit import verify
from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Refused
from games.rules.rulesets import CURRENT
from tests.support.disputes import false_deal_table, false_win


def disputing(table, id="d", seat=1, call=0):
    return c.OpenDispute(id, seat, table.state.calls[call].seq, "digest")


def ruling(moderator, decision, winner=None, id="d"):
    return c.RuleOnDispute(id, moderator, decision, winner, "digest")


APPEAL = c.AppealRuling("d", 0, "digest")


def given(*commands, **options):
    table = false_win(**options)
    for command in (disputing(table), *commands):
        table.do(command)
    return table


def refusal(table, command):
    before = table.state
    with pytest.raises(Refused) as refused:
        table.do(command)
    assert table.state is before
    return refused.value.code


def test_a_call_can_be_disputed_whether_upheld_rejected_or_too_late():
    table = false_deal_table(2)
    table.call(0)
    table.act(1, "challenge", pile=0)
    table.turn_up(0, [0, 1]).call(1)
    table.act(0, "confirm")
    table.act(0, "call")
    assert [call.outcome for call in table.state.calls] == ["rejected", "upheld", "too_late"]
    for n, call in enumerate(table.state.calls):
        opened = e.DisputeOpened(str(n), 0, call.seq, "digest")
        assert table.do(disputing(table, str(n), 0, n)) == [opened]


def test_each_seat_disputes_each_call_once():
    table = given()
    assert refusal(table, disputing(table, "again")) == "already_disputed"
    assert table.do(disputing(table, "other seat", seat=0))
    assert table.do(disputing(table, "other call", call=1))


def test_a_dispute_needs_a_seat_and_a_call():
    table = false_win()
    assert refusal(table, disputing(table, seat=5)) == "not_seated"
    assert refusal(table, c.OpenDispute("d", 0, 1, "digest")) == "no_such_call"


def test_a_rejected_call_cannot_be_disputed_while_the_game_runs():
    table = false_deal_table(2)
    table.call(0)
    table.act(1, "challenge", pile=0)
    assert refusal(table, disputing(table)) == "not_finished"


def test_disputes_close_seven_days_after_the_end():
    table = false_win()
    table.at = table.state.result.at + CURRENT.dispute_window
    assert table.do(disputing(table))
    table.at += 1
    assert refusal(table, disputing(table, "late", seat=0)) == "too_old"


@pytest.mark.parametrize(
    "command", [c.ClaimDispute("d", "bo"), c.ReleaseDispute("d", "bo"), ruling("bo", "void")]
)
def test_a_claim_shuts_others_out(command):
    assert refusal(given(c.ClaimDispute("d", "al")), command) == "claimed"


def test_a_claim_expires_unless_renewed():
    table = given(c.ClaimDispute("d", "al"))
    table.at += CURRENT.claim_limit - 1
    table.do(c.ClaimDispute("d", "al"))
    table.at += CURRENT.claim_limit - 1
    assert refusal(table, c.ClaimDispute("d", "bo")) == "claimed"
    table.at += 1
    assert table.do(c.ClaimDispute("d", "bo")) == [e.DisputeClaimed("d", "bo")]
    assert refusal(table, ruling("al", "void")) == "claimed"


def test_a_release_frees_the_case_and_a_second_logs_nothing():
    table = given(c.ClaimDispute("d", "al"))
    assert table.do(c.ReleaseDispute("d", "al")) == [e.DisputeReleased("d", "al")]
    assert table.do(c.ReleaseDispute("d", "al")) == []
    assert table.do(c.ClaimDispute("d", "bo"))


@pytest.mark.parametrize("command", [c.ClaimDispute("d", "player0"), ruling("player1", "stands")])
def test_nobody_judges_a_game_that_they_sat_in(command):
    assert refusal(given(), command) == "own_game"


@pytest.mark.parametrize(
    ("decision", "seat", "winner"), [("stands", None, 0), ("award", 1, 1), ("void", None, None)]
)
def test_the_winner_follows_the_ruling_and_the_original_is_kept(decision, seat, winner):
    table = given(ruling("al", decision, seat))
    assert (table.state.winner, table.state.result.winner) == (winner, 0)
    assert refusal(table, ruling("bo", "void")) == "already_ruled"


@pytest.mark.parametrize(
    ("decision", "winner"), [("award", None), ("award", 2), ("stands", 0), ("void", 1)]
)
def test_a_winner_goes_with_an_award_alone(decision, winner):
    assert refusal(given(), ruling("al", decision, winner)) == "bad_winner"


def test_one_appeal_goes_to_another_moderator_and_replaces_the_ruling():
    table = given()
    assert refusal(table, APPEAL) == "not_ruled"
    table.do(ruling("al", "award", 1))
    assert refusal(table, c.AppealRuling("d", 4, "digest")) == "not_seated"
    table.do(APPEAL)
    assert table.state.winner == 1
    assert refusal(table, APPEAL) == "already_appealed"
    assert refusal(table, c.ClaimDispute("d", "al")) == "own_ruling"
    table.do(ruling("bo", "stands"))
    assert (table.state.winner, table.state.disputes.case_of("d").status) == (0, "final")
    assert refusal(table, APPEAL) == "already_appealed"
    assert verify(table.game, [step.record for step in table.steps]).state == table.state


def test_appeals_close_seven_days_after_the_ruling():
    table = given(ruling("al", "void"))
    table.at += CURRENT.dispute_window + 1
    assert refusal(table, APPEAL) == "too_old"


def test_in_ruleset_1_stands_on_one_dispute_leaves_the_award_on_another_in_force():
    table = given(ruling("al", "award", 1), ruleset=1)
    table.do(disputing(table, "second", seat=0))
    table.do(ruling("bo", "stands", id="second"))
    assert table.state.winner == 1


def test_in_ruleset_1_stands_is_refused_once_another_case_has_changed_the_winner():
    table = given(ruleset=1)
    table.do(disputing(table, "second", seat=0))
    stands = c.RuleOnDispute("second", "bo", "stands", None, "", table.state.disputes.revision)
    table.do(ruling("al", "award", 1))
    assert refusal(table, stands) == "case_changed"


def test_an_unknown_dispute_is_refused():
    assert refusal(given(), c.ClaimDispute("other", "al")) == "no_such_dispute"
