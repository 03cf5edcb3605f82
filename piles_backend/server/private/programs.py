"""Finds the programs of Postgres and Redis, which many systems keep off the PATH."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from piles_backend.server.data_folder import default_data_folder
from piles_backend.server.private.account import Account

SYSTEM_FOLDERS = (
    "usr/lib/postgresql/*/bin",  # Debian and Ubuntu
    "usr/pgsql-*/bin",  # Red Hat
    "usr/libexec/postgresql*",  # Alpine
    "opt/homebrew/opt/*/bin",
    "usr/local/opt/*/bin",  # Homebrew on Intel
    "home/linuxbrew/.linuxbrew/opt/*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


@dataclass(frozen=True)
class Software:
    name: str
    program: str
    oldest: tuple[int, ...]
    companions: tuple[str, ...] = ()  # Programs that must stand in the same folder.

    @property
    def requirement(self) -> str:
        return f"{self.name} {'.'.join(map(str, self.oldest))} or later"


POSTGRES = Software("Postgres", "postgres", (14,), ("initdb",))
POSTGRES_CLIENT = Software("pg_dump", "pg_dump", (14,), ("pg_restore", "psql"))
REDIS = Software("Redis", "redis-server", (6, 2))


@dataclass(frozen=True, order=True)
class Program:
    version: tuple[int, ...]
    path: Path

    @property
    def major(self) -> int:
        return self.version[0]


def find(software: Software, data_folder: Path) -> list[Program]:
    """Every copy that runs and is new enough, oldest first."""
    account = Account.for_postgres() if software is POSTGRES else Account.current()
    copies: dict[Path, Program] = {}
    for folder in _folders(data_folder):
        path = folder / software.program
        # An unreadable folder, a broken program and one that the account cannot run are no use.
        with suppress(OSError, subprocess.CalledProcessError):
            beside = (folder / name for name in software.companions)
            if path.is_file() and path.resolve() not in copies and all(map(Path.is_file, beside)):
                copies[path.resolve()] = Program(_version(path, account), path)
    return sorted(copy for copy in copies.values() if copy.version >= software.oldest)


def programs_folder(data_folder: Path) -> Path:
    """Where conda-forge's builds are put: the data folder, if Postgres's user can enter it."""
    is_open = Account.for_postgres().can_enter(data_folder)
    return (data_folder if is_open else default_data_folder()) / "programs"


def _folders(data_folder: Path) -> Iterator[Path]:
    for folder in (data_folder, default_data_folder()):
        with suppress(PermissionError):
            yield from folder.glob("programs/*/bin")
    for pattern in SYSTEM_FOLDERS:
        with suppress(PermissionError):
            yield from Path("/").glob(pattern)
    yield from (Path(folder).absolute() for folder in os.get_exec_path())


def _version(path: Path, account: Account) -> tuple[int, ...]:
    printed = subprocess.check_output(
        [path, "--version"], stderr=subprocess.DEVNULL, cwd="/", **account.process_options
    )
    number = re.search(rb"\d+(\.\d+)*", printed)
    return tuple(map(int, number[0].split(b"."))) if number else ()
