"""Writing whole games at once, outside live play."""

from collections.abc import Iterable, Sequence

from django.db import connection, transaction
from django.dispatch import Signal

from ..rules.state import State
from . import sql
from .derive import Rows
from .history import catch_up
from .records import Step, time_of

games_stored = Signal()
"""Sent with `games`, the steps of each, in the transaction that stores or rebuilds them."""


def store_games(games: Sequence[Sequence[Step]]) -> None:
    """Stores new games, each given as all its steps, with their derived rows."""
    with transaction.atomic(), connection.cursor() as cursor:
        with cursor.copy(f"COPY games_event ({sql.EVENT_COLUMNS}) FROM STDIN") as copy:
            for steps in games:
                copy.write("".join(map(_line, steps)))
        _write_rows(steps[-1] for steps in games)
        games_stored.send(None, games=games)


def rebuild_games(games: Sequence[Sequence[Step]]) -> None:
    """Replaces the derived rows of stored games, each given as its steps so far."""
    ids = [steps[-1].game for steps in games]
    with transaction.atomic(), connection.cursor() as cursor:
        games_stored.send(None, games=games)
        # Without the lock, a round could commit after our last read, and we would write older rows
        # over its newer ones. Every round that writes derived rows waits for this table.
        cursor.execute("LOCK games_game IN SHARE ROW EXCLUSIVE MODE")
        heads = [catch_up(steps[-1]) for steps in games]
        for name, model in sql.DERIVED.items():
            game = "id" if name == "games" else "game_id"
            cursor.execute(
                f"DELETE FROM {model._meta.db_table} WHERE {game} = ANY(%s::uuid[])", [ids]
            )
        _write_rows(heads)


def _write_rows(heads: Iterable[Step]) -> None:
    rows = Rows()
    for head in heads:
        rows.add(head.game, State(), head.state)
    parameters = {"rows": sql.as_json(rows)}
    with connection.cursor() as cursor:
        for name in sql.DERIVED:
            cursor.execute(sql.upsert(name), parameters)


def _line(step: Step) -> str:
    """One row in COPY's text format."""
    r = step.record
    seat = r"\N" if r.seat is None else r.seat
    data = str(r.data, "utf-8").replace("\\", "\\\\")
    time = f"{r.ticket}\t{time_of(r.ticket).isoformat()}"
    return f"{step.game}\t{r.seq}\t{r.kind}\t{seat}\t{time}\t{r.version}\t{data}\t\\\\x{r.hash}\n"
