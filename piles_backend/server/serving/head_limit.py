"""uvicorn's HTTP protocol, with a bound on a request's head, which it would read for ever."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 32 * 1024
HEAD_SECONDS = 30
MAX_REST_BYTES = 4 * 1024 * 1024
"""A body has a far lower limit of its own, but more headers may trail it."""

_TOO_LARGE = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\n"
    b"content-length: 0\r\nconnection: close\r\n\r\n"
)


class HttpProtocol(HttpToolsProtocol):
    _in_head = True
    _room = MAX_HEAD_BYTES
    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._start_deadline()

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_deadline()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._in_head:
            self._start_deadline()
        allowed, rest = data[: self._room], data[self._room :]
        self._room -= len(allowed)
        super().data_received(allowed)
        if self.transport.is_closing() or self.transport.get_protocol() is not self:
            return
        if self._room == 0:
            self.transport.write(_TOO_LARGE)
            self.transport.close()
        elif rest:
            self.data_received(rest)

    def on_headers_complete(self) -> None:
        self._in_head, self._room = False, MAX_REST_BYTES
        self._end_deadline()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._in_head, self._room = True, MAX_HEAD_BYTES
        super().on_message_complete()

    def _should_upgrade(self) -> bool:
        """RFC 6455, section 4.2.1. uvicorn misses repeated headers, and a list in `Upgrade`."""
        return (
            self.parser.get_method() == b"GET"
            and self.parser.get_http_version() == "1.1"
            and b"upgrade" in self._tokens(b"connection")
            and b"websocket" in self._tokens(b"upgrade")
        )

    def _tokens(self, header: bytes) -> list[bytes]:
        values = b",".join(value for name, value in self.headers if name == header)
        return [token.strip() for token in values.lower().split(b",")]

    def _start_deadline(self) -> None:
        self._deadline = self._deadline or self.loop.call_later(HEAD_SECONDS, self.transport.close)

    def _end_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
