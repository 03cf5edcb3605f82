"""Finding parties by a code, a person or a game."""

from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from .models import Member, Party


def party_with_code(code: str) -> UUID | None:
    return Party.objects.filter(code=code, ended=False).values_list("id", flat=True).first()


def parties_of(user: Any) -> QuerySet[Party]:
    """Those that they organise or belong to, the latest first."""
    if not user.is_authenticated:
        return Party.objects.none()
    return _parties_of(user.pseudonym).order_by("-changed_at")


def is_invited(game: UUID, player: str) -> bool:
    return _parties_of(player).filter(tables=game).exists()


def party_at_table(game: UUID, user: Any) -> UUID | None:
    """Only someone who has joined may learn a party's id from one of its games."""
    if not user.is_authenticated:
        return None
    joined = Member.objects.filter(player=user.pseudonym).values("party")
    parties = Party.objects.filter(Q(organiser=user.pseudonym) | Q(id__in=joined), tables=game)
    return parties.values_list("id", flat=True).first()


def _parties_of(player: str) -> QuerySet[Party]:
    joined = Member.objects.filter(player=player, removed=False).values_list("party")
    organised = Party.objects.filter(organiser=player).values_list("id")
    return Party.objects.filter(id__in=joined.union(organised))
