"""The private Postgres: durable, and reached through a socket in a closed folder."""

import logging
import os
import signal
import socket
import subprocess
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from psycopg import pq

from piles_backend.server.data_folder import damaged_file, missing_folders, read_value, save_value
from piles_backend.server.errors import SetupError
from piles_backend.server.private.account import Account
from piles_backend.server.private.cluster import DATABASE, OWNER, create_cluster, program_for, tune
from piles_backend.server.private.locks import FileLock
from piles_backend.server.private.server import PrivateServer

logger = logging.getLogger(__name__)


def durability_settings() -> dict[str, str]:
    """On macOS, a plain fsync leaves a commit in the drive's cache, where a power cut loses it."""
    return {"wal_sync_method": "fsync_writethrough"} if sys.platform == "darwin" else {}


class PrivatePostgres(PrivateServer):
    name = "Postgres"
    stop_signal = signal.SIGINT  # Postgres's "fast" shutdown: roll back, checkpoint and exit.

    @property
    def url(self) -> str:
        host = quote(str(self.socket_folder), safe="")
        return f"postgresql://{OWNER}@{host}:{self.port}/{DATABASE}"

    @cached_property
    def port(self) -> int:
        """Part of the socket's name, and a TCP port too once `admit_over_tcp` has been called."""
        saved = read_value(self._port_file)
        if saved is None:  # Until the first launch saves it, every command works out the same one.
            return 20_000 + zlib.crc32(os.fsencode(self.data_folder)) % 10_000
        if not (saved.isdecimal() and 0 < int(saved) <= 65535):
            raise damaged_file(self._port_file)
        return int(saved)

    @property
    def _port_file(self) -> Path:
        return self.data_folder / "postgres_port"

    @property
    def cluster(self) -> Path:
        return self.home / "data"

    def admit_over_tcp(self, role: str) -> int:
        """From now on, let `role` sign in on 127.0.0.1 with its password. Return the port.

        No other role can use TCP. The first call restarts the server, so connections drop.
        """
        roles = self._tcp_roles()
        if role not in roles:
            self._tcp_roles_file.write_text("\n".join([*roles, role]) + "\n")
            self.restart()
        return self.port

    @property
    def _tcp_roles_file(self) -> Path:
        return self.data_folder / "postgres_tcp_roles"

    def _tcp_roles(self) -> list[str]:
        file = self._tcp_roles_file
        return file.read_text().splitlines() if file.exists() else []

    def _home_can_hold_socket(self) -> bool:
        is_list = "," in str(self.home)  # libpq would take it for several hosts.
        return super()._home_can_hold_socket() and not is_list and self._home_is_reachable

    @cached_property
    def _home_is_reachable(self) -> bool:
        missing = missing_folders(self.data_folder)  # These will be made open to Postgres's user.
        return Account.for_postgres().can_enter(missing[0].parent if missing else self.data_folder)

    def _launch(self, alive: FileLock) -> None:
        program = program_for(self.cluster, self.data_folder)
        account = Account.for_postgres()  # Installing may have made the user "postgres".
        self._make_folders(account.uid)
        save_value(self._port_file, str(self.port))
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        with self._path_to_home() as (home, descriptors):
            options = {
                **account.process_options,
                "pass_fds": [alive.fileno(), *descriptors],
                "env": {**inherited, "LC_ALL": "C"},
            }
            if not self.cluster.exists():
                create_cluster(self.cluster, home, program.path, partial(self._set_up, **options))
            tune(self.cluster)
            self._hand_over(account)
            self._forget_dead_server()
            self._write_access_rules()
            sockets = str(self.socket_folder).replace('"', '""')
            settings = {
                "port": self.port,
                "listen_addresses": "127.0.0.1"
                if self._tcp_roles() and self._port_is_free()
                else "",
                "unix_socket_directories": f'"{sockets}"',
                "unix_socket_permissions": "0700",
                **durability_settings(),
            }
            flags = [f"--{name}={value}" for name, value in settings.items()]
            self._spawn([program.path, "-D", home / "data", *flags], **options)

    @contextmanager
    def _path_to_home(self) -> Iterator[tuple[Path, list[int]]]:
        """Give a path to the server's home that its user can follow, and the files it needs open.

        Root's data folder may lie inside a folder closed to that user. Linux lets a process reach
        an open folder by its descriptor, so nothing else has to be opened up.
        """
        if self._home_is_reachable:
            yield self.home, []
            return
        if sys.platform != "linux":
            raise SetupError(
                f"Postgres cannot run as root, and no other user can enter {self.data_folder}. "
                "Run Piles as an ordinary user."
            )
        descriptor = os.open(self.home, os.O_RDONLY)
        try:
            yield Path(f"/proc/self/fd/{descriptor}"), [descriptor]
        finally:
            os.close(descriptor)

    def _set_up(self, command: list[str | Path], **options: Any) -> None:
        with self.log_file.open("ab") as log:
            if subprocess.run(command, cwd="/", stdout=log, stderr=log, **options).returncode:
                raise self._failure("could not be set up")

    def _port_is_free(self) -> bool:
        try:
            socket.create_server(("127.0.0.1", self.port)).close()
        except OSError:
            logger.warning("Port %d is in use, so Postgres takes no TCP connections.", self.port)
            return False
        return True

    def _hand_over(self, account: Account) -> None:
        """Give the files to the account, in case they were copied here or made by another."""
        if self.cluster.stat().st_uid != account.uid:
            for path in [*self.cluster.rglob("*"), self.cluster]:
                os.chown(path, account.uid, account.gid, follow_symlinks=False)
        self.cluster.chmod(0o700)

    def _forget_dead_server(self) -> None:
        """Remove the lock files of our own dead server: its id may now be another process's."""
        socket_lock = self.socket_folder / f".s.PGSQL.{self.port}.lock"
        for file in (self.cluster / "postmaster.pid", socket_lock):
            with suppress(FileNotFoundError):
                if file.read_text().startswith(f"{self.pid}\n"):
                    file.unlink()

    def _write_access_rules(self) -> None:
        # The socket's folder admits its owner alone.
        rules = [f"local all {OWNER} trust", "local all all scram-sha-256"]
        rules += [f'host all "{role}" 127.0.0.1/32 scram-sha-256' for role in self._tcp_roles()]
        (self.cluster / "pg_hba.conf").write_text("\n".join(rules) + "\n")

    def _answers(self) -> bool:
        return pq.PGconn.ping(f"{self.url}?connect_timeout=2".encode()) == pq.Ping.OK
