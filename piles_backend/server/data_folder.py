"""The folder that holds what an installation makes for itself."""

import os
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from piles_backend.server.environment import require_utf8, variable
from piles_backend.server.errors import SetupError

ADVICE = "Set PILES_DATA_DIR to a folder that you can write to."


def default_data_folder() -> Path:
    if os.geteuid() == 0 and sys.platform == "linux":
        return Path("/var/lib/piles")  # Postgres will not run as root, nor can it enter /root.
    return platformdirs.user_data_path("piles")


def data_folder_path() -> Path:
    """Where the data folder is, or will be. This changes nothing on disk."""
    named = variable("PILES_DATA_DIR") or default_data_folder()
    try:
        folder = Path(named).expanduser().resolve()
    except (RuntimeError, OSError) as error:  # An unknown ~user, or a loop of symbolic links.
        reason = str(error).rstrip(".")
        raise SetupError(f"Cannot find the data folder {named}: {reason}. {ADVICE}") from None
    require_utf8(str(folder), "The path of the data folder (see PILES_DATA_DIR)")
    return folder


def missing_folders(folder: Path) -> list[Path]:
    """The folder and its parents, as far as they have yet to be made, outermost first."""
    # Path.exists would raise on a place that this user cannot reach.
    return [each for each in (*reversed(folder.parents), folder) if not os.path.exists(each)]  # noqa: PTH110


def prepare_data_folder(folder: Path) -> None:
    """Make the folder if it is new, and check that this user can work in it."""
    try:
        for new in missing_folders(folder):
            new.mkdir(exist_ok=True)
            if os.geteuid() == 0:  # Postgres's user must be able to enter, whatever the umask.
                new.chmod(new.stat().st_mode | 0o011)
        folder.mkdir(exist_ok=True)  # Fails if it is a file.
    except OSError as error:
        raise SetupError(
            f"Cannot make the data folder {folder}: {error.strerror}. {ADVICE}"
        ) from None
    # Root could open another user's database, but would leave files that its owner cannot.
    with suppress(FileNotFoundError, PermissionError):
        if (folder / "run").stat().st_uid != os.geteuid():
            raise _belongs_to_another(folder)
    if not os.access(folder, os.W_OK | os.X_OK):
        raise SetupError(f"Cannot write to the data folder {folder}. {ADVICE}")


def read_value(file: Path) -> str | None:
    """The value that `save_value` put in a file of the data folder, or None if it has not."""
    try:
        value = file.read_text().strip()
    except PermissionError:
        raise _belongs_to_another(file.parent) from None
    except (IsADirectoryError, UnicodeDecodeError):
        value = ""
    except OSError:  # If the folder itself is at fault, `prepare_data_folder` says how.
        return None
    if not value:
        raise damaged_file(file)
    return value


def save_value(file: Path, value: str, *, overwrite: bool = False) -> None:
    """Write a private file in one step. Of commands that start together, the first one wins."""
    prepare_data_folder(file.parent)
    with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        draft = Path(scratch, file.name)
        draft.touch(mode=0o600)
        with draft.open("w") as output:
            print(value, file=output, flush=True)
            os.fsync(output.fileno())
        with suppress(FileExistsError):
            (os.replace if overwrite else os.link)(draft, file)


def secret_key(file: Path) -> str:
    """The key in the file, which is generated on first use."""
    if not read_value(file):
        save_value(file, secrets.token_urlsafe(50))
    return file.read_text().strip()


def damaged_file(file: Path) -> SetupError:
    return SetupError(f"{file} is damaged. Put back a copy of it, or remove it to get a new one.")


def _belongs_to_another(folder: Path) -> SetupError:
    return SetupError(
        f"The data folder {folder} belongs to another user. "
        "Run as that user, or set PILES_DATA_DIR to a folder of your own."
    )
