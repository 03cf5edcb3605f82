"""Gives results to the projections, for the server, `piles simulate` and `piles rebuild`."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import Max

from . import REGISTERED, Projection
from .models import Checkpoint, ResultEntry, SkippedResult
from .results import GameResult

logger = logging.getLogger(__name__)

BATCH = 50
"""Results to a transaction. Each takes a savepoint, and Postgres slows down beyond 64 of those."""

BATCH_SECONDS = 0.1
"""A batch ends after this long, so that a projection with a backlog keeps no other waiting."""

NUMBERING = "(numbering)"
"""The checkpoint that holds the last position given to a result."""

TRANSIENT = (OperationalError, InterfaceError, MemoryError)
"""These are not the game's fault, so its result is tried again and never skipped."""

_NUMBER = """
    UPDATE games_result SET position = %s + waiting.place
    FROM (
        SELECT game_id, seq, row_number() OVER (ORDER BY at, game_id, seq) AS place
        FROM games_result WHERE position IS NULL
    ) waiting
    WHERE (games_result.game_id, games_result.seq) = (waiting.game_id, waiting.seq)
"""


def catch_up() -> list[Projection]:
    """Gives the projections every result committed so far. Returns those that could not run."""
    last = number_results()
    while run_batches(last, wait=True):
        pass
    return behind(last)


def start_over() -> None:
    """Restarts every projection from the first result, except those that are `backlog_only`."""
    following = [each.name for each in REGISTERED.values() if not each.backlog_only]
    Checkpoint.objects.filter(name__in=following).update(version=0)
    SkippedResult.objects.exclude(projection__in=following).delete()


def number_results() -> int:
    """Gives positions to newly committed results, and returns the last position.

    With a sequence, result 5 could commit after a projection had passed 6, and be lost. Numbering
    only what is committed, under one lock, makes positions visible in their order.
    """
    if ResultEntry.objects.filter(position=None).exists():
        with locked(NUMBERING) as counter, connection.cursor() as cursor:
            assert counter
            counter.position = max(counter.position, last_position())
            cursor.execute(_NUMBER, [counter.position])
            counter.position += cursor.rowcount
    return last_position()


def behind(last: int) -> list[Projection]:
    """The projections with work to do, up to that position."""
    checkpoints = Checkpoint.objects.in_bulk()
    return [
        projection
        for name, projection in REGISTERED.items()
        if _is_behind(projection, checkpoints.get(name) or Checkpoint(), last)
    ]


def _is_behind(projection: Projection, checkpoint: Checkpoint, last: int) -> bool:
    """A projection that a newer release has taken over is left to that release."""
    end = min(last, checkpoint.backlog_end) if projection.backlog_only else last
    return (checkpoint.version, checkpoint.position) < (projection.version, end)


def run_batches(last: int, wait: bool = False) -> bool:
    """Runs one batch for each projection that is behind. Says whether to call it again soon.

    Without `wait`, it passes over a projection that another process is running.
    """
    results: dict[int, GameResult] = {}
    again = False
    for projection in behind(last):
        try:
            again |= _run_batch(projection, last, results, wait)
        except (OperationalError, InterfaceError) as error:
            logger.warning("The projection %s must wait for Postgres: %s", projection.name, error)
        except Exception:
            logger.exception("The projection %s cannot run, and will wait", projection.name)
    return again


def _run_batch(
    projection: Projection, last: int, results: dict[int, GameResult], wait: bool
) -> bool:
    with locked(projection.name, wait) as checkpoint:
        if checkpoint is None:
            return True
        if not _is_behind(projection, checkpoint, last):
            return False
        if checkpoint.version < projection.version:
            _reset(projection, checkpoint)
        deadline = time.monotonic() + BATCH_SECONDS
        waiting = ResultEntry.objects.filter(position__gt=checkpoint.position).order_by("position")
        entries = list(waiting.values_list("position", "game_id", "seq")[:BATCH])
        for position, game, seq in entries:
            assert position
            _apply(projection, results.setdefault(position, GameResult(position, str(game), seq)))
            checkpoint.position = position
            if time.monotonic() > deadline:
                break
        return bool(entries) and _is_behind(projection, checkpoint, last)


def _reset(projection: Projection, checkpoint: Checkpoint) -> None:
    for table in projection.cumulative_tables:
        table._default_manager.all().delete()
    SkippedResult.objects.filter(projection=projection.name).delete()
    checkpoint.version, checkpoint.position = projection.version, 0
    checkpoint.backlog_end = last_position()


def _apply(projection: Projection, result: GameResult) -> None:
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            for table in projection.game_tables:
                name = table._meta.db_table
                cursor.execute(f"DELETE FROM {name} WHERE game_id = %s", [result.game])
            projection.apply(result)
            # A deferred constraint would fail at the commit, and stop the whole batch for ever.
            connection.check_constraints()
    except TRANSIENT:
        raise
    except Exception as error:
        logger.exception("The projection %s skips game %s", projection.name, result.game)
        SkippedResult.objects.create(
            projection=projection.name, game_id=result.game, seq=result.seq, error=repr(error)
        )


@contextmanager
def locked(name: str, wait: bool = True) -> Iterator[Checkpoint | None]:
    """A transaction that holds a checkpoint, and saves it. None if another process holds it."""
    if not Checkpoint.objects.filter(name=name).exists():
        Checkpoint.objects.bulk_create([Checkpoint(name=name)], ignore_conflicts=True)
    with transaction.atomic(), connection.cursor() as cursor:
        # A process that freezes here must not keep the lock from the others.
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = '30s'")
        checkpoint = (
            Checkpoint.objects.select_for_update(skip_locked=not wait).filter(name=name).first()
        )
        yield checkpoint
        if checkpoint:
            checkpoint.save()


def last_position() -> int:
    return ResultEntry.objects.aggregate(last=Max("position"))["last"] or 0
