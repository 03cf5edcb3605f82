"""Everything that changes a case. The game's own rules decide, in the order of its log."""

from uuid import UUID, uuid4

from rest_framework.exceptions import APIException

from games.accounts.models import Player
from games.live.requests import submit
from games.log.models import Dispute
from games.rules import commands as c
from games.rules.events import Decision
from games.rules.state import State

from .reasons import kept_for_event


class AppealedSince(APIException):
    status_code = 409
    default_detail = {
        "code": "appealed_since",
        "detail": "Since you opened this case it has been ruled on and appealed. Reload to see.",
    }


def open_dispute(
    game: UUID, player: Player, seat: int, call: int, reason: str
) -> tuple[str, State]:
    """Returns the new dispute's id, and the game with it."""
    dispute = str(uuid4())
    with kept_for_event(game, reason, player) as digest:
        return dispute, submit(game, c.OpenDispute(dispute, seat, call, digest)).state


def appeal(dispute: Dispute, player: Player, seat: int, reason: str) -> State:
    with kept_for_event(dispute.game_id, reason, player) as digest:
        return submit(dispute.game_id, c.AppealRuling(str(dispute.id), seat, digest)).state


def claim(dispute: Dispute, moderator: Player) -> State:
    return submit(dispute.game_id, c.ClaimDispute(str(dispute.id), moderator.pseudonym)).state


def release(dispute: Dispute, moderator: Player) -> State:
    return submit(dispute.game_id, c.ReleaseDispute(str(dispute.id), moderator.pseudonym)).state


def rule(
    dispute: Dispute,
    moderator: Player,
    decision: Decision,
    reason: str,
    winner: int | None = None,
    status: str | None = None,
    revision: int | None = None,
) -> State:
    """`status` and `revision` are the case's when the moderator read it."""
    if (status, dispute.status) == ("open", "appealed"):
        raise AppealedSince
    with kept_for_event(dispute.game_id, reason, moderator) as digest:
        ruling = c.RuleOnDispute(
            str(dispute.id), moderator.pseudonym, decision, winner, digest, revision
        )
        return submit(dispute.game_id, ruling).state


def void(game: UUID, moderator: Player, reason: str) -> State:
    with kept_for_event(game, reason, moderator) as digest:
        return submit(game, c.VoidGame(moderator.pseudonym, digest)).state
