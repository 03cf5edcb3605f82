"""A backup is a zip file: `pg_dump`'s archive, and the secret key if Piles generated it.

The key comes too because sessions are signed with it, and a session is all that a guest has.
"""

import os
import shutil
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from piles_backend.environment import variable
from piles_backend.errors import SetupError
from piles_backend.private.programs import POSTGRES_CLIENT, find
from piles_backend.services import connect_to_postgres, running_services

DUMP = "database.dump"
KEY = "secret_key"
ONLY_CONTENTS = ("--no-owner", "--no-privileges")  # Roles belong to a server, not to a database.


def back_up(file: Path) -> None:
    """Write one consistent moment of the database to a new file. Games may carry on meanwhile."""
    with _explaining("write", file):
        if file.exists():
            raise SetupError(f"{file} already exists. Choose another name.")
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (
        _explaining("write", file),
        tempfile.TemporaryDirectory(dir=file.parent, prefix=".piles-backup-") as scratch,
        running_services(),
    ):
        if not _has_tables():
            raise SetupError("The database is empty. Is PILES_DATA_DIR or DATABASE_URL right?")
        dump, draft = Path(scratch, DUMP), Path(scratch, "draft")
        _run_client("pg_dump", "--format=custom", f"--file={dump}", *ONLY_CONTENTS)
        draft.touch(mode=0o600)
        with draft.open("wb") as output:
            with zipfile.ZipFile(output, "w") as archive:
                archive.write(dump, DUMP)
                if not variable("SECRET_KEY"):
                    archive.writestr(KEY, settings.SECRET_KEY)
            output.flush()
            os.fsync(output.fileno())
        draft.replace(file)


def restore(file: Path) -> None:
    """Fill an empty database from a backup: all of it, or on any failure none."""
    with tempfile.TemporaryFile(dir=settings.DATA_DIR) as dump:
        key = _unpack(file, dump)
        with running_services():
            if _has_tables():
                raise SetupError(
                    "The database is not empty, and a restore overwrites nothing. Set "
                    "PILES_DATA_DIR to an empty folder, or DATABASE_URL to an empty database."
                )
            _run_client("pg_restore", "--single-transaction", *ONLY_CONTENTS, stdin=dump)
            with connect_to_postgres() as postgres:
                postgres.execute("ANALYZE")  # A dump holds no statistics for the planner.
    if key and not variable("SECRET_KEY"):
        settings.SECRET_KEY_FILE.write_bytes(key)


def _unpack(file: Path, dump: IO[bytes]) -> bytes | None:
    """Copy the dump out, which checks its checksum, and return the key."""
    try:
        with _explaining("read", file), zipfile.ZipFile(file) as archive:
            with archive.open(DUMP) as member:
                shutil.copyfileobj(member, dump)
            dump.seek(0)
            return archive.read(KEY) if KEY in archive.namelist() else None
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError):
        raise SetupError(f"{file} is damaged, or was not made by `piles backup`.") from None


@contextmanager
def _explaining(verb: str, file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"Cannot {verb} {file}: {error.strerror}.") from None


def _has_tables() -> bool:
    with connect_to_postgres() as postgres:
        return bool(postgres.execute("SELECT FROM pg_stat_user_tables LIMIT 1").rowcount)


def _run_client(name: str, *flags: str, stdin: IO[bytes] | None = None) -> None:
    with connect_to_postgres() as postgres:
        major = postgres.info.server_version // 10_000
    # The nearest version: an older client refuses the server, and a newer may use new settings.
    clients = [copy for copy in find(POSTGRES_CLIENT, settings.DATA_DIR) if copy.major >= major]
    if not clients:
        raise SetupError(
            f"{name} {major} is not installed. It is in apt's postgresql-client-{major}, "
            f"Homebrew's postgresql@{major} and conda-forge's postgresql."
        )
    options = {key: str(value) for key, value in conninfo_to_dict(settings.DATABASE_URL).items()}
    # Any user of the machine can read a command line.
    password = {"PGPASSWORD": options.pop("password")} if "password" in options else {}
    done = subprocess.run(
        [clients[0].path.with_name(name), "--no-password", "-d", make_conninfo(**options), *flags],
        env=os.environ | password,
        stdin=stdin,
        stderr=subprocess.PIPE,
    )
    if done.returncode:
        raise SetupError(f"{name} failed:\n{done.stderr.decode(errors='replace')}")
