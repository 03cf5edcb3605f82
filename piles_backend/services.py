"""Postgres and Redis, made ready for a command."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from piles_backend.private.server import PrivateServer

MIGRATION_LOCK = int.from_bytes(b"piles")


def private_servers() -> list[PrivateServer]:
    return [server for server in (settings.PRIVATE_POSTGRES, settings.PRIVATE_REDIS) if server]


@contextmanager
def running_services() -> Iterator[None]:
    """Keep the private servers, if there are any, running throughout the block."""
    with ExitStack() as stack:
        for server in private_servers():
            stack.enter_context(server.in_use())
        stack.callback(disconnect)
        yield


def disconnect() -> None:
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]


def migrate() -> None:
    """Bring the tables up to date. The lock stops two commands applying one migration twice."""
    with psycopg.connect(settings.DATABASE_URL, autocommit=True) as lock:
        lock.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
    connection.close()
