"""Runs the application under uvicorn, in this process or in several."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from typing import Any

import uvicorn
from django.conf import settings
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from piles_backend.server.errors import SetupError
from piles_backend.server.serving.lifespan import Lifespan
from piles_backend.server.serving.listener import BACKLOG, listen

logger = logging.getLogger(__name__)

GC_THRESHOLDS = 25_000, 2, 200
"""The first threshold is above the number of objects that one round allocates, so play alone starts
no garbage collection. A full collection stops every table for 50 ms for each thousand sockets, so
the last threshold makes those rare. A closed socket must therefore leave no reference cycle."""


def run_workers(
    listener: socket.socket, count: int, access_log: bool, on_listening: Callable[[], None]
) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    config = uvicorn.Config(
        f"{__name__}:load_application",
        factory=True,
        workers=count,
        loop="uvloop",
        http="piles_backend.server.serving.head_limit:HttpProtocol",
        ws="piles_backend.server.serving.handshake:WebSocketProtocol",
        lifespan="on",
        backlog=BACKLOG,
        log_config=None,
        access_log=access_log,
        server_header=False,
        proxy_headers=bool(settings.NETWORK.trusted_proxies),
        forwarded_allow_ips=list(settings.NETWORK.trusted_proxies),
        timeout_keep_alive=75,  # Longer than a proxy's, so that it never reuses a closing one.
        timeout_graceful_shutdown=5,
        timeout_worker_healthcheck=30,
    )
    if count == 1:
        config.load()
    listen(listener)
    if count == 1:
        server = uvicorn.Server(config)
        # uvicorn raises the signal again once it has stopped, but that was a normal end.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        on_listening()
        server.run([listener])
        return

    on_hang_up = signal.getsignal(signal.SIGHUP)
    supervisor = Multiprocess(config, [listener])
    signal.signal(signal.SIGHUP, on_hang_up)  # uvicorn would outlive its closed terminal.
    on_listening()
    supervisor.run()
    if any(worker.exitcode == STARTUP_FAILURE for worker in supervisor.processes):
        raise SetupError("A worker could not start. The log above says why.")


def load_application() -> Any:
    """Build one worker's application."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    try:
        asgi = import_module("piles_backend.asgi")
        import_module(settings.ROOT_URLCONF)  # Now, and not in the middle of a game.
    except Exception:
        logger.exception("Cannot load the application.")
        sys.exit(STARTUP_FAILURE)  # On any other status, the worker is started again for ever.
    gc.freeze()  # Spares every later collection a walk through the loaded code.
    gc.set_threshold(*GC_THRESHOLDS)
    return Lifespan(asgi.site, asgi.background_work)  # The command has started the databases.


def _end_with(parent: multiprocessing.process.BaseProcess) -> None:
    """A worker left behind by `kill -9` would keep the port from the next server."""
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
