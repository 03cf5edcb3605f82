"""Left to itself, the pool tries its dead connections one at a time with a growing pause between
them, so requests fail for long after Postgres is back. It also waits as long for a server that is
down as for one that is busy."""

import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

PATIENCE_SECONDS = 20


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
                pool.check_connection(connection)
            except psycopg.OperationalError:
                pool.putconn(connection)
                pool.drain()  # Whatever cut this connection has probably cut the others.
            else:
                return connection
        raise psycopg.OperationalError("No connection to Postgres came free")


def _failures_to_connect(pool: ConnectionPool) -> int:
    return pool.get_stats().get("connections_errors", 0)
