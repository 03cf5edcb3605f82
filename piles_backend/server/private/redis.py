"""The private Redis. It keeps nothing on disk, because Postgres holds the history."""

import os
import signal
import socket
from pathlib import Path
from urllib.parse import quote

from piles_backend.server.private.installers import obtain
from piles_backend.server.private.locks import FileLock
from piles_backend.server.private.programs import REDIS
from piles_backend.server.private.server import PrivateServer


class PrivateRedis(PrivateServer):
    name = "Redis"
    stop_signal = signal.SIGTERM

    @property
    def url(self) -> str:
        return f"unix://{quote(str(self._socket))}"

    @property
    def _socket(self) -> Path:
        return self.socket_folder / "redis.sock"

    def _launch(self, alive: FileLock) -> None:
        program = obtain(REDIS, self.data_folder)
        self._make_folders(os.geteuid())
        options = {
            "port": "0",
            "unixsocket": str(self._socket),
            "unixsocketperm": "600",
            "save": "",
        }
        flags = [word for name, value in options.items() for word in (f"--{name}", value)]
        self._spawn(
            [program.path, *flags], pass_fds=[alive.fileno()], env=os.environ | {"LC_ALL": "C"}
        )

    def _answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self._socket)) == 0
