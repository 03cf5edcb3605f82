"""The folder that holds what an installation makes for itself."""

import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from piles_backend.environment import variable
from piles_backend.errors import SetupError


def default_data_folder() -> Path:
    if os.geteuid() == 0 and sys.platform == "linux":
        return Path("/var/lib/piles")  # Postgres will not run as root, nor can it enter /root.
    return platformdirs.user_data_path("piles")


def open_data_folder() -> Path:
    """Return the data folder, making it if it is new."""
    folder = Path(variable("PILES_DATA_DIR") or default_data_folder()).expanduser().resolve()
    advice = "Set PILES_DATA_DIR to a folder that you can write to."
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(
            f"Cannot make the data folder {folder}: {error.strerror}. {advice}"
        ) from None
    # Root could open another user's database, but would leave files that its owner cannot.
    with suppress(FileNotFoundError, PermissionError):
        if (folder / "run").stat().st_uid != os.geteuid():
            raise _belongs_to_another(folder)
    if not os.access(folder, os.W_OK | os.X_OK):
        raise SetupError(f"Cannot write to the data folder {folder}. {advice}")
    return folder


def remembered(file: Path, choose: Callable[[], object]) -> str:
    """Return the value kept in a private file, choosing it on first use.

    Linking a finished file into place lets commands that start together agree on one value.
    """
    if not file.exists():
        with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
            print(choose(), file=draft, flush=True)
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, file)
    try:
        return file.read_text().strip()
    except PermissionError:
        raise _belongs_to_another(file.parent) from None


def _belongs_to_another(folder: Path) -> SetupError:
    return SetupError(
        f"The data folder {folder} belongs to another user. "
        "Run as that user, or set PILES_DATA_DIR to a folder of your own."
    )
