"""The sockets that one worker holds at one table, and what each of them is told."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol

from ..log.records import Step
from ..rules import events as e
from ..rules import messages
from ..rules.state import State
from .frames import encode


class Listener(Protocol):
    socket: str
    seat: int | None
    send: Callable[[bytes], object]
    """Sends one frame."""

    def dismiss(self, code: str) -> None:
        """Sends that error and closes."""


class Audience:
    __slots__ = ("names", "players", "spectators")

    def __init__(self) -> None:
        self.players: dict[int, Listener] = {}
        self.spectators: set[Listener] = set()
        self.names: dict[str, str] = {}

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
        listener.send(encode([{**messages.snapshot(state, listener.seat, self.names), "now": now}]))

    def remove(self, listener: Listener) -> None:
        self.spectators.discard(listener)
        if listener.seat is not None and self.players.get(listener.seat) is listener:
            del self.players[listener.seat]

    def tell(self, before: State, steps: Sequence[Step]) -> None:
        """Sends each listener its messages about these committed steps, as one frame if it can."""
        if len(steps) == 1 and type(steps[0].event) in messages.QUICK_MOVES:
            return self._tell_one_move(before, steps[0])
        told: dict[int | None, list[bytes]] = {seat: [] for seat in (*self.players, None)}
        for step in steps:
            event = step.event
            if isinstance(event, e.PlayerConnected | e.PlayerDisconnected):
                self._drop_old_socket(event, told)
            self._note(before, step, told)
            if isinstance(event, e.PlayerLeft | e.SeatRemoved) and not step.state.seats[event.seat]:
                self._unseat(event.seat, told)
            before = step.state
        return self._flush(told)

    def _tell_one_move(self, before: State, step: Step) -> None:
        """The common round, at the least cost."""
        private, public = messages.tell_quickly(before, step.state, step.event)  # type: ignore[arg-type]
        frame, actor = encode((public,)), step.record.seat
        for seat, listener in self.players.items():
            listener.send(encode((private,)) if seat == actor else frame)
        for listener in self.spectators:
            listener.send(frame)

    def _note(self, before: State, step: Step, told: dict[int | None, list[bytes]]) -> None:
        event, after = step.event, step.state
        if isinstance(event, e.Move) and type(event) in messages.QUICK_MOVES:
            private, public = map(encode, messages.tell_quickly(before, after, event))
            for seat, outbox in told.items():
                outbox.append(private if seat == event.seat else public)
            return
        for seat, outbox in told.items():
            if (seat is not None or self.spectators) and (
                message := messages.tell(before, after, event, seat, self.names)
            ):
                outbox.append(encode(message))

    def _drop_old_socket(
        self, event: e.PlayerConnected | e.PlayerDisconnected, told: dict[int | None, list[bytes]]
    ) -> None:
        if event.seat in self.players:
            _send([self.players[event.seat]], told.pop(event.seat))
            connected = isinstance(event, e.PlayerConnected)
            self._dismiss(event.seat, "replaced" if connected else "reconnect")

    def _unseat(self, seat: int, told: dict[int | None, list[bytes]]) -> None:
        """The seat's next occupant must not be watched through this socket."""
        if seat in self.players:
            self._flush(told)
            del told[seat]
            listener = self.players.pop(seat)
            listener.seat = None
            self.spectators.add(listener)

    def _flush(self, told: dict[int | None, list[bytes]]) -> None:
        for seat, outbox in told.items():
            _send(self.spectators if seat is None else [self.players[seat]], outbox)
            outbox.clear()

    def _dismiss(self, seat: int, code: str) -> None:
        if listener := self.players.pop(seat, None):
            listener.dismiss(code)


def _send(listeners: Iterable[Listener], outbox: list[bytes]) -> None:
    if outbox:
        frame = b"[%b]" % b",".join(outbox)
        for listener in listeners:
            listener.send(frame)
