"""The running score of a game and its rematches. Read from the rows, it follows rulings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any
from uuid import UUID

from django.db.models.expressions import RawSQL

from ..log.models import Game, Seat

# It stops where a table turned public, or strangers could put its nicknames to a private game.
_RUN_UP_TO = """
    WITH RECURSIVE run AS (
        SELECT id, rematch_of, among_strangers FROM games_game WHERE id = %s
        UNION
        SELECT earlier.id, earlier.rematch_of, earlier.among_strangers
        FROM run JOIN games_game earlier
        ON earlier.id = run.rematch_of AND earlier.among_strangers = run.among_strangers
    )
    SELECT id FROM run
"""

Rival = str | tuple[str | None, int]
"""A pseudonym, or a bot's level and which of that level it is. Seats change between games."""


def running_score(game: Game) -> dict[str, Any] | None:
    if game.rematch_of is None:
        return None
    tables: dict[UUID, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(game__in=RawSQL(_RUN_UP_TO, [game.id])).order_by("number"):
        tables[seat.game_id].append(seat)
    if not tables.keys() - {game.id}:
        return None
    wins = Counter(rival for seats in tables.values() for rival, seat in _rivals(seats) if seat.won)
    return {
        "games": sum(any(seat.place for seat in seats) for seats in tables.values()),
        "wins": {str(seat.number): wins[rival] for rival, seat in _rivals(tables[game.id])},
    }


def _rivals(seats: Iterable[Seat]) -> Iterator[tuple[Rival, Seat]]:
    bots: Counter[str | None] = Counter()
    for seat in seats:
        bots[seat.bot] += 1
        yield seat.player_id or (seat.bot, bots[seat.bot]), seat
