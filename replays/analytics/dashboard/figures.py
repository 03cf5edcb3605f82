"""The dashboard's numbers. They come from rows kept for each game, and never from the log."""

from datetime import datetime
from typing import Any

import psycopg
from psycopg.rows import namedtuple_row
from rest_framework import serializers

from games.rules.options import MAX_PLAYERS, MIN_PLAYERS

from ..filters import PeriodFilter
from ..schema.games import CHANGED
from ..tallies import MARGIN_BARS, REACTION_BARS

LENGTH_BARS = tuple(minutes * 60_000 for minutes in (0, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20))
SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
PLAY = {"people": "People only", "simulated": "Simulated games"}


class DashboardFilter(PeriodFilter):
    players = serializers.ChoiceField(list(SIZES), required=False)
    variant = serializers.BooleanField(required=False)
    play = serializers.ChoiceField(list(PLAY), required=False)


class Figures:
    """Of the finished games that were dealt and pass the filters."""

    def __init__(
        self,
        database: psycopg.Connection,
        since: datetime | None = None,
        until: datetime | None = None,
        players: int | None = None,
        variant: bool | None = None,
        play: str | None = None,
    ) -> None:
        self._cursor = psycopg.ClientCursor(database, row_factory=namedtuple_row)
        tests = {
            "ended_at >= %s": since,
            "ended_at < %s": until,
            "players = %s": players,
            "variant = %s": variant,
            "simulated = %s": play == "simulated" if play else None,
        }
        conditions = "".join(
            self._cursor.mogrify(f" AND {test}", [value])
            for test, value in tests.items()
            if value is not None
        )
        self._games = f"""(
            SELECT * FROM games_game
            WHERE ended_at IS NOT NULL AND dealt_at IS NOT NULL {conditions}
        ) g"""
        self._people_only = play == "people"

    def totals(self) -> Any:
        return self._all(f"""
            SELECT count(*) AS games, sum(last_seq) AS events,
                count(*) FILTER (WHERE simulated) AS simulated,
                count(*) FILTER (WHERE {CHANGED}) AS overruled,
                percentile_disc(0.5) WITHIN GROUP (ORDER BY duration_ms) AS median_ms
            FROM {self._games}
        """)[0]

    def games_by_day(self) -> dict[Any, int]:
        return dict(self._all(f"SELECT ended_at::date, count(*) FROM {self._games} GROUP BY 1"))

    def lengths(self) -> list[int]:
        bar = f"width_bucket(duration_ms, ARRAY{list(LENGTH_BARS)}) - 1"
        counts = dict(self._all(f"SELECT {bar} AS bar, count(*) FROM {self._games} GROUP BY 1"))
        return [counts.get(place, 0) for place in range(len(LENGTH_BARS))]

    def seats(self) -> list[Any]:
        """`even` is the wins that each seat would have if no seat were better than another."""
        return self._all(f"""
            SELECT number, count(*) AS games, count(*) FILTER (WHERE won) AS wins,
                sum(1::float / players) AS even
            FROM {self._games} JOIN games_seat ON game_id = g.id
            WHERE winner IS NOT NULL {self._and("bot IS NULL")} GROUP BY 1 ORDER BY 1
        """)

    def calls(self) -> Any:
        by_person = "(game_id, seat) IN (SELECT game_id, number FROM games_seat WHERE bot IS NULL)"
        return self._all(f"""
            SELECT count(*) AS calls, count(*) FILTER (WHERE mixed_piles > 0) AS wrong,
                count(*) FILTER (WHERE outcome = 'rejected' AND automatic) AS by_server,
                count(*) FILTER (WHERE outcome = 'rejected' AND NOT automatic) AS by_players,
                count(*) FILTER (WHERE mixed_piles > 0 AND outcome = 'upheld') AS stood,
                count(*) FILTER (WHERE mixed_piles > 0 AND outcome = 'too_late') AS late
            FROM {self._games} JOIN games_call ON game_id = g.id {self._and(by_person)}
        """)[0]

    def look_alikes(self, most: int = 8) -> list[Any]:
        return self._all(f"""
            SELECT least(garment, odd_garment) AS one, greatest(garment, odd_garment) AS other,
                count(*) AS piles
            FROM {self._games} JOIN analytics_mixup ON game_id = g.id
            WHERE look_alike {self._and("played_by = 'person'")}
            GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT {most:d}
        """)

    def margins(self) -> list[int]:
        return self._histogram("margins", len(MARGIN_BARS))

    def reactions(self) -> list[int]:
        return self._histogram("reactions", len(REACTION_BARS))

    def disputes(self) -> dict[str, int]:
        outcome = "CASE WHEN status IN ('open', 'appealed') THEN status ELSE decision END"
        source = f"{self._games} JOIN games_dispute ON game_id = g.id"
        return dict(self._all(f"SELECT {outcome} AS outcome, count(*) FROM {source} GROUP BY 1"))

    def _histogram(self, column: str, bars: int) -> list[int]:
        sums = ", ".join(f"sum({column}[{n}]) AS bar{n}" for n in range(1, bars + 1))
        source = f"{self._games} JOIN analytics_tally ON game_id = g.id {self._and('by_people')}"
        return [count or 0 for count in self._all(f"SELECT {sums} FROM {source}")[0]]

    def _and(self, is_person: str) -> str:
        return f"AND {is_person}" if self._people_only else ""

    def _all(self, query: str) -> list[Any]:
        return self._cursor.execute(query).fetchall()
