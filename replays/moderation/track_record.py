"""What a player has done in other games."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q

from games.log.models import Call, Seat

from .models import AccountAct
from .queue import opened_by


@dataclass(frozen=True)
class TrackRecord:
    games: int
    stalemates: int
    disputes: int
    disputes_won: int
    disputes_lost: int
    false_calls: int
    false_wins: int
    """False calls that stood at the table."""
    suspensions: int


def track_record(pseudonym: str, before: datetime, but: UUID | None = None) -> TrackRecord:
    """Counts over the games that had ended by then, leaving one out."""
    others = Q(game__ended_at__lte=before) & ~Q(game_id=but)
    seats = Seat.objects.filter(player_id=pseudonym)
    own = Exists(seats.filter(game_id=OuterRef("game_id"), number=OuterRef("seat")))
    false_calls = Call.objects.filter(others, own, mixed_piles__gt=0).exclude(outcome="too_late")
    acts = AccountAct.objects.filter(player=pseudonym, kind=AccountAct.Kind.SUSPENDED)
    return TrackRecord(
        games=seats.filter(others, game__dealt_at__isnull=False).count(),
        stalemates=seats.filter(others, game__ending="stalemate").count(),
        suspensions=acts.count(),
        **false_calls.aggregate(
            false_calls=Count("seq"), false_wins=Count("seq", filter=Q(outcome="upheld"))
        ),
        **opened_by(pseudonym)
        .filter(others, opened_at__lte=before)
        .aggregate(
            disputes=Count("id"),
            disputes_won=Count("id", filter=Q(won=True)),
            disputes_lost=Count("id", filter=Q(won=False)),
        ),
    )
