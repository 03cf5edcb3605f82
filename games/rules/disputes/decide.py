"""Disputing a call, and claiming, ruling on and appealing its case."""

from typing import assert_never

from .. import commands as c
from .. import events as e
from ..handlers import decides
from ..refusals import Refused
from ..state import State
from .state import Case

DisputeRequest = (
    c.OpenDispute | c.ClaimDispute | c.ReleaseDispute | c.RuleOnDispute | c.AppealRuling
)


@decides
def decide(game: State, request: DisputeRequest, at: int) -> e.Answer | None:
    """A request names a case by any of its disputes. Raises `Refused`."""
    if isinstance(request, c.OpenDispute):
        return _open(game, request, at)
    case = game.disputes.case_of(request.dispute)
    if case is None:
        raise Refused("no_such_dispute")
    if isinstance(request, c.AppealRuling):
        return _appeal(game, case, request, at)
    _require_judge(game, case, request.moderator, at)
    match request:
        case c.ClaimDispute():  # A second claim renews the first.
            return e.DisputeClaimed(request.dispute, request.moderator)
        case c.ReleaseDispute():
            released = e.DisputeReleased(request.dispute, request.moderator)
            return released if case.holder(at) else None
        case c.RuleOnDispute():
            return _rule(game, request)
        case _:
            assert_never(request)


@decides
def void(game: State, request: c.VoidGame, at: int) -> e.Answer | None:
    """Voids a game outside any case, so that no appeal can undo it."""
    if game.seat_of(request.moderator):
        raise Refused("own_game")
    if not game.result:
        raise Refused("not_finished")
    if game.dealt_at is None:
        raise Refused("never_started")
    if game.overruling in game.disputes.voidings:
        return None
    return e.GameVoided(request.moderator, request.digest)


def _open(game: State, request: c.OpenDispute, at: int) -> e.Answer:
    if not game.has_seat(request.seat):
        raise Refused("not_seated")
    if not game.result:
        raise Refused("not_finished")
    if not game.call(request.call):
        raise Refused("no_such_call")
    if any((each.seat, each.call) == (request.seat, request.call) for each in game.disputes):
        raise Refused("already_disputed")
    if game.ruleset.one_case and game.disputes.rulings:
        raise Refused("game_ruled")
    if at > game.result.at + game.ruleset.dispute_window:
        raise Refused("too_old")
    return e.DisputeOpened(request.dispute, request.seat, request.call, request.digest)


def _rule(game: State, request: c.RuleOnDispute) -> e.Answer:
    awards = request.decision == "award"
    if not (game.has_seat(request.winner) if awards else request.winner is None):
        raise Refused("bad_winner")
    if request.revision not in (None, game.disputes.revision):
        raise Refused("case_changed")
    return e.DisputeRuled(
        request.dispute, request.moderator, request.decision, request.digest, request.winner
    )


def _appeal(game: State, case: Case, request: c.AppealRuling, at: int) -> e.Answer:
    if not game.has_seat(request.seat):
        raise Refused("not_seated")
    if case.status != "ruled":
        raise Refused("not_ruled" if case.status == "open" else "already_appealed")
    if at > case.rulings[0].at + game.ruleset.dispute_window:
        raise Refused("too_old")
    return e.RulingAppealed(request.dispute, request.seat, request.digest)


def _require_judge(game: State, case: Case, moderator: str, at: int) -> None:
    if game.seat_of(moderator):
        raise Refused("own_game")
    if case.status in ("ruled", "final"):
        raise Refused("already_ruled")
    if any(ruling.moderator == moderator for ruling in case.rulings):
        raise Refused("own_ruling")
    if case.holder(at) not in (None, moderator):
        raise Refused("claimed")
