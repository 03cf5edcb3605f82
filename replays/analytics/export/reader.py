"""Reads queries by COPY, two at a time, and gives their rows in order."""

import select
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle

import psycopg
from psycopg import pq

from ..logins import connect_to_read

CONNECTIONS = 2
"""Encoding rows is Postgres's work, and one connection can use only one core."""

Rows = tuple[bytearray, int]
"""The encoded rows, and how many they are."""


def read_in_order(queries: Iterable[str], options: str) -> Generator[Rows]:
    with ExitStack() as stack:
        databases = [stack.enter_context(connect_to_read()) for _ in range(CONNECTIONS)]
        threads = stack.enter_context(ThreadPoolExecutor(CONNECTIONS))
        reading: deque[Future[Rows]] = deque()
        for database, query in zip(cycle(databases), queries):
            # The oldest read is the one on this connection, so it must end before the next starts.
            done = [reading.popleft().result()] if len(reading) == CONNECTIONS else []
            reading.append(threads.submit(_copy_out, database, query, options))
            yield from done
        while reading:
            yield reading.popleft().result()


def _copy_out(database: psycopg.Connection, query: str, options: str) -> Rows:
    """psycopg's own loop would cost as much for each row as Postgres does."""
    link = database.pgconn
    result = link.exec_(f"COPY ({query}) TO STDOUT ({options})".encode())
    rows = bytearray()
    if result.status == pq.ExecStatus.COPY_OUT:
        read = link.get_copy_data
        while True:
            size, row = read(1)
            if size > 0:
                rows += row
            elif size == 0:
                select.select([link.socket], [], [])
                link.consume_input()
            else:
                break
        result, *_ = iter(link.get_result, None)
    if result.status != pq.ExecStatus.COMMAND_OK:
        raise psycopg.errors.error_from_result(result)
    return rows, result.command_tuples or 0
