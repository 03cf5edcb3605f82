"""Files that appear whole or not at all."""

import os
import secrets
from pathlib import Path
from typing import Self


class Draft:
    """A hidden file beside its target, which is deleted unless it is kept or published."""

    def __init__(self, target: Path) -> None:
        self.target = target
        self.path = target.with_name(f".piles-{secrets.token_hex(4)}.partial")
        self._kept = False

    def __enter__(self) -> Self:
        self.file = self.path.open("xb")
        return self

    def __exit__(self, *_: object) -> None:
        if not self._kept:
            self.path.unlink(missing_ok=True)
        self.file.close()

    def sync(self) -> None:
        """Puts what has been written on the disk."""
        self.file.flush()
        os.fsync(self.file.fileno())

    def keep(self) -> None:
        self._kept = True

    def publish(self) -> None:
        publish(self.path, self.target)


def publish(draft: Path, target: Path) -> None:
    draft.replace(target)
    folder = os.open(target.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
