"""Reads queries two at a time, and gives their rows in order."""

import select
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from queue import SimpleQueue

import psycopg
from psycopg import pq

from ..logins import connect_to_read

CONNECTIONS = 2
"""Encoding rows is Postgres's work, and one connection can use only one core."""

AHEAD = 4
"""Queries that may wait their turn, so that no connection is idle while the file is written."""

Block = tuple[bytes | bytearray, int]
"""Some encoded rows, and how many they are."""


Read = Callable[[psycopg.Connection, str], list[Block]]


def read_in_order(queries: Iterable[str], read: Read) -> Generator[list[Block]]:
    idle: SimpleQueue[psycopg.Connection] = SimpleQueue()

    def read_on_idle(query: str) -> list[Block]:
        database = idle.get()
        try:
            return read(database, query)
        finally:
            idle.put(database)

    with ExitStack() as stack:
        for _ in range(CONNECTIONS):
            idle.put(stack.enter_context(connect_to_read()))
        threads = ThreadPoolExecutor(CONNECTIONS)
        stack.callback(threads.shutdown, cancel_futures=True)
        reading: deque[Future[list[Block]]] = deque()
        for query in queries:
            reading.append(threads.submit(read_on_idle, query))
            if len(reading) > AHEAD:
                yield reading.popleft().result()
        while reading:
            yield reading.popleft().result()


def read_blocks(database: psycopg.Connection, query: str) -> list[Block]:
    """For a query that gives a block in each row of its own."""
    return database.execute(query, binary=True, prepare=False).fetchall()


def read_csv(database: psycopg.Connection, query: str) -> list[Block]:
    """psycopg's own loop over a COPY would cost as much for each row as Postgres does."""
    pgconn = database.pgconn
    result = pgconn.exec_(f"COPY ({query}) TO STDOUT (FORMAT csv)".encode())
    rows = bytearray()
    if result.status == pq.ExecStatus.COPY_OUT:
        read = pgconn.get_copy_data
        while True:
            size, row = read(1)
            if size > 0:
                rows += row
            elif size == 0:
                select.select([pgconn.socket], [], [])
                pgconn.consume_input()
            else:
                break
        result, *_ = iter(pgconn.get_result, None)
    if result.status != pq.ExecStatus.COMMAND_OK:
        raise psycopg.OperationalError(result.get_error_message())
    return [(rows, result.command_tuples or 0)]
