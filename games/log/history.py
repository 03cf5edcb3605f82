"""Reading a game's log, on Django's connection."""

from collections.abc import Iterator
from uuid import UUID

from django.db import connection

from . import sql
from .records import Record, Step, fold, follow, origin

PAGE = 5000


def page(game: str | UUID, after: int, limit: int) -> list[Record]:
    with connection.cursor() as cursor:
        cursor.execute(sql.READ, [game, after, limit])
        return sql.as_records(cursor.fetchall())


def length(game: str | UUID) -> int:
    """The `seq` of the game's last event."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT coalesce(max(seq), 0) FROM games_event WHERE game_id = %s", [game])
        return cursor.fetchone()[0]


def records(game: str | UUID, after: int = 0) -> Iterator[Record]:
    while found := page(game, after, PAGE):
        yield from found
        if len(found) < PAGE:
            return
        after = found[-1].seq


def steps(game: str | UUID) -> Iterator[Step]:
    """Each event with the state after it. Raises `DamagedLog` where the log cannot be folded."""
    step = origin(str(game))
    for record in records(game):
        step = follow(step, record)
        yield step


def head(game: str | UUID) -> Step:
    return catch_up(origin(str(game)))


def catch_up(step: Step) -> Step:
    return fold(step, records(step.game, step.record.seq))


def all_games() -> list[str]:
    """Every game in the log, found by skipping along its index."""
    with connection.cursor() as cursor:
        cursor.execute("""
            WITH RECURSIVE found (id) AS (
                (SELECT game_id FROM games_event ORDER BY game_id LIMIT 1)
                UNION ALL
                SELECT (SELECT game_id FROM games_event WHERE game_id > id ORDER BY 1 LIMIT 1)
                FROM found WHERE id IS NOT NULL
            )
            SELECT id::text FROM found WHERE id IS NOT NULL
        """)
        return [game for (game,) in cursor.fetchall()]
