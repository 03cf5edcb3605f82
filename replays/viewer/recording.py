"""A finished game, folded once and kept in memory with checkpoints, so that seeking is quick.

It is only a cache: any recording can be dropped at any time, and is then folded again.
"""

from collections import OrderedDict
from collections.abc import Iterator
from threading import Lock
from uuid import UUID

from games.log import history
from games.log.measures import clock_ms
from games.log.records import Step, follow, origin
from games.rules.events import Event
from games.rules.evolve import evolve
from games.rules.state import State

from .progress import Progress

CHECKPOINT_EVERY = 100
MAX_EVENTS = 200_000
"""In all of a worker's recordings. The one in use is kept whatever its size."""
MAX_GAMES = 200

LONGEST_WAIT = {"lobby": 200, "paused": 1000, "finished": 1000}
"""Playback shortens the waits in these phases, which can last for days. In milliseconds."""


class Recording:
    """Its lists are indexed by `seq`, and only ever grow, so readers need no lock."""

    def __init__(self, game: str) -> None:
        self.head: Step = origin(game)
        self.events: list[Event] = [self.head.event]
        self.tape_ms = [0]
        """When each event comes in playback."""
        self.clock_ms = [0]
        """What the game's clock, which runs only during play, showed at each event."""
        self.progress = Progress()
        self._times = [0]
        self._checkpoints = [self.head.state]
        self._lock = Lock()

    @property
    def last_seq(self) -> int:
        return self.head.record.seq

    def catch_up(self) -> None:
        """Folds what is new in the log: all of it at first, and later any disputes."""
        with self._lock:
            for record in history.records(self.head.game, self.last_seq):
                self._add(follow(self.head, record))

    def states(self, first: int, last: int) -> Iterator[State]:
        """The state after each event from `first` to `last`."""
        state = self._checkpoints[first // CHECKPOINT_EVERY]
        if state.seq == first:
            yield state
        for seq in range(state.seq + 1, last + 1):
            state = evolve(state, self.events[seq], self._times[seq])
            if seq >= first:
                yield state

    def state(self, seq: int) -> State:
        return next(self.states(seq, seq))

    def _add(self, step: Step) -> None:
        before, after = self.head.state, step.state
        self.progress.note(step.event, after)
        wait = after.at - before.at
        self.tape_ms.append(self.tape_ms[-1] + min(wait, LONGEST_WAIT.get(before.phase, wait)))
        self.clock_ms.append(clock_ms(after))
        self.events.append(step.event)
        self._times.append(after.at)
        if after.seq % CHECKPOINT_EVERY == 0:
            self._checkpoints.append(after)
        self.head = step


_recent: OrderedDict[str, Recording] = OrderedDict()
_recent_lock = Lock()


def recording_of(game: str | UUID) -> Recording:
    """The game as it is now in the log. Raises `DamagedLog` if that cannot be folded."""
    game = str(game)
    with _recent_lock:
        recording = _recent.setdefault(game, Recording(game))
        _recent.move_to_end(game)
    try:
        recording.catch_up()
    finally:
        _drop_oldest()
    return recording


def _drop_oldest() -> None:
    with _recent_lock:
        events = sum(each.last_seq for each in _recent.values())
        while len(_recent) > MAX_GAMES or (events > MAX_EVENTS and len(_recent) > 1):
            events -= _recent.popitem(last=False)[1].last_seq
