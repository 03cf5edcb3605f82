"""Two servers on a Postgres and a Redis of their own, each reached through a relay."""

import os
import signal
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import psycopg
import redis
from django.db import connection
from django.test import override_settings

from piles_backend.server.private.postgres import PrivatePostgres
from piles_backend.server.private.redis import PrivateRedis
from piles_backend.server.services import disconnect, migrate
from tests.faults.relay import Relay
from tests.support.servers import Server, wait_until


class Cluster:
    def __init__(self, crowd, folder):
        self.crowd = crowd
        self.postgres, self.redis = PrivatePostgres(folder), PrivateRedis(folder)
        postgres_socket = self.postgres.socket_folder / f".s.PGSQL.{self.postgres.port}"
        self.to_postgres = [Relay(crowd, postgres_socket) for _ in range(2)]
        self.to_redis = [Relay(crowd, self.redis.socket_folder / "redis.sock") for _ in range(2)]
        owner = self.postgres.url.partition("@")[0]
        self.servers = [
            Server(
                DATABASE_URL=f"{owner}@127.0.0.1:{to_postgres.port}/piles",
                REDIS_URL=f"redis://127.0.0.1:{to_redis.port}/0",
                PILES_RATE_LIMITS="on",
            )
            for to_postgres, to_redis in zip(self.to_postgres, self.to_redis, strict=True)
        ]

    @property
    def relays(self):
        return self.to_postgres + self.to_redis

    def start_servers(self):
        """Those that are not running."""
        stopped = [
            each for each in self.servers if not each.process or each.process.poll() is not None
        ]
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, stopped))

    def kill_servers(self):
        for server in self.servers:
            if server.process and server.process.poll() is None:
                server.kill()

    def kill_redis(self):
        os.kill(self.redis.pid, signal.SIGKILL)
        wait_until(lambda: not self.redis.is_running())

    def kill_postgres(self):
        """`kill -9` every one of its processes."""
        disconnect()
        with psycopg.connect(self.postgres.url) as database:
            children = database.execute("SELECT pid FROM pg_stat_activity").fetchall()
            for (pid,) in [(self.postgres.pid,), *children]:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            database.close()
        wait_until(lambda: not self.postgres.is_running())

    def tell_redis(self, *command):
        with redis.Redis.from_url(self.redis.url) as client:
            return client.execute_command(*command)

    def mend(self):
        self.postgres.revive()
        self.redis.revive()
        self.tell_redis("CONFIG", "SET", "maxmemory", 0)
        for relay in self.relays:
            relay.restore()
        self.start_servers()


@contextmanager
def running_cluster(crowd):
    """Meanwhile, this process's Django uses the cluster's database."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="piles-faults-")))
        cluster = Cluster(crowd, folder)
        for relay in cluster.relays:
            stack.callback(relay.close)
        postgres = cluster.postgres
        stack.enter_context(postgres.in_use())
        stack.enter_context(cluster.redis.in_use())
        disconnect()
        where = {"HOST": str(postgres.socket_folder), "PORT": postgres.port, "NAME": "piles"}
        stack.enter_context(patch.dict(connection.settings_dict, where))
        stack.enter_context(override_settings(DATABASE_URL=postgres.url))
        stack.callback(disconnect)
        stack.callback(cluster.kill_servers)
        migrate()
        cluster.start_servers()
        yield cluster
