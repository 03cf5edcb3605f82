"""The dashboard's numbers. They come from rows kept for each game, so none scans the log."""

from datetime import datetime
from typing import Any

import psycopg
from psycopg.rows import namedtuple_row
from rest_framework import serializers

from games.log.measures import HAS_LENGTH, MEDIAN_LENGTH_MS
from games.rules.options import MAX_PLAYERS, MIN_PLAYERS

from ..filters import PeriodFilter
from ..move_counts import MARGIN_BINS, REACTION_BINS
from ..schema.games import caller

LENGTH_BINS = tuple(minutes * 60_000 for minutes in (0, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20))
SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
PLAY = {"people": "People only", "simulated": "Simulated games"}


class DashboardFilter(PeriodFilter):
    players = serializers.ChoiceField(list(SIZES), required=False)
    variant = serializers.BooleanField(required=False)
    play = serializers.ChoiceField(list(PLAY), required=False)


class Figures:
    """Of the finished games that had a fresh deal and pass the filters."""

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
            SELECT *, id AS game_id FROM games_game
            WHERE ended_at IS NOT NULL AND dealt_at IS NOT NULL AND fresh_deal {conditions}
        ) g"""
        self._people_only = play == "people"

    def totals(self) -> Any:
        machines = "LEFT JOIN analytics_tally t ON t.game_id = g.id AND NOT by_people"
        events = "last_seq - coalesce(t.machine_moves, 0)" if self._people_only else "last_seq"
        return self._all(f"""
            SELECT count(*) AS games, sum({events}) AS events,
                count(*) FILTER (WHERE simulated) AS simulated,
                count(*) FILTER (WHERE changed_by_ruling) AS overruled,
                {MEDIAN_LENGTH_MS} FILTER (WHERE {HAS_LENGTH}) AS median_ms
            FROM {self._games} {machines if self._people_only else ""}
        """)[0]

    def games_by_day(self) -> dict[Any, int]:
        return dict(self._all(f"SELECT ended_at::date, count(*) FROM {self._games} GROUP BY 1"))

    def lengths(self) -> list[int]:
        bar = f"width_bucket(duration_ms, ARRAY{list(LENGTH_BINS)}) - 1"
        games = f"{self._games} WHERE {HAS_LENGTH}"
        counts = dict(self._all(f"SELECT {bar} AS bar, count(*) FROM {games} GROUP BY 1"))
        return [counts.get(place, 0) for place in range(len(LENGTH_BINS))]

    def seats(self) -> list[Any]:
        """`even` is the wins that each seat would have if no seat were better than another."""
        return self._all(f"""
            SELECT number, count(*) AS games, count(*) FILTER (WHERE won) AS wins,
                sum(1::float / players) AS even
            FROM {self._games} JOIN games_seat USING (game_id)
            WHERE winner IS NOT NULL {self._and("bot IS NULL AND NOT helped")}
            GROUP BY 1 ORDER BY 1
        """)

    def calls(self) -> Any:
        by_person = f"{caller('games_call')} = 'person'"
        return self._all(f"""
            SELECT count(*) AS calls, count(*) FILTER (WHERE mixed_piles > 0) AS wrong,
                count(*) FILTER (WHERE outcome = 'rejected' AND automatic) AS by_server,
                count(*) FILTER (WHERE outcome = 'rejected' AND NOT automatic) AS by_players,
                count(*) FILTER (WHERE mixed_piles > 0 AND outcome = 'upheld') AS stood,
                count(*) FILTER (WHERE mixed_piles > 0 AND outcome = 'too_late') AS late
            FROM {self._games} JOIN games_call USING (game_id) WHERE true {self._and(by_person)}
        """)[0]

    def look_alikes(self, most: int = 8) -> list[Any]:
        return self._all(f"""
            SELECT least(garment, odd_garment) AS one, greatest(garment, odd_garment) AS other,
                count(*) AS piles
            FROM {self._games} JOIN analytics_mixup USING (game_id)
            WHERE look_alike {self._and("played_by = 'person'")}
            GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT {most:d}
        """)

    def margins(self) -> list[int]:
        return self._histogram("margins", len(MARGIN_BINS))

    def reactions(self) -> list[int]:
        return self._histogram("reactions", len(REACTION_BINS))

    def disputes(self) -> dict[str, int]:
        outcome = "CASE WHEN status IN ('open', 'appealed') THEN status ELSE decision END"
        source = f"{self._games} JOIN games_dispute USING (game_id)"
        return dict(self._all(f"SELECT {outcome} AS outcome, count(*) FROM {source} GROUP BY 1"))

    def _histogram(self, column: str, bars: int) -> list[int]:
        sums = ", ".join(f"sum({column}[{n}]) AS bar{n}" for n in range(1, bars + 1))
        source = f"{self._games} JOIN analytics_tally USING (game_id)"
        source += " WHERE by_people" if self._people_only else ""
        return [count or 0 for count in self._all(f"SELECT {sums} FROM {source}")[0]]

    def _and(self, is_person: str) -> str:
        return f"AND {is_person}" if self._people_only else ""

    def _all(self, query: str) -> list[Any]:
        return self._cursor.execute(query).fetchall()
