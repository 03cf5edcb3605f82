"""Disputing a call, and ruling on the dispute."""

from .. import commands as c
from .. import events as e
from ..refusals import Refused
from ..state import Dispute, State
from ..timing import DISPUTE_WINDOW


def open_dispute(state: State, request: c.OpenDispute, at: int) -> e.Answer:
    if not state.has_seat(request.seat):
        raise Refused("not_seated")
    if not state.result:
        raise Refused("not_finished")
    if not state.call(request.call):
        raise Refused("no_such_call")
    if any((each.seat, each.call) == (request.seat, request.call) for each in state.disputes):
        raise Refused("already_disputed")
    if at > state.result.at + DISPUTE_WINDOW:
        raise Refused("too_old")
    return e.DisputeOpened(request.dispute, request.seat, request.call, request.digest)


def claim(state: State, request: c.ClaimDispute, at: int) -> e.Answer:
    """Claiming a case again renews the claim."""
    require_judge(state, request.dispute, request.moderator, at)
    return e.DisputeClaimed(request.dispute, request.moderator)


def release(state: State, request: c.ReleaseDispute, at: int) -> e.Answer | None:
    dispute = require_judge(state, request.dispute, request.moderator, at)
    return e.DisputeReleased(request.dispute, request.moderator) if dispute.holder(at) else None


def rule(state: State, request: c.RuleOnDispute, at: int) -> e.Answer:
    require_judge(state, request.dispute, request.moderator, at)
    awards = request.decision == "award"
    if not (state.has_seat(request.winner) if awards else request.winner is None):
        raise Refused("bad_winner")
    return e.DisputeRuled(
        request.dispute, request.moderator, request.decision, request.digest, request.winner
    )


def appeal(state: State, request: c.AppealRuling, at: int) -> e.Answer:
    dispute = _find(state, request.dispute)
    if not state.has_seat(request.seat):
        raise Refused("not_seated")
    if dispute.status != "ruled":
        raise Refused("not_ruled" if dispute.status == "open" else "already_appealed")
    if at > dispute.rulings[0].at + DISPUTE_WINDOW:
        raise Refused("too_old")
    return e.RulingAppealed(request.dispute, request.seat, request.digest)


def require_judge(state: State, dispute_id: str, moderator: str, at: int) -> Dispute:
    """The dispute, if this moderator may act on it now."""
    dispute = _find(state, dispute_id)
    if state.seat_of(moderator):
        raise Refused("own_game")
    if dispute.status in ("ruled", "final"):
        raise Refused("already_ruled")
    if any(ruling.moderator == moderator for ruling in dispute.rulings):
        raise Refused("own_ruling")
    if dispute.holder(at) not in (None, moderator):
        raise Refused("claimed")
    return dispute


def _find(state: State, dispute_id: str) -> Dispute:
    dispute = state.dispute(dispute_id)
    if dispute is None:
        raise Refused("no_such_dispute")
    return dispute
