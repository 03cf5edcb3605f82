"""The rating's panel on a profile."""

from itertools import accumulate
from operator import sub
from typing import Any

from django import template

from ...accounts.models import Player
from ..current import record_of
from ..formula import SETTLED_AFTER
from ..models import RatedSeat

register = template.Library()

CHARTED_GAMES = 100
GRID = 50
"""The chart's top and bottom are multiples of this."""


@register.inclusion_tag("ratings/panel.html")
def rating_panel(player: Player) -> dict[str, Any]:
    rating = record_of(player.pseudonym)
    seats = RatedSeat.objects.filter(player=player.pseudonym, change__isnull=False)
    changes = seats.order_by("-position").values_list("change", flat=True)[:CHARTED_GAMES]
    # Backwards from today's rating, so that a refunded game shows as it now counts.
    history = list(accumulate(changes, sub, initial=rating.points))[::-1]
    return {
        "rating": rating,
        "to_settle": SETTLED_AFTER - rating.games,
        "chart": _chart(history) if len(history) > 1 else None,
    }


def _chart(history: list[int]) -> dict[str, Any]:
    """The line's corners are in a box of 100 by 100, from its top left."""
    low, high = min(history) // GRID * GRID, (max(history) // GRID + 1) * GRID
    games = len(history) - 1
    corners = (
        f"{100 * n / games:.1f},{100 * (high - points) / (high - low):.1f}"
        for n, points in enumerate(history)
    )
    return {
        "low": low,
        "high": high,
        "first": history[0],
        "games": games,
        "line": " ".join(corners),
    }
