"""Settled, lately active accounts by rating. It is public, so it names no game and no time."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils import timezone

from ..accounts.models import pseudonym_of
from .models import ON_THE_BOARD, Rating

PLACES = 25
ACTIVE_WITHIN = timedelta(days=30)

STEP = 10
"""Ratings are rounded down to this. An analyst could work an exact one out, and find its owner."""


@dataclass(frozen=True)
class Place:
    rank: int
    name: str
    rating: int
    you: bool


def leaderboard(viewer: Any) -> list[Place]:
    """The top places, and then the viewer's if it is further down. Ties share a rank."""
    you = pseudonym_of(viewer)
    board = Rating.objects.filter(ON_THE_BOARD, played_at__gte=timezone.now() - ACTIVE_WITHIN)
    named = board.filter(player__is_active=True).values_list(
        "points", "player__nickname", "player__pseudonym"
    )
    top = [
        (points // STEP * STEP, name, player == you)
        for points, name, player in named.order_by("-points", "played_at")[:PLACES]
    ]
    places = [
        Place(1 + sum(other > rating for other, _, _ in top), name, rating, is_you)
        for rating, name, is_you in top
    ]
    places.sort(key=lambda place: (place.rank, place.name))
    if you and not any(place.you for place in places):
        for points, name, _ in named.filter(player__pseudonym=you):
            rating = points // STEP * STEP
            ahead = board.filter(points__gte=rating + STEP).count()
            places.append(Place(ahead + 1, name, rating, you=True))
    return places
