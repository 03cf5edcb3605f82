"""Telling players what a moderator has done: a ruling, a reset name, or a report's outcome."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import attrgetter
from typing import cast
from uuid import UUID

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.naming import seat_names_by_game
from games.log.models import Dispute, Event, Game
from games.rules.events import GameVoided
from games.rules.state import State

from .cases import when
from .models import AccountAct, Report, SeenRuling

MOST_NOTICES = 5
MOST_REPORTS = 50
NAME_NOTICE = timedelta(days=30)
MILLISECOND = timedelta(milliseconds=1)
"""The fold keeps times to this, and the log more finely."""


def name_reset(player: Player) -> AccountAct | None:
    """The recent reset that gave the player the name that they still have."""
    acts = AccountAct.objects.filter(
        player=player.pseudonym, new_name=player.name, at__gt=timezone.now() - NAME_NOTICE
    )
    return acts.order_by("at").last()


@dataclass(frozen=True)
class RulingNotice:
    """A game's latest ruling, and who wins now."""

    game: Game
    dispute: UUID
    at: datetime
    on_appeal: bool
    winner_name: str | None
    you_win: bool


def unseen_rulings(player: Player) -> list[RulingNotice]:
    """One notice for each of the player's games with a ruling that is new to them, newest first."""
    seen = SeenRuling.objects.filter(
        player=player, dispute_id=OuterRef("id"), ruled_at=OuterRef("ruled_at")
    )
    unseen = Dispute.objects.filter(
        ~Exists(seen), game__seats__player_id=player.pseudonym, ruled_at__isnull=False
    ).annotate(own_seat=F("game__seats__number"))
    each_game = unseen.select_related("game").order_by("game_id", "-ruled_at").distinct("game_id")
    latest = sorted(each_game, key=attrgetter("ruled_at"), reverse=True)[:MOST_NOTICES]
    seats = seat_names_by_game([each.game for each in latest], player)
    return [
        RulingNotice(
            game=each.game,
            dispute=each.id,
            at=cast(datetime, each.ruled_at),
            on_appeal=each.status == "final",
            winner_name=None if each.game.winner is None else seats[each.game_id][each.game.winner],
            you_win=each.game.winner == each.own_seat,
        )
        for each in latest
    ]


def unseen_voidings(player: Player) -> list[UUID]:
    """The player's games that were voided outside any dispute, and that they have not looked at."""
    void = Game.objects.filter(seats__player=player, ruling="void").values("id")
    seen = SeenRuling.objects.filter(
        player=player, dispute_id=OuterRef("game_id"), ruled_at__gt=OuterRef("at") - MILLISECOND
    )
    unseen = Event.objects.filter(~Exists(seen), kind=GameVoided.kind, game_id__in=void)
    return list(unseen.order_by("-at").values_list("game_id", flat=True)[:MOST_NOTICES])


def mark_seen(player: Player, game: UUID, state: State) -> None:
    """Takes the state that was shown, so that a newer ruling is not marked as seen.

    A voiding has no dispute, and goes by its game's id.
    """
    shown = [(game, voiding) for voiding in state.disputes.voidings] + [
        (UUID(each.id), case.rulings[-1])
        for case in state.disputes.cases
        if case.rulings
        for each in case.disputes
    ]
    SeenRuling.objects.bulk_create(
        [SeenRuling(player=player, dispute_id=id, ruled_at=when(each.at)) for id, each in shown],
        ignore_conflicts=True,
    )


def unseen_outcomes(player: Player) -> QuerySet[Report]:
    """The player's own reports that were closed since they last looked, newest first."""
    reports = Report.objects.filter(reporter=player, seen=False).exclude(outcome="")
    return reports.order_by("-closed_at")[:MOST_NOTICES]


def read_own_reports(player: Player) -> list[Report]:
    """The latest of them, and first any outcome that is news. Those then count as seen."""
    reports = list(
        Report.objects.filter(reporter=player).order_by("seen", "-opened_at")[:MOST_REPORTS]
    )
    Report.objects.filter(id__in=[each.id for each in reports if each.outcome]).update(seen=True)
    return reports
