"""The sockets that one worker holds at one table, and what each of them is told."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from ..log.records import Step
from ..protocol import messages
from ..protocol.frames import encode
from ..protocol.messages import tell_quickly
from ..protocol.naming import Roster
from ..rules import events as e
from ..rules.state import State

DEPARTURES = e.PlayerLeft, e.SeatRemoved

Outboxes = dict[int | None, list[bytes]]
"""Encoded messages for each seat, and under None for the spectators."""


class Listener(Protocol):
    socket: str
    seat: int | None
    player: str | None
    is_invited: bool
    send: Callable[[bytes], None]

    def dismiss(self, code: str) -> None:
        """Sends that error and closes."""


class Audience:
    __slots__ = ("players", "roster", "spectators")

    def __init__(self) -> None:
        self.players: dict[int, Listener] = {}
        self.spectators: set[Listener] = set()
        self.roster = Roster()

    def __iter__(self) -> Iterator[Listener]:
        return iter([*self.players.values(), *self.spectators])

    def __bool__(self) -> bool:
        return bool(self.players or self.spectators)

    def add(self, listener: Listener, state: State, now: int) -> None:
        """Subscribes and sends the snapshot in one step, so that no event can fall between."""
        if listener.seat is None:
            self.spectators.add(listener)
        else:
            self._dismiss(listener.seat, "replaced")
            self.players[listener.seat] = listener
        self.send_snapshot(listener, state, now)

    def send_snapshot(self, listener: Listener, state: State, now: int) -> None:
        snapshot = messages.snapshot(
            state, listener.seat, self.roster, listener.player, listener.is_invited
        )
        listener.send(encode([{**snapshot, "now": now}]))

    def remove(self, listener: Listener) -> None:
        self.spectators.discard(listener)
        if listener.seat is not None and self.players.get(listener.seat) is listener:
            del self.players[listener.seat]

    def tell(self, before: State, steps: Sequence[Step]) -> None:
        """Sends each listener its messages about these committed steps, as one frame if it can."""
        if len(steps) == 1 and steps[0].event.is_quick:
            return self._tell_one_move(before, steps[0])
        told: Outboxes = {seat: [] for seat in self.players}
        if self.spectators:
            told[None] = []
        for step in steps:
            if step.event.is_quick:
                own, shared = tell_quickly(before, step.state, step.event)  # type: ignore[arg-type]
                actor = step.record.seat
                for seat, outbox in told.items():
                    outbox.append(own if seat == actor else shared)
            else:
                self._note(before, step, told)
            before = step.state
        return self._flush(told)

    def _tell_one_move(self, before: State, step: Step) -> None:
        """The common round, at the least cost."""
        own, shared = tell_quickly(before, step.state, step.event)  # type: ignore[arg-type]
        frame, actor = b"[%b]" % shared, step.record.seat
        for seat, listener in self.players.items():
            listener.send(b"[%b]" % own if seat == actor else frame)
        for listener in self.spectators:
            listener.send(frame)

    def _note(self, before: State, step: Step, told: Outboxes) -> None:
        event, after = step.event, step.state
        actor = step.record.seat
        if actor is not None and actor in self.players and (code := _why_socket_ends(event)):
            if outbox := told.pop(actor):
                self.players[actor].send(_frame(outbox))
            self._dismiss(actor, code)
        for seat, outbox in told.items():
            if message := messages.tell(before, after, event, seat, self.roster):
                outbox.append(encode(message))
        if isinstance(event, DEPARTURES) and not after.seats[event.seat]:
            self._unseat(event.seat, told)

    def _unseat(self, seat: int, told: Outboxes) -> None:
        """The seat's next occupant must not be watched through this socket."""
        if seat in self.players:
            self._flush(told)
            told[None] = told.pop(seat)
            listener = self.players.pop(seat)
            listener.seat = None
            self.spectators.add(listener)

    def _flush(self, told: Outboxes) -> None:
        for seat, outbox in told.items():
            if not outbox:
                continue
            frame = _frame(outbox)
            outbox.clear()
            if seat is None:
                for listener in self.spectators:
                    listener.send(frame)
            else:
                self.players[seat].send(frame)

    def _dismiss(self, seat: int, code: str) -> None:
        if listener := self.players.pop(seat, None):
            listener.dismiss(code)


def _why_socket_ends(event: e.Event) -> str | None:
    """The error for the socket that the event's seat had until then, if it is now void."""
    match event:
        case e.PlayerConnected():
            return "replaced"
        case e.PlayerDisconnected():
            return "reconnect"
        case e.PlayerLeft(removed=True):
            return "removed_from_party"
    return None


def _frame(outbox: list[bytes]) -> bytes:
    return b"[%b]" % b",".join(outbox)
