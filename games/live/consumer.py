"""The Channels consumer of `/ws/games/ID/`: it checks each frame and hands it to the pump."""

import asyncio
from time import monotonic
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils.crypto import salted_hmac

from piles_backend.server import limits
from piles_backend.server.wire import AsgiWire, Wire, wire_of

from ..log.records import DamagedLog
from ..log.store import Unavailable
from ..protocol import frames
from ..rules import fairness
from ..rules.actions import AnyAction
from ..rules.commands import MeasureLatency, Play
from ..rules.decide import awaits
from ..rules.refusals import Refused
from . import accounts, running
from .identity import Denied, credentials_of, identify_arrival
from .latency import Hold, RoundTripMeter
from .room import Room
from .worker import Replaced

PING_SECONDS = 5.0
FIRST_PINGS_SECONDS = 0.2
MAX_UNANSWERED = 500
"""Past this, the socket is not read until its table has caught up."""


class TableConsumer(AsyncWebsocketConsumer):
    """Frames go both ways by plain calls on a `Wire`."""

    __slots__ = (
        *("_worker", "_wire", "_listener", "_room", "_meter", "_hold", "_bucket", "_last_id"),
        *("_address", "_network", "_accepted", "_next_ping"),
    )
    channel_layer_alias = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._worker = running.worker()
        self._wire = wire_of(scope, send)
        self._address: str = scope["client"][0] if scope.get("client") else ""
        self._network = salted_hmac("address", limits.network_of(self._address)).hexdigest()
        self._listener = SocketListener(self._worker.open_socket(self._network), self._wire)
        self._room: Room | None = None
        self._meter = RoundTripMeter(self._address)
        self._hold = Hold(self._submit)
        self._bucket = limits.TokenBucket()
        self._accepted = False
        self._last_id = 0
        self._next_ping: asyncio.TimerHandle | None = None
        try:
            await super().__call__(scope, receive, send)
        finally:  # Channels skips disconnect() after an exception.
            if self._next_ping:
                self._next_ping.cancel()
            accounts.unwatch(self._listener)
            self._worker.close_socket(self._listener, self._room)
            if isinstance(self._wire, AsgiWire):
                self._wire.detach()
            del self._hold  # It refers back to this consumer.

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Skips Channels' `close_old_connections`, which waits for the one shared thread."""
        await getattr(self, get_handler_name(message))(message)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        while self._hold.held:  # Held actions must be logged before the disconnection.
            await asyncio.sleep(0.02)
        raise StopConsumer

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        assert isinstance(self._wire, AsgiWire)  # The extension's frames do not come this way.
        await self._wire.feed(text_data.encode() if text_data else bytes_data or b"")

    async def connect(self) -> None:
        try:
            await self._admit()
        except Denied:
            await self.close()
        except Refused as refusal:
            self._listener.dismiss(refusal.code)
        except Replaced:
            self._listener.dismiss("replaced")
        except DamagedLog:
            self._listener.dismiss("game_damaged")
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
        game = str(self.scope["url_route"]["kwargs"]["game"])
        script = credentials.token is not None
        self._room = await self._worker.admit(self._listener, game, player, script=script)
        if self._listener.seat is not None:
            self._last_id = self._room.head.state.seat(self._listener.seat).last_id
            self._bucket = self._room.buckets.setdefault(player, self._bucket)
        self._wire.start_reading(self._on_message, self._on_pong_frame)
        return self._ping_in(FIRST_PINGS_SECONDS)

    async def _accept_once(self) -> None:
        if not self._accepted:
            self._accepted = True
            await self.accept()

    def _on_message(self, frame: bytes) -> None:
        if not self._bucket.spend():
            return self._listener.dismiss("too_fast")
        try:
            parsed = frames.parse(frame)
        except frames.Malformed as error:
            return self._error("malformed", str(error))
        if type(parsed) is frames.Pong:
            return self._pong(parsed.n)
        return self._act(parsed)  # type: ignore[arg-type]

    def _act(self, action: AnyAction) -> None:
        seat, room = self._listener.seat, self._room
        if seat is None or room is None:
            return self._error("spectator")
        if action.id <= self._last_id:
            return None
        state, hold_ms = room.head.state, 0
        if type(action) in fairness.HELD_ACTIONS:
            hold_ms = fairness.hold_ms(state, state.seat(seat))
        rtt_ms = self._meter.rtt_ms or 0
        play = Play(seat, self._listener.socket, self._last_id, action, rtt_ms, hold_ms)
        if state.result and not awaits(state, play, self._worker.now()):
            return self._error("game_over")
        self._last_id = action.id
        if hold_ms or self._hold.held:
            self._worker.pump.metrics.count_hold(hold_ms)
            self._hold.add(play)
        else:
            self._worker.pump.submit(room, play)
        if len(room.waiting) + len(self._hold.held) > MAX_UNANSWERED:
            self._wire.pause_until(lambda: not room.waiting and not self._hold.held)
        return None

    def _submit(self, command: Play | MeasureLatency) -> None:
        if self._room:
            self._worker.pump.submit(self._room, command)

    def _error(self, code: str, message: str = "") -> None:
        self._wire.send(b"[%b]" % frames.error(code, message))

    def _ping_in(self, seconds: float) -> None:
        if self._next_ping:
            self._next_ping.cancel()
        self._next_ping = self._worker.loop.call_later(seconds, self._ping)

    def _ping(self) -> None:
        self._wire.check_alive()
        timed = self._meter.ping(monotonic())
        if timed.frame:
            self._wire.ping(timed.frame)
        ping: dict[str, Any] = {"type": "ping", "n": timed.n}
        if self._meter.rtt_ms is not None:
            ping["rtt_ms"] = self._meter.rtt_ms
        if self._room and self._listener.seat is not None:
            state = self._room.head.state
            ping["hold_ms"] = fairness.hold_ms(state, state.seat(self._listener.seat))
        self._wire.send(frames.encode([ping]))
        self._ping_in(PING_SECONDS)

    def _on_pong_frame(self, payload: bytes) -> None:
        self._meter.pong_frame(payload, monotonic())

    def _pong(self, n: int) -> None:
        seat, room, meter = self._listener.seat, self._room, self._meter
        if not meter.pong(n, monotonic()) or seat is None or room is None:
            return
        if not meter.is_settled:
            self._ping_in(FIRST_PINGS_SECONDS)
        state, rtt_ms = room.head.state, meter.rtt_ms
        if rtt_ms is not None and not state.result and fairness.is_news(state.seat(seat), rtt_ms):
            self._submit(MeasureLatency(seat, self._listener.socket, rtt_ms))


class SocketListener:
    """The `Listener` through which a table's audience writes to one socket."""

    __slots__ = ("_wire", "player", "seat", "socket")

    def __init__(self, socket: str, wire: Wire) -> None:
        self.socket = socket
        self.seat: int | None = None
        self.player: str | None = None
        self._wire = wire

    def send(self, frame: bytes) -> None:
        self._wire.send(frame)

    def dismiss(self, code: str) -> None:
        self._wire.send(b"[%b]" % frames.error(code))
        self._wire.close()
