"""The Channels consumer of `/ws/games/ID/`: it checks each frame and hands it to the pump."""

import asyncio
from time import monotonic
from typing import Any

from ..log.records import DamagedLog
from ..protocol import frames
from ..rules import fairness
from ..rules.actions import AnyAction
from ..rules.commands import MeasureLatency, Play
from ..rules.decide import awaits
from ..rules.refusals import Refused
from ..rules.state import State
from . import accounts
from .base_consumer import PING_SECONDS, BaseConsumer
from .identity import Credentials, is_invited_to
from .latency import Hold, RoundTripMeter
from .room import Room
from .worker import Replaced

FIRST_PINGS_SECONDS = 0.2
MAX_UNANSWERED = 500
"""Past this, the socket is not read until its table has caught up."""


class TableConsumer(BaseConsumer):
    __slots__ = ("_hold", "_last_id", "_meter", "_room")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._room: Room | None = None
        self._hold = Hold(self._submit)
        self._last_id = 0
        await super().__call__(scope, receive, send)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        while self._hold.held:  # Held actions must be logged before the disconnection.
            await asyncio.sleep(0.02)
        await super().websocket_disconnect(message)

    async def connect(self) -> None:
        try:
            await super().connect()
        except Refused as refusal:
            self._listener.dismiss(refusal.code)
        except Replaced:
            self._listener.dismiss("replaced")
        except DamagedLog:
            self._listener.dismiss("game_damaged")

    async def _enter(self, player: str | None, credentials: Credentials) -> None:
        self._meter = RoundTripMeter(self._address)
        game = str(self.scope["url_route"]["kwargs"]["game"])
        state = (await self._worker.pump.rooms.open(game)).head.state
        guest = player if state.origin and state.origin.kind == "party" else None
        if guest and not state.seat_of(guest):
            await accounts.check_invitation(self._listener, game, guest)
        await _refuse_if_removed(game, state, guest)
        script = credentials.token is not None
        self._room = await self._worker.admit(self._listener, game, player, script=script)
        await _refuse_if_removed(game, self._room.head.state, guest)  # It may have come meanwhile.
        if self._listener.seat is not None:
            self._last_id = self._room.head.state.seat(self._listener.seat).last_id
            self._bucket = self._room.buckets.setdefault(player, self._bucket)
        self._wire.start_reading(self._on_message, self._on_pong_frame)
        self._ping_in(FIRST_PINGS_SECONDS)

    def _leave(self) -> None:
        self._worker.close_socket(self._listener, self._room)
        del self._hold  # It refers back to this consumer.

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


async def _refuse_if_removed(game: str, state: State, guest: str | None) -> None:
    """A removed member's seat has been left, so those who are playing cost no query."""
    seat = state.seat_of(guest)
    if guest and seat and seat.left and not await is_invited_to(game, guest):
        raise Refused("removed_from_party")
