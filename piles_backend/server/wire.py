"""A WebSocket whose frames are plain function calls, which spares a task switch for each.

`piles serve` offers one as the ASGI extension `piles.wire`. Under any other server, and in tests,
`AsgiWire` gives the same calls on top of ordinary ASGI messages.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

EXTENSION = "piles.wire"
MAX_FRAME_BYTES = 4096
MAX_UNSENT_BYTES = 512 * 1024
PAUSE_POLL_SECONDS = 0.01

# daphne sends no close code but 1000 and those from 3000, so these stand for 1008 and 1009.
NOT_READING, TOO_BIG = 4008, 4009

Handler = Callable[[bytes], object]
AsgiSend = Callable[[dict[str, Any]], Awaitable[None]]


class Wire(Protocol):
    """The socket is still accepted, and its end still heard of, by ASGI messages."""

    def send(self, frame: bytes) -> None:
        """Sends a text frame. A client with `MAX_UNSENT_BYTES` unread is cut off."""

    def start_reading(self, on_message: Handler, on_pong: Handler) -> None: ...

    def pause_until(self, ready: Callable[[], bool]) -> None:
        """Reads no more from the client until `ready()`."""

    def ping(self, payload: bytes) -> None:
        """Sends a ping frame, if the server can. Its answer goes to `on_pong`."""

    def check_alive(self) -> None:
        """Call it every few seconds, so that a silent client is cut off."""

    def close(self) -> None:
        """Closes after what has been sent."""


def wire_of(scope: dict[str, Any], send: AsgiSend) -> Wire:
    return (scope.get("extensions") or {}).get(EXTENSION) or AsgiWire(send)


class AsgiWire:
    """Its owner passes each `websocket.receive` to `feed`."""

    def __init__(self, send: AsgiSend) -> None:
        self._send = send
        self._on_message: Handler | None = None
        self._ready: Callable[[], bool] | None = None
        self._unsent: deque[bytes] = deque()
        self._unsent_bytes = 0
        self._close_code: int | None = None
        self._writer: asyncio.Task[None] | None = None

    def send(self, frame: bytes) -> None:
        if self._close_code:
            return
        self._unsent.append(frame)
        self._unsent_bytes += len(frame)
        if self._unsent_bytes > MAX_UNSENT_BYTES:
            self._unsent.clear()
            self.close(NOT_READING)
        self._start_writing()

    def start_reading(self, on_message: Handler, on_pong: Handler) -> None:
        if not self._close_code:
            self._on_message = on_message

    def pause_until(self, ready: Callable[[], bool]) -> None:
        self._ready = ready

    def ping(self, payload: bytes) -> None:
        """ASGI has no message for a ping frame."""

    def check_alive(self) -> None:
        """The server's own keepalive does this."""

    def close(self, code: int = 1000) -> None:
        if not self._close_code:
            self._close_code, self._on_message = code, None
            self._start_writing()

    async def feed(self, message: bytes) -> None:
        if len(message) > MAX_FRAME_BYTES:
            self.close(TOO_BIG)
        if self._on_message:
            self._on_message(message)
        while self._ready and not self._ready() and not self._close_code:
            await asyncio.sleep(PAUSE_POLL_SECONDS)
        self._ready = None

    def detach(self) -> None:
        """Call it when the application has finished with the socket."""
        self._close_code, self._on_message = self._close_code or 1000, None
        if self._writer:
            self._writer.cancel()

    def _start_writing(self) -> None:
        self._writer = self._writer or asyncio.create_task(self._write())

    async def _write(self) -> None:
        try:
            while self._unsent:
                frame = self._unsent.popleft()
                self._unsent_bytes -= len(frame)
                await self._send({"type": "websocket.send", "text": frame.decode()})
            if self._close_code:
                await self._send({"type": "websocket.close", "code": self._close_code})
        except Exception:  # The client has gone. Each server raises something else for that.
            self._close_code, self._on_message = 1006, None
        self._writer = None
