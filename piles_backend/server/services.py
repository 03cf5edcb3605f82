"""Postgres and Redis, made ready for a command."""

import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import psycopg
import redis
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.dispatch import Signal
from redis.exceptions import NoPermissionError

from piles_backend.server.database import urls
from piles_backend.server.errors import SetupError
from piles_backend.server.private.programs import REDIS
from piles_backend.server.private.server import PrivateServer
from piles_backend.server.redis_access import missing_rights

logger = logging.getLogger(__name__)

MIGRATION_LOCK = int.from_bytes(b"piles")

tables_ready = Signal()
"""Sent by `migrate` under its lock, also when there was no migration to apply."""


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


@contextmanager
def reviving_services() -> Iterator[None]:
    """Start a private server again whenever it dies during the block."""
    finished = threading.Event()

    def watch(server: PrivateServer) -> None:
        while not finished.wait(0.5):
            try:
                if server.revive():
                    logger.warning("The private %s died, and was started again.", server.name)
            except (SetupError, OSError) as error:
                logger.error("%s", error)
                finished.wait(5)

    watchers = [threading.Thread(target=watch, args=[server]) for server in private_servers()]
    try:
        for watcher in watchers:
            watcher.start()
        yield
    finally:
        finished.set()
        for watcher in filter(threading.Thread.is_alive, watchers):
            watcher.join()


def connect_to_postgres() -> psycopg.Connection:
    """A connection outside the pool, or an error that says why there is none."""
    try:
        return urls.connect(urls.primary_parameters(settings.DATABASE_URL))
    except psycopg.OperationalError as error:
        raise SetupError(f"Cannot reach Postgres (see DATABASE_URL): {error}") from None


def connect_to_redis() -> redis.Redis:
    try:
        return redis.Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2)
    except ValueError:
        raise SetupError("REDIS_URL must look like redis://HOST:6379/0.") from None


def check_redis() -> None:
    """Refuse a Redis that is too old or lacks rights. One that is away or full earns a warning."""
    try:
        with connect_to_redis() as client:
            _check_redis_version(client)
            missing = missing_rights(client)
    except redis.AuthenticationError as error:
        logger.warning("Redis refused the login in REDIS_URL, so games must wait: %s", error)
    except redis.ResponseError as error:
        logger.warning("Redis refuses writes (see REDIS_URL), so games must wait: %s", error)
    except redis.RedisError as error:
        logger.warning("Cannot reach Redis (see REDIS_URL), so games must wait: %s", error)
    else:
        if missing:
            raise SetupError(
                "The user in REDIS_URL lacks rights that Piles needs, on the keys and channels "
                "piles:*. Redis refused:\n    " + "\n    ".join(missing)
            )


def _check_redis_version(client: redis.Redis) -> None:
    try:
        version = str(client.info("server")["redis_version"])
    except NoPermissionError:
        logger.warning(
            "The user in REDIS_URL may not run INFO, so its version is unchecked. Piles needs %s.",
            REDIS.requirement,
        )
        return
    if tuple(map(int, version.split("."))) < REDIS.oldest:
        raise SetupError(f"REDIS_URL names Redis {version}, but Piles needs {REDIS.requirement}.")


def disconnect() -> None:
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]


def migrate() -> None:
    """Bring the tables up to date. The lock stops two commands applying one migration twice."""
    with connect_to_postgres() as lock:
        lock.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            _check_rights(lock)
            call_command("migrate", interactive=False, verbosity=0)
        tables_ready.send(None)
    connection.close()


def _check_rights(postgres: psycopg.Connection) -> None:
    """Since Postgres 15, being let into a database gives no right to make tables in it."""
    may_create = "SELECT WHERE has_schema_privilege(current_schema(), 'CREATE')"
    if not postgres.execute(may_create).rowcount:
        user, database = postgres.info.user, postgres.info.dbname
        raise SetupError(
            f"The database user {user} may not make tables (see DATABASE_URL). Have an "
            f'administrator run:\n    ALTER DATABASE "{database}" OWNER TO "{user}";'
        )
