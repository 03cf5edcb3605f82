"""The rows of a view that a filter keeps, read game by game. The API and exports share it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

import psycopg
from msgspec import Struct
from psycopg import sql

from .schema import VIEWS

BATCH = 25_000
"""About how many rows are read at once. It bounds memory, and keeps each query short."""


class Span(NamedTuple):
    """A game's events after one `seq`, up to and including another."""

    game: str
    after: int
    last: int

    @property
    def size(self) -> int:
        return self.last - self.after


class Selection(Struct, frozen=True, omit_defaults=True):
    table: str = "events"
    game: list[str] = []
    kind: list[str] = []
    player: list[str] = []
    since: datetime | None = None
    until: datetime | None = None

    def spans(
        self, database: psycopg.Connection, first: str | None = None, limit: int | None = None
    ) -> list[Span]:
        """The whole of each game that may have rows, in the order of their ids."""
        view = VIEWS[self.table]
        timed = view.time
        conditions = self._within(*(("created_at", "last_event_at") if timed else ["ended_at"] * 2))
        if view.ready:
            conditions.append(view.ready)
        if first:
            conditions.append(f"game_id >= {sql.quote(first)}")
        if self.game:
            conditions.append(_among("game_id", self.game))
        if self.player:
            seated = _among("player_id", self.player)
            conditions.append(f"game_id IN (SELECT game_id FROM games_seat WHERE {seated})")
        found = database.execute(f"""
            SELECT game_id::text, 0, last_seq FROM analytics.games g
            WHERE {_all(conditions)} ORDER BY g.game_id LIMIT {sql.quote(limit)}
        """)
        return [Span(*row) for row in found]

    def batches(self, spans: Iterable[Span]) -> Iterator[list[Span]]:
        batch, size = [], 0
        for span in spans:
            batch.append(span)
            size += max(span.size if self.table == "events" else 0, 100)
            if size >= BATCH:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def query(self, spans: Sequence[Span], encode: Callable[[str], str] = str) -> str:
        """The SQL for the rows of those spans, in order. Only `events` is cut by `seq`.

        `encode` wraps the query for each game's rows.
        """
        view = VIEWS[self.table]
        conditions = ["game_id = span.game"]
        if self.table == "events":
            conditions.append("seq > span.after AND seq <= span.last")
        if view.time:
            conditions += self._within(view.time, view.time)
        if self.kind:
            conditions.append(_among("kind", self.kind))
        if self.player and view.players:
            either = " OR ".join(_among(column, self.player) for column in view.players)
            conditions.append(f"({either})")
        values = ", ".join(f"({sql.quote(s.game)}::uuid, {s.after:d}, {s.last:d})" for s in spans)
        rows = f"SELECT * FROM analytics.{view.name} WHERE {_all(conditions)} ORDER BY {view.order}"
        return f"""
            SELECT found.*
            FROM (VALUES {values}) span (game, after, last), LATERAL ({encode(rows)}) found
        """

    def _within(self, first: str, last: str) -> list[str]:
        """Keeps what runs from the column `first` to the column `last`, if it meets the period."""
        bounds = ((f"{last} >=", self.since), (f"{first} <", self.until))
        return [f"{test} {sql.quote(bound)}" for test, bound in bounds if bound]


def _among(column: str, values: list[str]) -> str:
    return f"{column} IN ({', '.join(map(sql.quote, values))})"


def _all(conditions: list[str]) -> str:
    return " AND ".join(conditions) or "true"
