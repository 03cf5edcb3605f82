"""File locks. The kernel frees them when their holder dies, so `kill -9` leaves none behind."""

import fcntl
from pathlib import Path
from typing import Self


class FileLock:
    """An open lock file. Closing it, or leaving its `with` block, lets go."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("a")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def fileno(self) -> int:
        return self._file.fileno()

    def take(self) -> Self:
        """Wait to be the only holder."""
        fcntl.flock(self, fcntl.LOCK_EX)
        return self

    def share(self) -> Self:
        """Wait to be one holder among many."""
        fcntl.flock(self, fcntl.LOCK_SH)
        return self

    def try_take(self) -> bool:
        """Become the only holder, unless there is another."""
        try:
            fcntl.flock(self, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True
