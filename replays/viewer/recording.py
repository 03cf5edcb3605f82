"""A finished game, folded once and kept in memory with checkpoints, so that seeking is quick.

It is only a cache: any recording can be dropped at any time, and is then folded again.
"""

from array import array
from collections.abc import Iterator
from threading import Lock
from typing import NamedTuple
from uuid import UUID

from msgspec.structs import replace

from games.log import history
from games.log.measures import clock_ms
from games.log.records import Step, follow, origin
from games.rules.events import Event
from games.rules.evolve import evolve
from games.rules.state import State
from piles_backend.server.recent import Recent
from piles_backend.server.turns import Turns

from .progress import Progress

CHECKPOINT_EVERY = 100
PAGE_EVENTS = 10_000
"""The most events that one answer covers. A game with more is a *long* game."""

LONGEST_WAIT = {"lobby": 200, "paused": 1000, "finished": 1000}
"""Playback shortens the waits in these phases, which can last for days. In milliseconds."""


class Recording:
    """Its lists are indexed by `seq`, and only ever grow, so readers need no lock."""

    def __init__(self, game: str) -> None:
        self.head: Step = origin(game)
        self.events: list[Event] = [self.head.event]
        self.tape_ms = array("q", [0])
        """When each event comes in playback."""
        self.clock_ms = array("q", [0])
        """What the game's clock, which runs only during play, showed at each event."""
        self.landmarks: list[int] = []
        """The `seq` of each event but the four quick moves, which make up most of a game."""
        self.progress = Progress()
        self._times = array("q", [0])
        self._checkpoints = [(self.head.state, 0)]
        """Each state counts its calls: to list them, a game of many would take quadratic memory."""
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
        state, calls = self._checkpoints[first // CHECKPOINT_EVERY]
        state = replace(state, calls=self.head.state.calls[:calls])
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
        if not step.event.is_quick:
            self.landmarks.append(after.seq)
        if after.seq % CHECKPOINT_EVERY == 0:
            self._checkpoints.append((replace(after, calls=()), len(after.calls)))
        self.head = step


class Lane(NamedTuple):
    """Long games have their own, so that they neither delay ordinary games nor evict them."""

    turns: Turns
    recordings: Recent[Recording]


ORDINARY = Lane(Turns(at_once=2, waiting=200), Recent(max_count=200, max_size=100_000))
LONG = Lane(Turns(at_once=1, waiting=16), Recent(max_count=20, max_size=200_000))


def lane_for(events: int) -> Lane:
    return LONG if events > PAGE_EVENTS else ORDINARY


def recording_of(game: str | UUID) -> Recording:
    """The game as it is now in the log. Raises `DamagedLog` if that cannot be folded, or `Busy`."""
    game, events = str(game), history.length(game)
    turns, recordings = lane_for(events)
    if (kept := recordings.get(game)) and kept.last_seq >= events:
        return kept
    with turns.take():
        recording = recordings.get(game) or Recording(game)
        recordings.put(game, recording, events)  # First, so that others make room for it.
        recording.catch_up()
    return recording
