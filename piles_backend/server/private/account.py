"""The user that Postgres runs as: the current one, except that it refuses to be root."""

import os
import pwd
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def current(cls) -> Self:
        return cls(os.geteuid(), os.getegid())

    @classmethod
    def for_postgres(cls) -> Self:
        if os.geteuid() != 0:
            return cls.current()
        try:
            user = pwd.getpwnam("postgres")
        except KeyError:
            user = pwd.getpwnam("nobody")
        return cls(user.pw_uid, user.pw_gid)

    @property
    def process_options(self) -> dict[str, Any]:
        """What makes `subprocess` run a program as this user."""
        if self.uid == os.geteuid():
            return {}
        return {"user": self.uid, "group": self.gid, "extra_groups": []}

    def can_enter(self, folder: Path) -> bool:
        if not self.process_options:
            return True
        return (
            subprocess.run(
                ["/bin/sh", "-c", 'test -x "$0"', folder], **self.process_options
            ).returncode
            == 0
        )
