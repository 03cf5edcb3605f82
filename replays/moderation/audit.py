"""Every act of every moderator, newest first: cases from the log, and accounts from our table."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import F, Q, QuerySet
from django.db.models.functions import JSONObject

from games.accounts.models import Player
from games.log.models import Event, Seat
from games.rules import events as e

from . import reasons
from .models import AccountAct, Report
from .names import ERASED_ACCOUNT, names_of, seats_of

CASE_KINDS = {
    e.DisputeClaimed.kind: "Claimed a case",
    e.DisputeReleased.kind: "Released a case",
    e.DisputeRuled.kind: "Ruled on a case",
    e.GameVoided.kind: "Voided a game",
}
"""The index `event_by_moderator` covers just these."""

KINDS = {
    **CASE_KINDS,
    "suspended": "Suspended a player",
    "reinstated": "Reinstated a player",
    "name_reset": "Reset a name",
    "reports_claimed": "Claimed reports",
    "reports_released": "Released reports",
    "reports_closed": "Closed reports",
}

WITHOUT_REASON = (AccountAct.Kind.REPORTS_CLAIMED, AccountAct.Kind.REPORTS_RELEASED)


@dataclass(frozen=True)
class Act:
    at: datetime
    kind: str
    moderator: str
    moderator_name: str
    game: UUID | None
    players: list[str]
    """The names at that game's table."""
    dispute: str | None
    decision: str | None
    winner: int | None
    winner_name: str | None
    player: str | None
    player_name: str | None
    old_name: str | None
    outcome: str | None
    """Of the reports that it closed."""
    reason: reasons.Reason | None

    @property
    def label(self) -> str:
        return KINDS[self.kind]

    @property
    def outcome_label(self) -> str:
        return Report.Outcome(self.outcome).label if self.outcome else ""


def rows(
    reader: Player, kind: str | None = None, moderator: str | None = None, player: str | None = None
) -> QuerySet[Any, Any]:
    """Give a page of these to `acts`. The reader's own games are for other moderators to audit."""
    own_games = Seat.objects.filter(player_id=reader.pseudonym).values("game_id")
    cases = Event.objects.filter(kind__in=list(CASE_KINDS)).exclude(game_id__in=own_games)
    about_reader = Q(games__overlap=ArraySubquery(own_games)) | Q(player=reader.pseudonym)
    accounts = AccountAct.objects.exclude(about_reader & ~Q(games=[]))
    if kind:
        cases, accounts = cases.filter(kind=kind), accounts.filter(kind=kind)
    if moderator:
        cases = cases.filter(data__moderator=moderator)
        accounts = accounts.filter(moderator=moderator)
    if player:
        cases, accounts = cases.none(), accounts.filter(player=player)
    fields = ("moderator", "player", "reason", "old_name", "outcome")
    facts = JSONObject(**{name: name for name in fields})
    return (
        accounts.values("at", "kind", game=F("games__0"), facts=facts)
        .union(cases.values("at", "kind", game=F("game_id"), facts=F("data")), all=True)
        .order_by("-at", "game")
    )


def acts(page: list[dict[str, Any]], reader: Player) -> list[Act]:
    names = names_of(row["facts"].get(who) for row in page for who in ("moderator", "player"))
    texts = reasons.read(row["facts"]["digest"] for row in page if "digest" in row["facts"])
    tables = seats_of((row["game"] for row in page if row["game"]), reader)

    def act(at: datetime, kind: str, game: UUID | None, facts: dict[str, Any]) -> Act:
        player = facts.get("player")
        seats = tables.get(game, {}) if game else {}
        reason = texts.get(facts.get("digest", ""))
        if player and kind not in WITHOUT_REASON:
            reason = (
                reasons.Reason("intact", facts["reason"]) if facts["reason"] else reasons.ERASED
            )
        return Act(
            at=at,
            kind=kind,
            moderator=facts["moderator"],
            moderator_name=names.get(facts["moderator"], ERASED_ACCOUNT),
            game=game,
            players=list(seats.values()),
            dispute=facts.get("dispute"),
            decision=facts.get("decision"),
            winner=facts.get("winner"),
            winner_name=seats.get(facts.get("winner", -1)),
            player=player if player in names else None,
            player_name=player and names.get(player, ERASED_ACCOUNT),
            old_name=facts.get("old_name") or None,
            outcome=facts.get("outcome") or None,
            reason=reason,
        )

    return [act(**row) for row in page]
