"""Telling players what a moderator has done: a ruling at their table, or a reset of their name."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import attrgetter
from typing import cast
from uuid import UUID

from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.naming import seat_names_by_game
from games.log.models import Dispute, Game
from games.rules.state import State

from .cases import when
from .models import AccountAct, SeenRuling

MOST_NOTICES = 5
NAME_NOTICE = timedelta(days=30)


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


def mark_seen(player: Player, state: State) -> None:
    """Takes the state that was shown, so that a newer ruling is not marked as seen."""
    SeenRuling.objects.bulk_create(
        [
            SeenRuling(player=player, dispute_id=UUID(each.id), ruled_at=when(case.rulings[-1].at))
            for case in state.disputes.cases
            if case.rulings
            for each in case.disputes
        ],
        ignore_conflicts=True,
    )
