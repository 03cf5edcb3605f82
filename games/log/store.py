"""A worker's own connections to Postgres, kept off Django's threads."""

import asyncio
import os
import socket
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from . import sql
from .records import Record
from .watchdog import Watchdog

# Plans are made once, perhaps while the log is empty, so they must not count on it being small.
# A commit must be on disk even where the server's default says otherwise.
SESSION = """
    SET default_transaction_isolation = 'read committed';
    SET plan_cache_mode = force_generic_plan;
    SET enable_seqscan = off;
    SET enable_bitmapscan = off;
    SET jit = off;
    SET statement_timeout = '10s';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""

CONNECTING: dict[str, Any] = {
    "autocommit": True,
    "prepare_threshold": 0,
    "client_encoding": "utf8",
}
UNLESS_IN_URL = {"connect_timeout": 2, "application_name": "piles worker"}

CHECK_LOG = "INSERT INTO games_event SELECT * FROM games_event WHERE false RETURNING seq"
"""Adds nothing, but waits or fails as a commit would on a log that is locked or read-only."""

CHECK_DISK = """
    SELECT count(*) FROM set_config('work_mem', '64kB', true) AS lowered,
    LATERAL generate_series(length(lowered), 10000)
"""
"""Spills to a temporary file, which takes new space. A small write may fit in a page that exists,
and so succeed on a full disk."""

SILENT = "no answer came in time"


class Unavailable(Exception):
    """Postgres or Redis did not answer. What was asked of it may or may not have happened."""


class BadData(Exception):
    """Postgres refused a value, and did nothing."""


class Connection:
    """One connection, made again after any failure."""

    def __init__(self, url: str, on_failure: Callable[[], None] = lambda: None) -> None:
        self._parameters: dict[str, Any] = UNLESS_IN_URL | conninfo_to_dict(url) | CONNECTING
        self._open: psycopg.AsyncConnection[Any] | None = None
        self._lock = asyncio.Lock()
        self._watchdog = Watchdog(self.hang_up)
        self._on_failure = on_failure

    @property
    def is_open(self) -> bool:
        return self._open is not None

    async def rows(self, statement: str, parameters: Any = None) -> list[Any]:
        async with self._lock:
            try:
                if self._open is None:
                    self._open = await psycopg.AsyncConnection.connect(**self._parameters)
                    with self._watchdog.over(SESSION):
                        await self._open.execute(SESSION, prepare=False)
                with self._watchdog.over(statement):
                    return await (await self._open.execute(statement, parameters)).fetchall()
            except (psycopg.DataError, psycopg.IntegrityError) as error:
                raise BadData(str(error)) from error
            except psycopg.Error as error:
                why = SILENT if self._open and self._watchdog.gave_up else error
                await self.close()
                self._on_failure()
                raise Unavailable(f"Postgres: {why}") from error

    def hang_up(self) -> None:
        """Makes the present or next statement fail at once.

        Cancelling would not do: psycopg would spend ten seconds asking the server to stop.
        """
        if self._open is not None and not self._open.closed:
            with socket.socket(fileno=os.dup(self._open.fileno())) as duplicate, suppress(OSError):
                duplicate.shutdown(socket.SHUT_RDWR)

    async def close(self) -> None:
        if self._open is not None:
            closing, self._open = self._open, None
            await closing.close()


class Store:
    def __init__(self, url: str) -> None:
        self._loads = Connection(url)  # Loading a long game must not hold up a round.
        self.rounds = Connection(url, on_failure=self._loads.hang_up)

    async def commit(self, batches: Collection[sql.Batch]) -> set[str]:
        """Commits each game's new steps, all or none, and returns the games that won."""
        [(winners,)] = await self.rounds.rows(*sql.commit(batches))
        return set(winners.split())

    async def read_from(self, heads: Mapping[str, int]) -> dict[str, list[Record]]:
        """Each game's records from the given seq on, that one included."""
        found: dict[str, list[Any]] = {game: [] for game in heads}
        for game, *row in await self.rounds.rows(sql.READ_FROM_HEADS, [sql.as_json(heads)]):
            found[game].append(row)
        return {game: sql.as_records(rows) for game, rows in found.items()}

    async def page(self, game: str, after: int, limit: int) -> list[Record]:
        if self._loads.is_open:
            with suppress(Unavailable):  # It may have been cut long ago, while it lay idle.
                return sql.as_records(await self._loads.rows(sql.READ, [game, after, limit]))
        return sql.as_records(await self._loads.rows(sql.READ, [game, after, limit]))

    async def length_if_ended(self, game: str) -> int | None:
        """The number of its last move, or None for a game that is not over."""
        rows = await self._loads.rows("SELECT result_seq FROM games_game WHERE id = %s", [game])
        return rows[0][0] if rows else None

    async def check_log(self) -> None:
        await self.rounds.rows(CHECK_LOG)

    async def check_disk(self) -> None:
        await self.rounds.rows(CHECK_DISK)

    async def close(self) -> None:
        await self.rounds.close()
        await self._loads.close()
