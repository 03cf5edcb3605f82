"""Left to itself, the pool tries its dead connections one at a time with a growing pause between
them, so requests fail for long after Postgres is back. It also waits as long for a server that is
down as for one that is busy."""

import selectors
import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.pq import ExecStatus
from psycopg_pool import ConnectionPool, PoolTimeout

POOL_WAIT_SECONDS = 20
CHECK_SECONDS = 1.5


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool: ConnectionPool | None = self.pool
        if pool is None:
            return super().get_new_connection(conn_params)

        deadline = time.monotonic() + POOL_WAIT_SECONDS
        while time.monotonic() < deadline:
            failures = _failures_to_connect(pool)
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                if _failures_to_connect(pool) > failures:
                    raise psycopg.OperationalError("Postgres is not answering") from None
                continue
            try:
                _check(connection)
            except psycopg.OperationalError:
                connection.close()
                pool.putconn(connection)
                pool.drain()  # Whatever cut this connection has probably cut the others.
            else:
                return connection
        raise psycopg.OperationalError("No connection to Postgres came free")


def _check(connection: psycopg.Connection) -> None:
    """As the pool's own check, but that one waits for ever on a server that has gone silent."""
    libpq = connection.pgconn
    libpq.send_query(b"")
    with selectors.PollSelector() as selector:
        selector.register(libpq.socket, selectors.EVENT_READ)
        results = []
        while True:
            if libpq.is_busy():
                if not selector.select(CHECK_SECONDS):
                    raise psycopg.OperationalError("Postgres is not answering")
                libpq.consume_input()
            elif result := libpq.get_result():
                results.append(result)
            else:
                break
    if any(result.status != ExecStatus.EMPTY_QUERY for result in results):
        raise psycopg.OperationalError("Postgres has closed the connection")


def _failures_to_connect(pool: ConnectionPool) -> int:
    return pool.get_stats().get("connections_errors", 0)
