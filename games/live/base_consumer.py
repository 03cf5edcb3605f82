"""What every socket shares: who is on it, its limits, and frames by plain calls on a `Wire`."""

import asyncio
from collections.abc import Callable
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils.crypto import salted_hmac

from piles_backend.server import limits
from piles_backend.server.wire import AsgiWire, Wire, wire_of

from ..log.store import Unavailable
from ..protocol import frames
from . import accounts, running
from .identity import Credentials, Denied, credentials_of, identify_arrival

PING_SECONDS = 5.0


class BaseConsumer(AsyncWebsocketConsumer):
    __slots__ = (
        *("_worker", "_wire", "_listener", "_bucket"),
        *("_address", "_network", "_accepted", "_next_ping"),
    )
    channel_layer_alias = None

    async def _enter(self, player: str | None, credentials: Credentials) -> None:
        """Called once the socket has been accepted, and is within its limits."""
        raise NotImplementedError

    def _leave(self) -> None:
        """Called whether or not it entered. It must close the worker's socket."""
        raise NotImplementedError

    def _ping(self) -> None:
        raise NotImplementedError

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._worker = running.worker()
        self._wire = wire_of(scope, send)
        self._address: str = scope["client"][0] if scope.get("client") else ""
        self._network = salted_hmac("address", limits.network_of(self._address)).hexdigest()
        self._listener = SocketListener(self._worker.open_socket(self._network), self._wire)
        self._bucket = limits.TokenBucket()
        self._accepted = False
        self._next_ping: asyncio.TimerHandle | None = None
        try:
            await super().__call__(scope, receive, send)
        finally:  # Channels skips disconnect() after an exception.
            if self._next_ping:
                self._next_ping.cancel()
            accounts.unwatch(self._listener)
            self._leave()
            if isinstance(self._wire, AsgiWire):
                self._wire.detach()

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Skips Channels' `close_old_connections`, which waits for the one shared thread."""
        await getattr(self, get_handler_name(message))(message)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        raise StopConsumer

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        assert isinstance(self._wire, AsgiWire)  # The extension's frames do not come this way.
        await self._wire.feed(text_data.encode() if text_data else bytes_data or b"")

    async def connect(self) -> None:
        try:
            await self._admit()
        except Denied:
            await self.close()
        except Unavailable:
            await self._accept_once()  # A browser cannot read the status of a refused handshake.
            self._wire.send(b"[%b]" % frames.waiting(True))
            self._listener.dismiss("reconnect")

    async def _admit(self) -> None:
        credentials = credentials_of(self.scope)
        if self._worker.is_down:
            raise Unavailable
        player = await identify_arrival(credentials, self._address)
        allowed = await limits.allow_socket(player, self._address)
        await self._accept_once()
        if not allowed:
            return self._listener.dismiss("too_fast")
        if settings.RATE_LIMITS and self._worker.sockets_from(self._network) > limits.SOCKETS:
            return self._listener.dismiss("too_many_sockets")
        if player:
            accounts.watch(self._listener, player, credentials)
        return await self._enter(player, credentials)

    async def _accept_once(self) -> None:
        if not self._accepted:
            self._accepted = True
            await self.accept()

    def _ping_in(self, seconds: float) -> None:
        if self._next_ping:
            self._next_ping.cancel()
        self._next_ping = self._worker.loop.call_later(seconds, self._ping)


class SocketListener:
    """The `Listener` through which a table's audience, or a party's, writes to one socket."""

    __slots__ = ("_wire", "is_invited", "player", "seat", "send", "socket")

    def __init__(self, socket: str, wire: Wire) -> None:
        self.socket = socket
        self.seat: int | None = None
        self.player: str | None = None
        self.is_invited = False
        self._wire = wire
        self.send: Callable[[bytes], None] = wire.send

    def dismiss(self, code: str, message: str = "") -> None:
        self._wire.send(b"[%b]" % frames.error(code, message))
        self._wire.close()
