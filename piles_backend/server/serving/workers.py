"""The two kinds of process that serve, each under uvicorn.

A *web* process takes every connection, and answers pages and the API at a lower priority. It passes
each WebSocket to a *live* process, which does nothing but play. So no page shares an interpreter
with a table, and all of a table's sockets meet in one process.
"""

import asyncio
import gc
import logging
import multiprocessing
import os
import signal
import socket
import threading
from collections.abc import Sequence
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any

import uvicorn
from django.conf import settings

from piles_backend.server.serving import handover
from piles_backend.server.serving.handshake import WebSocketProtocol
from piles_backend.server.serving.head_limit import HttpProtocol
from piles_backend.server.serving.listener import BACKLOG

logger = logging.getLogger(__name__)

APPLICATIONS = "piles_backend.asgi"
"""The module that has `web` and `live`."""

WEB_NICENESS = 5
"""On a busy core a web process gets a quarter of the time. It must get some: sockets come by it."""

GC_THRESHOLDS = 25_000, 2, 200
"""The first threshold is above the number of objects that one round allocates, so play alone starts
no garbage collection. A full collection stops every table for 50 ms for each thousand sockets, so
the last threshold makes those rare. A closed socket must therefore leave no reference cycle."""


def serve_web(
    listener: socket.socket, access_log: bool, inboxes: Sequence[socket.socket], ready: Connection
) -> None:
    os.nice(WEB_NICENESS)
    _Server(_config("web", inboxes, access_log), ready).serve_on([listener])


def serve_live(inbox: socket.socket, inboxes: Sequence[socket.socket], ready: Connection) -> None:
    config = _config("live", inboxes)
    gc.set_threshold(*GC_THRESHOLDS)
    _LiveServer(config, ready, inbox).serve_on([])


def _config(
    application: str, inboxes: Sequence[socket.socket], access_log: bool = False
) -> uvicorn.Config:
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    handover.use(inboxes)
    config = uvicorn.Config(
        getattr(import_module(APPLICATIONS), application),
        loop="uvloop",
        http=HttpProtocol,
        ws=handover.PassOn,
        lifespan="on",
        backlog=BACKLOG,
        log_config=None,
        access_log=access_log,
        server_header=False,
        proxy_headers=bool(settings.NETWORK.trusted_proxies),
        forwarded_allow_ips=list(settings.NETWORK.trusted_proxies),
        timeout_keep_alive=75,  # Longer than a proxy's, so that it never reuses a closing one.
        timeout_graceful_shutdown=5,
    )
    import_module(settings.ROOT_URLCONF)  # Now, and not in the middle of a request.
    gc.freeze()  # Spares every later collection a walk through the loaded code.
    return config


def _end_with_supervisor() -> None:
    """A process left behind by `kill -9` would keep the port from the next server."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, ready: Connection) -> None:
        super().__init__(config)
        self._ready = ready

    def serve_on(self, listeners: list[socket.socket]) -> None:
        # uvicorn raises the signal again once it has stopped, but that was a normal end.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self.handle_exit)
        self.run(listeners)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        with self._ready:
            self._ready.send(self.started)


class _LiveServer(_Server):
    def __init__(self, config: uvicorn.Config, ready: Connection, inbox: socket.socket) -> None:
        super().__init__(config, ready)
        self._reading = inbox

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._inbox = handover.Inbox(self._reading, self._take)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._inbox.close()
        await super().shutdown(sockets)

    async def _take(self, connection: socket.socket, request: bytes) -> None:
        """Carries on as uvicorn does after an upgrade."""
        transport: Any
        loop = asyncio.get_running_loop()
        transport, _ = await loop.connect_accepted_socket(asyncio.Protocol, connection)
        if not transport.is_closing():
            protocol = WebSocketProtocol(self.config, self.server_state)
            protocol.connection_made(transport)
            protocol.data_received(request)
            transport.set_protocol(protocol)
