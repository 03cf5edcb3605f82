"""Starts the web and live processes, starts again any that dies, and stops them."""

import logging
import multiprocessing
import multiprocessing.forkserver
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Sequence
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from django.conf import settings

from piles_backend.server.errors import SetupError
from piles_backend.server.serving import handover, workers
from piles_backend.server.serving.listener import listen

logger = logging.getLogger(__name__)

STOP_SECONDS = 15

Job = Callable[[Connection], None]
"""What a process runs. It sends on the connection once it is serving."""

_context = multiprocessing.get_context("forkserver")


def preload() -> None:
    """Begins loading the application, once, in the process that the others are forked from."""
    os.environ["PYTHONPATH"] = os.pathsep.join(sys.path)  # Python 3.11 does not pass it on in time.
    _context.set_forkserver_preload([workers.APPLICATIONS, settings.ROOT_URLCONF, workers.__name__])
    multiprocessing.forkserver.ensure_running()


def supervise(
    listener: socket.socket, count: int, access_log: bool, on_ready: Callable[[], None]
) -> None:
    """Serves with that many processes of each kind, until SIGTERM or Ctrl-C."""
    inboxes, readers = zip(*(handover.make_inbox() for _ in range(count)), strict=True)
    live: list[Job] = [partial(workers.serve_live, reader, inboxes) for reader in readers]
    web: list[Job] = [partial(workers.serve_web, listener, access_log, inboxes) for _ in readers]
    running: dict[Job, BaseProcess] = {}
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    try:
        _start(live, running)
        listen(listener)
        _start(web, running)
        on_ready()
        while not stopping.is_set():
            for job, process in list(running.items()):
                if not process.is_alive() and not stopping.wait(0.2):
                    logger.error("A worker ended (%s), and is started again", process.exitcode)
                    _start([job], running)
            wait([process.sentinel for process in running.values()], timeout=0.1)
    except SetupError:
        if not stopping.is_set():
            raise
    finally:
        listener.close()
        for jobs in web, live:  # A request that is finishing may still need a live process.
            _stop([running[job] for job in jobs if job in running])


def _start(jobs: Sequence[Job], running: dict[Job, BaseProcess]) -> None:
    try:
        pipes = []
        for job in jobs:
            ready, theirs = _context.Pipe(duplex=False)
            with theirs:
                process = _context.Process(target=job, args=[theirs])
                process.start()
            running[job] = process
            pipes.append(ready)
        started = all(ready.recv() for ready in pipes)
    except (EOFError, OSError):
        started = False
    if not started:
        raise SetupError("A worker could not start. The log above says why.")


def _stop(processes: Sequence[BaseProcess]) -> None:
    for process in processes:
        process.terminate()
    for process in processes:
        process.join(STOP_SECONDS)
        process.kill()
