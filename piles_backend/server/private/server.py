"""A server that commands share: the first to need it starts it, and the last stops it.

Three lock files say who is doing what:

- `gate` is held while a command starts, stops or joins the server. Without it, one command could
  join just as another, believing itself the last, stops the server.
- `users` is shared by every command that needs the server.
- `alive` is held by the server's processes, so it is free exactly when they have all exited. A
  process id would not do: another process may be given it later.
"""

import hashlib
import os
import signal
import stat
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from piles_backend.server.data_folder import prepare_data_folder
from piles_backend.server.errors import SetupError
from piles_backend.server.private.locks import FileLock

TIMEOUT_SECONDS = 120
LONGEST_SOCKET_FOLDER = 80  # A socket's whole path holds 104 bytes on macOS, and 108 on Linux.
LONGEST_LOG = 10_000_000


class PrivateServer(ABC):
    name: str
    stop_signal: signal.Signals

    def __init__(self, data_folder: Path) -> None:
        self.data_folder = data_folder
        self.home = data_folder / self.name.lower()
        self.log_file = self._run_file("log")
        self._process: subprocess.Popen[bytes] | None = None

    @property
    @abstractmethod
    def url(self) -> str:
        """Where the server is found while it runs."""

    @abstractmethod
    def _launch(self, alive: FileLock) -> None:
        """Prepare the server's folders, then `_spawn` it."""

    @abstractmethod
    def _answers(self) -> bool:
        """Whether the server takes connections."""

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Keep the server running throughout the block."""
        prepare_data_folder(self.data_folder)
        with self._lock("users") as users:
            try:
                with self._lock("gate").take():
                    users.share()
                    self._start()
                yield
            finally:
                with self._lock("gate").take(), users:
                    if users.try_take():
                        self._stop()

    def revive(self) -> bool:
        """Start the server again if it has died, and say whether it had."""
        with self._lock("gate").take():
            if self.is_running():
                return False
            self._start()
            return True

    def restart(self) -> None:
        with self._lock("gate").take():
            self._stop()
            self._start()

    def is_running(self) -> bool:
        with self._lock("alive") as alive:
            return not alive.try_take()

    @property
    def pid(self) -> int:
        """The id of the server that was started last."""
        return int(self._run_file("pid").read_text())

    @property
    def socket_folder(self) -> Path:
        if self._home_can_hold_socket():
            return self.home
        digest = hashlib.sha256(os.fsencode(self.home)).hexdigest()[:16]
        return Path(f"/tmp/piles-{os.geteuid()}-{digest}")

    def _home_can_hold_socket(self) -> bool:
        return len(os.fsencode(self.home)) <= LONGEST_SOCKET_FOLDER

    def _start(self) -> None:
        self._wait(lambda: not self.is_running() or self._answers(), "answer")
        with self._lock("alive") as alive:
            if not alive.try_take():
                return
            if self.log_file.exists() and self.log_file.stat().st_size > LONGEST_LOG:
                self.log_file.replace(self._run_file("old.log"))
            self._launch(alive)
        self._wait(lambda: not self.is_running() or self._answers(), "start")
        if not self.is_running():
            raise self._failure("did not start")

    def _spawn(self, command: list[str | Path], **options: Any) -> None:
        """Start the server in a session of its own, where Ctrl-C in a terminal cannot reach it."""
        if self._process:
            self._process.wait()
        with self.log_file.open("ab") as log:
            self._process = subprocess.Popen(
                command,
                cwd=self.home,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )
        self._run_file("pid").write_text(str(self._process.pid))

    def _stop(self) -> None:
        if self.is_running():
            with suppress(ProcessLookupError, FileNotFoundError):
                os.kill(self.pid, self.stop_signal)
            self._wait(lambda: not self.is_running(), "stop")
            self._run_file("pid").unlink(missing_ok=True)
        if self._process:
            self._process.wait()
        if self.socket_folder != self.home:
            with suppress(OSError):
                self.socket_folder.rmdir()

    def _make_folders(self, owner: int) -> None:
        """Make the server's folders, closed to everyone but their owner."""
        for folder in (self.home, self.socket_folder):
            folder.mkdir(mode=0o700, exist_ok=True)
            found = folder.lstat()
            if folder != self.home and not (
                stat.S_ISDIR(found.st_mode) and found.st_uid in (owner, os.geteuid())
            ):
                raise SetupError(f"{folder} belongs to someone else. Remove it and try again.")
            os.chown(folder, owner, -1)
            folder.chmod(0o700)

    def _wait(self, is_done: Callable[[], bool], verb: str) -> None:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not is_done():
            if time.monotonic() > deadline:
                raise self._failure(f"did not {verb} within {TIMEOUT_SECONDS} seconds")
            time.sleep(0.01)

    def _failure(self, what: str) -> SetupError:
        ending = "\n".join(self.log_file.read_text(errors="replace").splitlines()[-8:])
        return SetupError(f"The private {self.name} {what}. {self.log_file} ends:\n{ending}")

    def _lock(self, role: str) -> FileLock:
        self.log_file.parent.mkdir(mode=0o700, exist_ok=True)
        return FileLock(self._run_file(role))

    def _run_file(self, suffix: str) -> Path:
        return self.data_folder / "run" / f"{self.name.lower()}.{suffix}"
