"""The daily deal: the same cards and the same bots for everyone on one day, in UTC."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random
from uuid import UUID

from django.db.models import Count, F, Q
from django.db.models.functions import Least
from django.utils import timezone
from msgspec import Struct

from games.api.tables import secret_id
from games.live.requests import submit
from games.log.embargo import first_tries
from games.log.models import Seat
from games.rules import commands as c
from games.rules.deal import shuffling
from games.rules.options import Options, Origin
from games.rules.timing import MINUTE

from .scores import Score, score_of, timed

BOTS = (c.Sitter(bot="easy"), c.Sitter(bot="easy"))
LAST_MINUTE = 9
"""The chart has a bar for each minute, and the last holds all slower times too."""


@dataclass(frozen=True)
class Standing:
    """How a day's first tries went. Programs that play by API token are not counted."""

    players: int
    minutes: list[int]
    """How many finished in each minute."""
    unfinished: int
    beaten: int
    """How many were slower than the viewer, or got no time where the viewer did."""


class Day(Struct, frozen=True):
    """One day's deal, as one player stands with it."""

    date: date
    streak: int = 0
    game: UUID | None = None
    score: Score | None = None
    standing: Standing | None = None
    """Like `score`, there once their game has ended."""


def today() -> date:
    return timezone.now().date()


def table_for(day: date, player: str) -> c.SeatTable:
    """The shuffle follows from the server's secret key, so nobody can work it out ahead."""
    cards = Random(secret_id("daily cards", str(day)).int)
    seed = secret_id("daily bots", str(day)).time_low
    sitters = (c.Sitter(player), *BOTS)
    origin = Origin("daily", str(day), seed=seed, daily=str(day))
    deal = shuffling(cards)(range(len(sitters)), False)
    return c.SeatTable(Options(), origin, sitters, position=deal)


def play(player: str) -> UUID:
    """The player's one game of today's deal, however it has gone."""
    day = today()
    if played := first_tries(player).filter(daily=day).first():
        return played.id
    game = secret_id("daily", str(day), player)
    submit(game, table_for(day, player))
    return game


def day_of(day: date, player: str | None) -> Day:
    if player is None:
        return Day(day)
    game, days = first_tries(player).filter(daily=day).first(), streak(player, day)
    if game is None or game.ended_at is None:
        return Day(day, days, game.id if game else None)
    score = score_of(game.id, player)
    return Day(day, days, game.id, score, _standing(day, score))


def streak(player: str, day: date) -> int:
    """The days in a row that they played, up to `day` or else the day before it."""
    played = set(first_tries(player).values_list("daily", flat=True))
    last = day if day in played else day - timedelta(days=1)
    return next(n for n in range(len(played) + 1) if last - timedelta(days=n) not in played)


def _standing(day: date, own: Score) -> Standing:
    ended = Seat.objects.filter(
        game__origin="daily", game__source=str(day), game__ended_at__isnull=False
    )
    seats = timed(ended.filter(bot=None, script=False))
    finished = seats.filter(time_ms__isnull=False)
    by_minute = finished.values_list(Least(F("time_ms") / MINUTE, LAST_MINUTE))
    counts = dict(by_minute.annotate(Count("number")))
    players, beaten = seats.count(), 0
    if own.time_ms is not None:
        beaten = seats.filter(Q(time_ms__isnull=True) | Q(time_ms__gt=own.time_ms)).count()
    minutes = [counts.get(minute, 0) for minute in range(LAST_MINUTE + 1)]
    return Standing(players, minutes, players - sum(minutes), beaten)
