"""Keeping the daily deal's cards from those who have yet to play it.

`Game.daily` marks every game that uses those cards, second tries included. Days are in UTC.
"""

from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from .models import Game

GRACE = timedelta(hours=1)
"""How long the embargo lasts past midnight, so that games begun just before it can end."""

IS_RELEASED = (
    f"(daily IS NULL OR daily < (now() AT TIME ZONE 'UTC' - interval '{GRACE.seconds} s')::date)"
)
"""SQL for analysts' views: whether a row of `games_game` is no longer withheld from anyone."""


def first_tries(player: str) -> QuerySet[Game]:
    """The player's games of the daily deal that count: one a day."""
    return Game.objects.filter(origin="daily", seats__player_id=player)


def is_withheld(daily: date | None, player: str | None) -> bool:
    """Whether that day's cards are kept from this player, or with None from a stranger."""
    if daily is None or daily < _first_day_withheld():
        return False
    return not (player and _played(player).filter(daily=daily).exists())


def withheld_games(player: str) -> QuerySet[Game]:
    recent = Game.objects.filter(daily__gte=_first_day_withheld())
    return recent.exclude(daily__in=_played(player).values("daily"))


def _first_day_withheld() -> date:
    return (timezone.now() - GRACE).date()


def _played(player: str) -> QuerySet[Game]:
    return first_tries(player).exclude(ended_at=None)
