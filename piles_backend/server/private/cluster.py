"""The files of the private Postgres: making them, and finding the program that can open them."""

import shlex
import shutil
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from piles_backend.server.errors import SetupError
from piles_backend.server.private.installers import MICROMAMBA, obtain
from piles_backend.server.private.programs import POSTGRES, Program, find, programs_folder

OWNER = DATABASE = "piles"
LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"

TUNING = """
# Many small commits, each on disk before anyone hears of it. Override with ALTER SYSTEM.
fsync = on
synchronous_commit = on
jit = off
max_connections = 300
checkpoint_timeout = 15min
# initdb allows 64 segments, which at 1 MB each would bring a checkpoint every few seconds.
max_wal_size = 1GB
log_checkpoints = off
timezone = 'UTC'
# A failed statement, or the row that it failed on, may hold a token or a password.
log_min_error_statement = panic
log_error_verbosity = terse
"""


def create_cluster(
    cluster: Path, seen_from: Path, postgres: Path, run: Callable[..., None]
) -> None:
    """Build the cluster under another name, so that a half-made one is never taken for whole.

    `run` runs a program as Postgres's user, who knows the cluster's parent as `seen_from`.
    """
    draft = cluster.with_name("draft")
    shutil.rmtree(draft, ignore_errors=True)
    place = f"-D{seen_from / draft.name}"
    flags = [f"--username={OWNER}", "--auth=trust", "--encoding=UTF8", f"--locale={LOCALE}"]
    flags.append("--wal-segsize=1")  # A commit waits while a new segment is filled with zeros.
    run([postgres.with_name("initdb"), place, *flags, "--data-checksums", "--no-instructions"])
    run(
        [postgres, "--single", place, "--exit_on_error=on", "postgres"],
        input=f"CREATE DATABASE {DATABASE}\n".encode(),
    )
    draft.rename(cluster)


def tune(cluster: Path) -> None:
    """Adds the lines that its configuration lacks, which in an older release's are the new ones."""
    with (cluster / "postgresql.conf").open("r+") as configuration:
        present = configuration.read().splitlines()
        if missing := [line for line in TUNING.splitlines() if line not in present]:
            configuration.write("\n".join(["", *missing, ""]))


def program_for(cluster: Path, data_folder: Path) -> Program:
    """The newest Postgres for a new cluster. An old one opens only under its own major version."""
    if not cluster.exists():
        return obtain(POSTGRES, data_folder)
    try:
        major = int((cluster / "PG_VERSION").read_text())
    except (FileNotFoundError, ValueError):
        raise SetupError(
            f"The database in {cluster} is damaged: its PG_VERSION file cannot be read. "
            "Nothing has been changed. Restore a backup into an empty data folder."
        ) from None
    for program in reversed(find(POSTGRES, data_folder)):
        if program.major == major:
            return program
    raise SetupError(_steps_to_open(major, data_folder))


def _steps_to_open(major: int, data_folder: Path) -> str:
    pinned = replace(MICROMAMBA, packages={POSTGRES: f"postgresql={major}"})
    install = pinned.line(POSTGRES, programs_folder(data_folder) / f"postgres-{major}")
    home, aside = (shlex.quote(f"{data_folder}/postgres{end}") for end in ("", f"-{major}"))
    return f"""\
The database in {data_folder} was made by Postgres {major}, which is not installed.
Another major version cannot open it. Nothing has been changed.

To carry on with it, install Postgres {major} beside any other, with one of:
    sudo apt-get install postgresql-{major}
    brew install postgresql@{major}
    {install}

To move it to the newest installed version after that:
    piles backup piles-backup.zip
    mv {home} {aside}
    piles restore piles-backup.zip"""
