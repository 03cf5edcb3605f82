"""Left to itself, the pool tries its dead connections one at a time with a growing pause between
them, so requests fail for long after Postgres is back. It also waits as long for a server that is
down as for one that is busy."""

import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.generators import execute
from psycopg.pq import ExecStatus
from psycopg_pool import ConnectionPool, PoolTimeout

PATIENCE_SECONDS = 20
SILENCE_SECONDS = 1.5


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool: ConnectionPool | None = self.pool
        if pool is None:
            return super().get_new_connection(conn_params)

        deadline = time.monotonic() + PATIENCE_SECONDS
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
    connection.pgconn.send_query(b"")
    results = connection.wait(execute(connection.pgconn), timeout=SILENCE_SECONDS)
    if any(result.status != ExecStatus.EMPTY_QUERY for result in results):
        raise psycopg.OperationalError("Postgres has closed the connection")


def _failures_to_connect(pool: ConnectionPool) -> int:
    return pool.get_stats().get("connections_errors", 0)
