"""A live process's WebSocket protocol: checks the opening handshake, then hands over to picows.

It runs the application with a `PicowsWire` as the extension. Of ASGI's own messages it knows only
those that open and close a socket.
"""

import asyncio
import logging
import re
import socket
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import unquote

import httptools
from picows import WSAutoPingStrategy, WSCloseCode
from picows.picows import WSProtocol  # type: ignore[attr-defined]
from uvicorn.config import Config
from uvicorn.protocols.utils import get_local_addr, get_remote_addr
from uvicorn.server import ServerState

from piles_backend.server.sockets import PicowsWire
from piles_backend.server.wire import EXTENSION, MAX_FRAME_BYTES, MAX_UNSENT_BYTES

logger = logging.getLogger(__name__)

# picows would log each connection, and each client's protocol error.
_picows_logger = logging.getLogger("picows")
_picows_logger.setLevel(logging.CRITICAL)

KERNEL_BUFFER_BYTES = 64 * 1024
"""Left alone, Linux would keep megabytes more for each client that has stopped reading."""
KEY = re.compile(rb"[A-Za-z0-9+/]{22}==")
"""Sixteen bytes in base64."""
PLAIN_REQUEST = (
    b"GET / HTTP/1.1\r\nHost: piles\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %b\r\n\r\n"
)
"""picows gets this in place of the client's request. It would refuse valid ones: those over 16 KiB,
and those with a list in `Connection`, which Firefox sent before version 140."""


class WebSocketProtocol(asyncio.Protocol):
    def __init__(self, config: Config, server_state: ServerState) -> None:
        self._app = config.loaded_app
        self._server = server_state
        self._inbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._accepted = False

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self._wire = PicowsWire(transport, on_closed=partial(self.connection_lost, None))
        self._server.connections.add(self)  # type: ignore[arg-type]
        transport.pause_reading()
        transport.set_write_buffer_limits(MAX_UNSENT_BYTES)
        raw = transport.get_extra_info("socket")
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES)

    def data_received(self, data: bytes) -> None:
        """Gets the request as uvicorn has parsed and rewritten it, with names in lower case."""
        line, *lines = data.removesuffix(b"\r\n\r\n").split(b"\r\n")
        headers = [each.partition(b": ")[::2] for each in lines]

        def only(wanted: bytes) -> bytes:
            values = [value for name, value in headers if name == wanted]
            return values[0] if len(values) == 1 else b""

        self._key = only(b"sec-websocket-key")
        if only(b"sec-websocket-version") != b"13":
            return self._refuse(426, "Sec-WebSocket-Version must be 13.")
        if not KEY.fullmatch(self._key):
            return self._refuse(400, "Sec-WebSocket-Key must be 16 bytes in base64.")
        if not only(b"host"):
            return self._refuse(400, "The request must have one Host header.")
        try:
            url = httptools.parse_url(line.split()[1])
        except httptools.HttpParserInvalidURLError:
            return self._refuse(400, "The request's address is not a URL.")
        return self._start(url.path or b"/", url.query or b"", headers)

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.discard(self)
        self._inbox.put_nowait({"type": "websocket.disconnect", "code": 1006})

    def shutdown(self) -> None:
        self._close(WSCloseCode.SERVICE_RESTART)

    def _start(self, path: bytes, query: bytes, headers: list[Any]) -> None:
        scope = {
            "type": "websocket",
            "asgi": {"version": "3.0"},
            "scheme": "ws",
            "server": get_local_addr(self._transport),
            "client": get_remote_addr(self._transport),
            "root_path": "",
            "path": unquote(path),
            "query_string": query,
            "headers": headers,
            "extensions": {EXTENSION: self._wire},
        }
        self._inbox.put_nowait({"type": "websocket.connect"})
        task = asyncio.create_task(self._run(scope))
        self._server.tasks.add(task)
        task.add_done_callback(self._server.tasks.discard)

    async def _run(self, scope: dict[str, Any]) -> None:
        try:
            await self._app(scope, self._inbox.get, self._send)
        except ConnectionError:
            pass
        except Exception:
            logger.exception("A socket failed")
        finally:
            self._close(WSCloseCode.INTERNAL_ERROR)

    async def _send(self, message: dict[str, Any]) -> None:
        match message["type"]:
            case "websocket.accept":
                self._accept()
            case "websocket.close":
                self._close(WSCloseCode.OK)
            case other:
                raise ValueError(f"This server takes no {other}: use the {EXTENSION} extension")

    def _close(self, code: WSCloseCode) -> None:
        if self._accepted:
            self._wire.close(code)
        else:
            self._refuse(403 if code is WSCloseCode.OK else 503)

    def _refuse(self, status: int, reason: str = "") -> None:
        if self._transport.is_closing():
            return
        lines = [
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}",
            "content-type: text/plain",
            f"content-length: {len(reason)}",
            "connection: close",
        ]
        if status == HTTPStatus.UPGRADE_REQUIRED:
            lines += ["connection: upgrade", "upgrade: websocket", "sec-websocket-version: 13"]
        self._transport.write("\r\n".join([*lines, "", reason]).encode())
        self._transport.close()

    def _accept(self) -> None:
        if self._transport.is_closing():
            raise ConnectionError
        request = PLAIN_REQUEST % self._key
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
            read_buffer_init_size=MAX_FRAME_BYTES,
        )
        protocol.connection_made(self._transport)
        protocol.get_buffer(-1)[: len(request)] = request
        protocol.buffer_updated(len(request))
        if self._transport.is_closing():
            raise ConnectionError
        self._transport.set_protocol(protocol)
        self._accepted = True
