"""Writing whole games at once, outside live play."""

from collections.abc import Sequence

from django.db import connection, transaction

from ..rules.state import State
from . import derive, history, sql
from .projections import INLINE, Projection, runner
from .projections.results import GameResult
from .records import Step, time_of


def store_games(games: Sequence[Sequence[Step]]) -> None:
    """Stores new games, each given as all its steps, and then runs the projections."""
    with transaction.atomic(), connection.cursor() as cursor:
        with cursor.copy(f"COPY games_event ({sql.EVENT_COLUMNS}) FROM STDIN") as copy:
            for steps in games:
                copy.write("".join(map(_copy_row, steps)))
        _write_rows([steps[-1] for steps in games])
        transaction.on_commit(runner.catch_up, robust=True)


def rebuild_games(heads: Sequence[Step]) -> None:
    """Replaces stored games' rows in the inline tables. A head may be out of date."""
    ids = [head.game for head in heads]
    with transaction.atomic(), connection.cursor() as cursor:
        # Without the lock, a round could commit after our last read, and we would write older rows
        # over its newer ones. Every round that writes derived rows waits for this table.
        cursor.execute("LOCK games_game IN SHARE ROW EXCLUSIVE MODE")
        heads = [history.catch_up(head) for head in heads]
        for name, model in INLINE.items():
            game = "id" if name == "games" else "game_id"
            cursor.execute(
                f"DELETE FROM {model._meta.db_table} WHERE {game} = ANY(%s::uuid[])", [ids]
            )
        _write_rows(heads)


def _derive_again(result: GameResult) -> None:
    """Locks one game's row, not the table, because it runs beside live games for a long time."""
    with connection.cursor() as cursor:
        # A round for this game may lock its rows in another order. The timeout lets the round win.
        cursor.execute("SET LOCAL lock_timeout = '200ms'")
        cursor.execute("SELECT FROM games_game WHERE id = %s FOR UPDATE", [result.game])
    _write_rows([history.head(result.game)])


INLINE_TABLES = Projection(
    "inline_tables", _derive_again, version=derive.VERSION, backlog_only=True
)
"""Brings older games' rows up to date after an upgrade. Rounds write those of newer games."""


def _write_rows(heads: Sequence[Step]) -> None:
    """A finished game that has a place in the order of results keeps it."""
    rows = derive.Rows()
    for head in heads:
        rows.add(head.game, State(), head.state)
    parameters = {"rows": sql.as_json(rows)}
    results = [sql.new_result(head) for head in heads if head.state.result]
    unlisted = "NOT EXISTS (SELECT FROM games_result WHERE game_id = game)"
    with connection.cursor() as cursor:
        for name in INLINE:
            cursor.execute(sql.upsert(name), parameters)
        cursor.execute(sql.add_results(unlisted), {"results": sql.as_json(results)})


def _copy_row(step: Step) -> str:
    """One row in COPY's text format."""
    r = step.record
    seat = r"\N" if r.seat is None else r.seat
    data = str(r.data, "utf-8").replace("\\", "\\\\")
    time = f"{r.ticket}\t{time_of(r.ticket).isoformat()}"
    return f"{step.game}\t{r.seq}\t{r.kind}\t{seat}\t{time}\t{r.version}\t{data}\t\\\\x{r.hash}\n"
