"""Passing sockets and calls to the live process that their key hashes to.

Each live process has an inbox: a datagram socket, on which every message comes with a file
descriptor. That is a client's connection, or the socket on which a caller waits for its answer.
An inbox belongs to the supervisor, so what is sent while its process restarts is not lost.
"""

import asyncio
import logging
import os
import pickle
import re
import socket
import zlib
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import ExitStack, suppress
from typing import Any

logger = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 128 * 1024
BUFFER_BYTES = 1024 * 1024
TIMEOUT_SECONDS = 10
CONNECTION, CALL = b"S", b"C"
ID = re.compile(rb"[0-9a-f-]{36}")

Call = Callable[[], Coroutine[Any, Any, Any]]
"""It is pickled, as are its result and any exception."""

_inboxes: list[socket.socket] = []


def make_inbox() -> tuple[socket.socket, socket.socket]:
    """The end to send to, and the end that the live process reads."""
    sending, reading = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
    sending.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, BUFFER_BYTES)
    reading.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BUFFER_BYTES)
    return sending, reading


def use(inboxes: Sequence[socket.socket]) -> None:
    """Tells this process where the live processes are."""
    _inboxes[:] = inboxes
    for inbox in inboxes:
        inbox.settimeout(TIMEOUT_SECONDS)


def live_processes() -> int:
    """0 under another ASGI server, where one process does everything."""
    return len(_inboxes)


def process_for(key: str) -> int:
    return zlib.crc32(key.encode()) % max(len(_inboxes), 1)


def call_all(calls: Sequence[tuple[int, Call]]) -> list[Any]:
    """Runs each in the numbered process, all at once. Gives their results or their exceptions.

    It blocks, so it is for threads. Raises `OSError` if a process does not answer.
    """
    with ExitStack() as stack:
        waiting = []
        for process, call in calls:
            ours, theirs = socket.socketpair()
            stack.enter_context(ours).settimeout(TIMEOUT_SECONDS)
            with theirs:
                socket.send_fds(_inboxes[process], [CALL + pickle.dumps(call)], [theirs.fileno()])
            waiting.append(stack.enter_context(ours.makefile("rb")))
        try:
            return [pickle.load(answer) for answer in waiting]
        except (EOFError, pickle.UnpicklingError):
            raise ConnectionError("a live process ended before it answered") from None


class PassOn(asyncio.Protocol):
    """A web process's WebSocket protocol class. It hashes the id in the request's path."""

    def __init__(self, **_: Any) -> None:
        pass

    def connection_made(self, transport: Any) -> None:
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        descriptor = os.dup(self._transport.get_extra_info("socket").fileno())
        self._transport.close()  # The connection lives on in the copy.
        asyncio.get_running_loop().run_in_executor(None, _pass_on, data, descriptor)


def _pass_on(request: bytes, descriptor: int) -> None:
    found = ID.search(request.partition(b"\r\n")[0])
    inbox = _inboxes[process_for(found[0].decode() if found else "")]
    try:
        socket.send_fds(inbox, [CONNECTION + request], [descriptor])
    except OSError as error:
        logger.warning("A live process did not take a socket: %s", error)
    finally:
        os.close(descriptor)


class Inbox:
    """A live process's end."""

    def __init__(
        self, reading: socket.socket, take: Callable[[socket.socket, bytes], Awaitable[None]]
    ) -> None:
        self._socket, self._take = reading, take
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()
        reading.setblocking(False)
        self._loop.add_reader(reading, self._read)

    def close(self) -> None:
        self._loop.remove_reader(self._socket)

    def _read(self) -> None:
        """One message for each turn of the loop, so that a burst of them does not stop play."""
        with suppress(BlockingIOError):
            message, descriptors, _, _ = socket.recv_fds(self._socket, MAX_MESSAGE_BYTES, 1)
            for descriptor in descriptors:  # None arrives when this process has too many files.
                task = self._loop.create_task(self._handle(message, descriptor))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)

    async def _handle(self, message: bytes, descriptor: int) -> None:
        peer = socket.socket(fileno=descriptor)
        peer.setblocking(False)
        try:
            if message.startswith(CONNECTION):
                return await self._take(peer, message[1:])
            [answer] = await asyncio.gather(pickle.loads(message[1:])(), return_exceptions=True)
            await self._loop.sock_sendall(peer, pickle.dumps(answer))
        except OSError:
            pass  # The other end has gone.
        except Exception:
            logger.exception("A message to a live process failed")
        return peer.close()
