"""WebSockets for uvicorn, on picows.

A socket opens and closes by ASGI messages. In between, its frames are plain calls on the `Wire` in
`scope["extensions"]["piles.wire"]`, which spares a task switch for each.
"""

import asyncio
import logging
import socket
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from time import monotonic
from typing import Any
from urllib.parse import unquote

from picows import WSAutoPingStrategy, WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport
from picows.picows import WSProtocol  # type: ignore[attr-defined]
from uvicorn.config import Config
from uvicorn.protocols.utils import get_local_addr, get_remote_addr
from uvicorn.server import ServerState

logger = logging.getLogger(__name__)

# picows would log each connection, and each client's protocol error.
_picows_logger = logging.getLogger("picows")
_picows_logger.setLevel(logging.CRITICAL)

MAX_FRAME_BYTES = 4096
MAX_UNSENT_BYTES = 512 * 1024
KERNEL_BUFFER_BYTES = 64 * 1024
"""Left alone, Linux would keep megabytes more for each client that has stopped reading."""
MAX_ODD_FRAMES = 500
"""Pings, pongs and fragments between two calls of `check_alive`."""
QUIET_SECONDS = 9
DEAD_SECONDS = 29
CLOSING_SECONDS = 2

TEXT = WSMsgType.TEXT


class Wire(WSListener):
    """Reads nothing until `start_reading`, and cuts off a client that has stopped reading."""

    __slots__ = (
        *("_transport", "_socket", "_loop", "_receive", "_closing", "_paused", "_fragments"),
        *("_odd_frames", "_heard_at", "on_closed"),
    )

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._socket: WSTransport | None = None
        self._loop = asyncio.get_running_loop()
        self._receive: Callable[[bytes], object] = _ignore
        self._closing = False
        self._paused = False
        self._fragments = b""
        self._odd_frames = 0
        self._heard_at = monotonic()
        self.on_closed: Callable[[], None] = lambda: None

    def send(self, frame: bytes) -> None:
        """Sends a text frame, once the socket has been accepted."""
        if self._socket is not None:
            self._socket.send(TEXT, frame)

    def refuse(self, status: int) -> None:
        """Answers the handshake with an HTTP error."""
        if not self._transport.is_closing():
            line = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}"
            self._transport.write(
                f"{line}\r\ncontent-length: 0\r\nconnection: close\r\n\r\n".encode()
            )
            self._transport.close()

    def start_reading(self, receive: Callable[[bytes], object]) -> None:
        if not self._closing:
            self._receive = receive
        self._resume()

    def pause_until(self, ready: Callable[[], bool]) -> None:
        def check() -> None:
            if ready() or self._closing:
                self._resume()
            else:
                self._loop.call_later(0.01, check)

        if not self._paused and not self._transport.is_closing():
            self._paused = True
            self._transport.pause_reading()
            check()

    def check_alive(self) -> None:
        """Call it every few seconds."""
        self._odd_frames = 0
        silence = 0 if self._paused else monotonic() - self._heard_at
        if silence > DEAD_SECONDS:
            self._transport.abort()
        elif silence > QUIET_SECONDS and self._socket:
            self._socket.send_ping()

    def close(self, code: WSCloseCode = WSCloseCode.OK) -> None:
        """Waits a moment for the client's goodbye: a reset could cost it our last message."""
        if self._socket is None:
            return self.refuse(403 if code is WSCloseCode.OK else 503)
        if not self._closing:
            self._closing, self._receive = True, _ignore
            self._socket.send_close(code)
            self._resume()
            self._loop.call_later(CLOSING_SECONDS, self._transport.abort)
        return None

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._socket = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        self._heard_at = monotonic()
        if frame.payload_size > MAX_FRAME_BYTES:
            # picows has refused it, yet goes on reading for a moment and would hand it over.
            self.close(WSCloseCode.MESSAGE_TOO_BIG)
        if frame.msg_type is TEXT and frame.fin and not self._closing:
            self._deliver(frame.get_payload_as_bytes())
            return
        self._odd_frames += 1
        if frame.msg_type is WSMsgType.CLOSE:
            self.close()
            self._transport.close()
        elif self._odd_frames > MAX_ODD_FRAMES:
            self.close(WSCloseCode.POLICY_VIOLATION)
            self._transport.pause_reading()
        elif frame.msg_type is WSMsgType.PING:
            transport.send_pong(frame.get_payload_as_bytes())
        elif frame.msg_type is not WSMsgType.PONG and not self._closing:
            self._add_fragment(frame)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._closing, self._receive = True, _ignore
        self.on_closed()
        del self.on_closed  # It refers back to this wire.

    def pause_writing(self) -> None:
        self._loop.call_soon(self._transport.abort)

    def resume_writing(self) -> None:
        pass

    def _add_fragment(self, frame: WSFrame) -> None:
        self._fragments += frame.get_payload_as_bytes()
        if len(self._fragments) > MAX_FRAME_BYTES:
            self._fragments = b""
            self.close(WSCloseCode.MESSAGE_TOO_BIG)
        elif frame.fin:
            whole, self._fragments = self._fragments, b""
            self._deliver(whole)

    def _deliver(self, message: bytes) -> None:
        try:
            self._receive(message)
        except Exception:
            logger.exception("A frame could not be handled")
            self.close(WSCloseCode.INTERNAL_ERROR)

    def _resume(self) -> None:
        self._paused, self._heard_at = False, monotonic()
        if not self._transport.is_closing():
            self._transport.resume_reading()


