"""A page of events across games, in the order of `(game_id, seq)`."""

from collections.abc import Iterator
from typing import Any

import msgspec
import psycopg

from .schema.moves import EVENTS
from .selection import Selection, Span
from .time_format import time_in_sql

GAMES_AT_ONCE = 500


def page_of(
    database: psycopg.Connection, selection: Selection, after: tuple[str, int] | None, size: int
) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = []
    columns = ", ".join(
        f"{time_in_sql('at', 'T')} AS at" if column.name == "at" else f'"{column.name}"'
        for column in EVENTS.columns
    )
    for batch in selection.batches(_spans(database, selection, after)):
        events = f"SELECT {columns} FROM ({selection.query(batch)}) source LIMIT {size - len(rows)}"
        found = database.execute(f"SELECT row_to_json(event)::text FROM ({events}) event")
        rows += [msgspec.json.decode(event) for (event,) in found]
        if len(rows) == size:
            break
    return rows


def _spans(
    database: psycopg.Connection, selection: Selection, after: tuple[str, int] | None
) -> Iterator[Span]:
    game, seq = after or (None, 0)
    while True:
        spans = selection.spans(database, game, GAMES_AT_ONCE)
        yield from (span._replace(after=seq) if span.game == game else span for span in spans)
        if len(spans) < GAMES_AT_ONCE:
            return
        game, seq = spans[-1].game, spans[-1].last
