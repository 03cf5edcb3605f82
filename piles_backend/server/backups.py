"""A backup is a zip file: `pg_dump`'s archive, and the secret key if Piles generated it.

The key comes too because sessions are signed with it, and a session is all that a guest has.
"""

import lzma
import os
import re
import shutil
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from piles_backend.server.data_folder import save_value
from piles_backend.server.environment import variable
from piles_backend.server.errors import SetupError
from piles_backend.server.private.programs import POSTGRES_CLIENT, Program, find
from piles_backend.server.services import connect_to_postgres, running_services

DUMP = "database.dump"
KEY = "secret_key"
ONLY_CONTENTS = ("--no-owner", "--no-privileges")  # Roles belong to a server, not to a database.
OTHER_SECRETS = ("sslpassword", "oauth_client_secret", "scram_client_key", "scram_server_key")
SET_STATEMENT = re.compile(rb"SET (\w+) = ")

NEWEST_TESTED_CLIENT = 18
"""Postgres does not promise that a newer pg_dump's work loads into an older server. Up to this
version, all that stands in the way is the settings that `_copy_script` leaves out."""

# What a damaged zip file raises. One wrong bit can make an entry seem encrypted or compressed.
ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    KeyError,
    RuntimeError,
    ValueError,
)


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
        _dump_to(dump)
        draft.touch(mode=0o600)
        with draft.open("wb") as output:
            with zipfile.ZipFile(output, "w") as archive:
                archive.write(dump, DUMP)
                if not variable("SECRET_KEY"):
                    archive.writestr(KEY, str(settings.SECRET_KEY))
            output.flush()
            os.fsync(output.fileno())
        draft.replace(file)


def restore(file: Path) -> None:
    """Fill an empty database from a backup: all of it, or on any failure none."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as scratch:
        key = _unpack(file, dump := Path(scratch, DUMP))
        if not (key or variable("SECRET_KEY")):
            raise SetupError(
                f"{file} has no secret key: it is damaged, or was made with SECRET_KEY set. "
                "Nothing has been changed. Set SECRET_KEY to the old server's key and try again. "
                "Any other key signs everyone out, and a guest cannot sign in again."
            )
        with running_services():
            if _has_tables():
                raise SetupError(
                    "The database is not empty, and a restore overwrites nothing. Set "
                    "PILES_DATA_DIR to an empty folder, or DATABASE_URL to an empty database."
                )
            _load(dump)
            with connect_to_postgres() as postgres:
                postgres.execute("ANALYZE")  # A dump holds no statistics for the planner.
    if not variable("SECRET_KEY"):
        save_value(settings.SECRET_KEY_FILE, key, overwrite=True)


def _unpack(file: Path, dump: Path) -> str:
    """Copy the dump out, which checks its checksum, and return the key if there is one."""
    try:
        with _explaining("read", file), zipfile.ZipFile(file) as archive:
            with archive.open(DUMP) as member, dump.open("wb") as output:
                shutil.copyfileobj(member, output)
            return archive.read(KEY).decode().strip() if KEY in archive.namelist() else ""
    except ZIP_ERRORS:
        raise SetupError(f"{file} is damaged, or was not made by `piles backup`.") from None


@contextmanager
def _explaining(verb: str, file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"Cannot {verb} {file}: {error.strerror or error}.") from None


def _has_tables() -> bool:
    with connect_to_postgres() as postgres:
        return bool(postgres.execute("SELECT FROM pg_stat_user_tables LIMIT 1").rowcount)


def _dump_to(dump: Path) -> None:
    with connect_to_postgres() as postgres:
        major = postgres.info.server_version // 10_000
    usable = range(major, max(major, NEWEST_TESTED_CLIENT) + 1)  # An older one refuses the server.
    client = next((each for each in _clients() if each.major in usable), None)
    if not client:
        raise _not_installed("pg_dump", major)
    with _connected(client, "pg_dump", "--format=custom", f"--file={dump}", *ONLY_CONTENTS):
        pass


def _load(dump: Path) -> None:
    """Pipe the dump's SQL into psql. If the script breaks off, its COMMIT is never reached."""
    client = _reader_of(dump)
    with connect_to_postgres() as postgres:
        known = {name.encode() for (name,) in postgres.execute("SELECT name FROM pg_settings")}
    to_script = "--file=-", "--single-transaction", *ONLY_CONTENTS, str(dump)
    strictly = "--no-psqlrc", "--set=ON_ERROR_STOP=1", f"--output={os.devnull}", "--quiet"
    with _connected(client, "psql", *strictly, stdin=subprocess.PIPE) as psql:
        assert psql.stdin
        with (
            suppress(BrokenPipeError),  # psql has stopped, and will say why.
            psql.stdin,
            # Innermost, so that a broken dump is blamed, and not the half row that psql then reads.
            _running(client, "pg_restore", *to_script, stdout=subprocess.PIPE) as script,
        ):
            assert script.stdout
            _copy_script(script.stdout, psql.stdin, known)