class WebSocketProtocol(asyncio.Protocol):
    """Gets the upgrade request from uvicorn, and hands the socket to picows once it is accepted."""

    def __init__(
        self, config: Config, server_state: ServerState, app_state: dict[str, Any]
    ) -> None:
        self._app = config.loaded_app
        self._server = server_state
        self._inbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue()

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self._wire = Wire(transport)
        self._wire.on_closed = partial(self.connection_lost, None)
        self._server.connections.add(self)  # type: ignore[arg-type]
        transport.pause_reading()
        transport.set_write_buffer_limits(MAX_UNSENT_BYTES)
        raw = transport.get_extra_info("socket")
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES)

    def data_received(self, data: bytes) -> None:
        """The request, as uvicorn has parsed and rewritten it."""
        self._request = data
        line, *headers = data.removesuffix(b"\r\n\r\n").split(b"\r\n")
        path, _, query = line.split()[1].partition(b"?")
        scope = {
            "type": "websocket",
            "asgi": {"version": "3.0"},
            "scheme": "ws",
            "server": get_local_addr(self._transport),
            "client": get_remote_addr(self._transport) or ("", 0),
            "root_path": "",
            "path": unquote(path),
            "query_string": query,
            "headers": [header.partition(b": ")[::2] for header in headers],
            "extensions": {"piles.wire": self._wire},
        }
        self._inbox.put_nowait({"type": "websocket.connect"})
        task = asyncio.create_task(self._run(scope))
        self._server.tasks.add(task)
        task.add_done_callback(self._server.tasks.discard)

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.discard(self)
        self._inbox.put_nowait({"type": "websocket.disconnect", "code": 1006})

    def shutdown(self) -> None:
        self._wire.close(WSCloseCode.SERVICE_RESTART)

    async def _run(self, scope: dict[str, Any]) -> None:
        try:
            await self._app(scope, self._inbox.get, self._send)
        except ConnectionError:
            pass
        except Exception:
            logger.exception("A socket failed")
        finally:
            self._wire.close(WSCloseCode.INTERNAL_ERROR)

    async def _send(self, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.accept":
            self._accept()
        else:
            self._wire.close()

    def _accept(self) -> None:
        if self._transport.is_closing():
            raise ConnectionError
        protocol = WSProtocol(
            host_port=None,
            ws_path=None,
            is_client_side=False,
            ws_listener_factory=lambda request: self._wire,
            logger=_picows_logger,
            disconnect_on_exception=True,
            websocket_handshake_timeout=None,
            enable_auto_ping=False,
            auto_ping_idle_timeout=0,
            auto_ping_reply_timeout=0,
            auto_ping_strategy=WSAutoPingStrategy.PING_WHEN_IDLE,
            enable_auto_pong=False,
            max_frame_size=MAX_FRAME_BYTES,
            extra_headers=None,
            read_buffer_init_size=len(self._request) + MAX_FRAME_BYTES,
        )
        protocol.connection_made(self._transport)
        protocol.get_buffer(-1)[: len(self._request)] = self._request
        protocol.buffer_updated(len(self._request))
        if protocol.listener is None or self._transport.is_closing():
            raise ConnectionError  # picows found the handshake wrong, and has said so.
        self._transport.set_protocol(protocol)


def _ignore(frame: bytes) -> None:
    pass
