"""Telling players what a moderator has done: a ruling at their table, or a reset of their name."""

from datetime import timedelta
from uuid import UUID

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.log.models import Dispute
from games.rules.state import State

from .cases import when
from .models import AccountAct, SeenRuling

NAME_NOTICE = timedelta(days=30)


def name_reset(player: Player) -> AccountAct | None:
    """The recent reset that gave the player the name that they still have."""
    acts = AccountAct.objects.filter(
        player=player.pseudonym, new_name=player.name, at__gt=timezone.now() - NAME_NOTICE
    )
    return acts.order_by("at").last()


def unseen_rulings(player: Player) -> QuerySet[Dispute]:
    """The latest ruling of each dispute at the player's tables, newest first."""
    seen = SeenRuling.objects.filter(
        player=player, dispute_id=OuterRef("id"), ruled_at=OuterRef("ruled_at")
    )
    ruled = Dispute.objects.filter(
        ~Exists(seen), game__seats__player_id=player.pseudonym, ruled_at__isnull=False
    )
    return ruled.annotate(own_seat=F("game__seats__number")).order_by("-ruled_at")


def mark_seen(player: Player, state: State) -> None:
    """Marks the rulings of the state that was shown, and so none that has come since."""
    SeenRuling.objects.bulk_create(
        [
            SeenRuling(player=player, dispute_id=UUID(each.id), ruled_at=when(each.rulings[-1].at))
            for each in state.disputes
            if each.rulings
        ],
        ignore_conflicts=True,
    )
