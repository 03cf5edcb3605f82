"""The times in which a game could not be played, which must count against nobody. No I/O.

A game loses time when no worker can commit, and also when the worker that holds one of its players'
sockets is silent. That player is stranded: the others may play on, but the clocks stand still.
"""

from collections.abc import Iterable, Iterator, Mapping

from ..log.derive import worker_of
from ..rules.commands import NoteOutage
from ..rules.state import Seat, State

Interval = tuple[int, int]
"""When something began and ended, in epoch milliseconds."""

OUTAGE_MS = 2000
"""The shortest time without a heartbeat, or without a commit, that is an outage."""

# A worker that is cut off looks like one that has died, whose players may never come back.
WAIT_MS = 60_000
"""How long the clocks wait for a stranded player while somebody else is at the table."""
WAIT_UNATTENDED_MS = 600_000
"""How long they wait while nobody is."""


class Outages:
    """What one worker knows of them, as of its last heartbeat."""

    def __init__(self) -> None:
        self.last_ended = 0
        """A game with a later event has lost nothing, unless it `is_held`."""
        self._everywhere: list[Interval] = []
        self._silent_since: Mapping[str, int] = {}
        self._past_silences: list[tuple[str, Interval]] = []

    def update(self, now: int, everywhere: list[Interval], silent_since: Mapping[str, int]) -> None:
        self._past_silences = [
            (worker, (began, ended))
            for worker, (began, ended) in self._past_silences
            if ended > now - WAIT_UNATTENDED_MS
        ]
        for worker, since in self._silent_since.items():
            if silent_since.get(worker) != since:
                self.add_silence(worker, (since, now))
        self._everywhere, self._silent_since = everywhere, silent_since
        self.last_ended = max([self.last_ended, *(ended for _, ended in everywhere)])

    def add_silence(self, worker: str, interval: Interval) -> None:
        self._past_silences.append((worker, interval))
        self.last_ended = max(self.last_ended, interval[1])

    @property
    def anyone_is_silent(self) -> bool:
        return bool(self._silent_since)

    def is_silent(self, worker: str) -> bool:
        return worker in self._silent_since

    def is_held(self, state: State, now: int) -> bool:
        """Whether the game's clocks are waiting for a stranded player."""
        return not state.result and any(ended >= now for _, ended in self._strandings(state, now))

    def notice(self, state: State, now: int) -> NoteOutage | None:
        """Gives back the time that the game has lost since its last event, if there is any."""
        if state.result or not state.seq:
            return None
        workers = {worker_of(seat.socket) for seat in _players(state) if seat.socket}
        silences = (interval for worker, interval in self._past_silences if worker in workers)
        since = max(state.at, state.outage_ended)
        lost, ended = _cover([*self._everywhere, *silences, *self._strandings(state, now)], since)
        return NoteOutage(ended - lost, ended) if lost else None

    def _strandings(self, state: State, now: int) -> Iterator[Interval]:
        for seat in _players(state):
            if seat.socket:
                if (since := self._silent_since.get(worker_of(seat.socket))) is not None:
                    yield since, now
            elif seat.stranded_at is not None:
                attended = any(other.socket for other in _players(state))
                wait = WAIT_MS if attended else WAIT_UNATTENDED_MS
                yield seat.stranded_at, min(now, seat.stranded_at + wait)


class Stall:
    """Notices that work keeps failing although heartbeats succeed, whatever the cause.

    It takes two failures with a heartbeat between them. One alone may be a lost connection, which
    is this worker's trouble and no outage for the others.
    """

    def __init__(self) -> None:
        self._began = self._failed_at = 0
        self._is_outage = self._unreported = False

    def add_failure(self, began: int, ended: int) -> None:
        repeated = began - self._failed_at < OUTAGE_MS
        if not repeated:
            self._began = began
        self._is_outage = repeated and ended - self._began >= OUTAGE_MS
        self._failed_at, self._unreported = ended, True

    def is_ongoing(self, now: int) -> bool:
        return self._is_outage and now - self._failed_at < OUTAGE_MS

    def since(self) -> int | None:
        """When it began, if the next heartbeat should record it as an outage."""
        return self._began if self._is_outage and self._unreported else None

    def mark_reported(self) -> None:
        self._unreported = False


def _players(state: State) -> Iterator[Seat]:
    return (seat for seat in state.people() if not seat.left and not seat.stand_in)


def _cover(intervals: Iterable[Interval], since: int) -> tuple[int, int]:
    """How much of the time after `since` the intervals cover, and where the last one ends."""
    covered, reached = 0, since
    for began, ended in sorted(intervals):
        if ended > reached:
            covered += ended - max(began, reached)
            reached = ended
    return covered, reached