def _copy_script(script: IO[bytes], psql: IO[bytes], known_settings: set[bytes]) -> None:
    """A script begins by resetting its own version's settings, which an older server may lack."""
    for line in script:
        setting = SET_STATEMENT.match(line)
        if not setting or setting[1] in known_settings:
            psql.write(line)
        if line.startswith(b"-- Name: "):  # The first object: from here on, copy every line.
            break
    shutil.copyfileobj(script, psql)


def _clients() -> list[Program]:
    return find(POSTGRES_CLIENT, settings.DATA_DIR)


def _reader_of(dump: Path) -> Program:
    """The oldest client that knows the dump's format, which changes between versions."""
    problem = _not_installed("pg_restore", NEWEST_TESTED_CLIENT)
    for client in _clients():
        try:
            with _running(client, "pg_restore", "--list", str(dump), stdout=subprocess.DEVNULL):
                return client
        except SetupError as error:
            problem = SetupError(
                f"{error}Restoring needs a pg_restore as new as the pg_dump that made the backup."
            )
    raise problem


def _not_installed(name: str, major: int) -> SetupError:
    return SetupError(
        f"{name} {major} is not installed. It is in apt's postgresql-client-{major}, "
        f"Homebrew's postgresql@{major} and conda-forge's postgresql."
    )


@contextmanager
def _connected(
    client: Program, name: str, *flags: str, **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """As `_running`, for a program that connects to the database.

    Any user of the machine can read a command line. So the password goes in a variable, and the
    secrets that libpq has no variable for go in a private service file.
    """
    url = {key: str(value) for key, value in conninfo_to_dict(settings.DATABASE_URL).items()}
    env = os.environ | ({"PGPASSWORD": url.pop("password")} if "password" in url else {})
    with tempfile.NamedTemporaryFile("w") as service_file:
        if secrets := [f"{key}={url.pop(key)}" for key in OTHER_SECRETS if key in url]:
            if "service" in url:
                raise SetupError("DATABASE_URL names a service. Move its secrets to that file.")
            print("[piles]", *secrets, sep="\n", file=service_file, flush=True)
            env |= {"PGSERVICEFILE": service_file.name, "PGSERVICE": "piles"}
        connect = "--no-password", "-d", make_conninfo(**url)
        with _running(client, name, *connect, *flags, env=env, **options) as process:
            yield process


@contextmanager
def _running(
    client: Program, name: str, *flags: str, **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """Run one of the client's programs beside the block, then wait for it to succeed."""
    command = [str(client.path.with_name(name)), *flags]
    with tempfile.TemporaryFile() as errors:
        with subprocess.Popen(command, stderr=errors, **options) as process:
            try:
                yield process
                process.wait()
            finally:
                process.kill()  # It is still running only after an error or a signal.
        if process.returncode:
            errors.seek(0)
            raise SetupError(f"{name} failed:\n{errors.read().decode(errors='replace')}")
