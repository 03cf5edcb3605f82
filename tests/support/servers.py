"""Runs the real `piles` command, and real servers, for tests."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx

PILES = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, timeout=60):
    """Return the condition's first true result."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {timeout} s: {condition}"
        time.sleep(0.02)
    return result


def environment(**changes):
    """This process's variables, with changes. None removes one."""
    merged = os.environ | changes
    return {name: str(value) for name, value in merged.items() if value is not None}


def run_piles(*arguments, input=None, command=PILES, **env):
    return subprocess.run(
        [*command, *map(str, arguments)],
        env=environment(**env),
        input=input or "",
        capture_output=True,
        text=True,
        timeout=300,
    )


class Server:
    """A `piles serve` process, which keeps its port and variables when started again."""

    def __init__(self, *flags, port=None, command=PILES, **env):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}"
        self.process = None
        self._command = [*command, "serve", "--port", str(self.port), *map(str, flags)]
        self._env = environment(**env)
        self._log = Path(tempfile.mkdtemp(dir=os.environ["PILES_DATA_DIR"])) / "serve.log"

    @property
    def output(self):
        """All that the server has printed or logged."""
        return self._log.read_text()

    def start(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self._command,
                env=self._env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        wait_until(self.is_healthy, timeout=120)
        return self

    def pids(self, generation=None):
        """Of the command and the processes under it, but not its Postgres or Redis.

        The web and live processes are generation 2: they come from the fork server.
        """
        listed = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,pgid="], text=True)
        rows = (map(int, line.split()) for line in listed.splitlines())
        parents = {pid: parent for pid, parent, group in rows if group == self.process.pid}
        if generation is None:
            return list(parents)
        found = [self.process.pid]
        for _ in range(generation):
            found = [pid for pid, parent in parents.items() if parent in found]
        return found

    def is_healthy(self):
        assert self.process.poll() is None, f"the server has ended:\n{self.output}"
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success
        return False

    def stop(self):
        """Send SIGTERM, and return the exit status."""
        self.process.terminate()
        try:
            return self.process.wait(timeout=60)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def kill(self):
        """`kill -9` the server and its workers."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class OtherServer(Server):
    """The ASGI application under stock `uvicorn` or `daphne`."""

    def __init__(self, program, **env):
        super().__init__(DJANGO_SETTINGS_MODULE=None, **env)
        application = "piles_backend.asgi:application"
        self._command = [sys.executable, "-m", program, "--port", str(self.port), application]
