"""One socket's round trip, measured by the server, and the hold that makes up for a short one."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable

from ..rules.commands import Play

SAMPLES = 8
FEWEST_SAMPLES = 4
MAX_RTT_MS = 5000


class Meter:
    """Takes the least of the recent round trips: a busy server or phone only ever adds to one."""

    __slots__ = ("_samples", "_sent_at", "rtt_ms")

    def __init__(self) -> None:
        self.rtt_ms: int | None = None
        self._samples: deque[int] = deque(maxlen=SAMPLES)
        self._sent_at: dict[int, float] = {}

    @property
    def is_settled(self) -> bool:
        return len(self._samples) == SAMPLES

    def ping(self, now: float) -> int:
        """A number that cannot be guessed, so that no pong can be sent ahead of its ping."""
        if len(self._sent_at) >= SAMPLES:
            del self._sent_at[next(iter(self._sent_at))]
        n = secrets.randbits(30)
        self._sent_at[n] = now
        return n

    def pong(self, n: int, now: float) -> bool:
        """Returns whether it answers a ping."""
        if n not in self._sent_at:
            return False
        self._samples.append(min(round((now - self._sent_at.pop(n)) * 1000), MAX_RTT_MS))
        if len(self._samples) >= FEWEST_SAMPLES:
            self.rtt_ms = min(self._samples)
        return True


class Hold:
    """Passes on a seat's actions in order, each after its own hold and all those before it."""

    __slots__ = ("_loop", "_submit", "held")

    def __init__(self, submit: Callable[[Play], None]) -> None:
        self._submit = submit
        self._loop = asyncio.get_running_loop()
        self.held: deque[tuple[float, Play]] = deque()

    def add(self, play: Play) -> None:
        release_at = self._loop.time() + play.hold_ms / 1000
        self.held.append((release_at, play))
        if len(self.held) == 1:
            self._loop.call_at(release_at, self._release)

    def _release(self) -> None:
        self._submit(self.held.popleft()[1])
        while self.held and self.held[0][0] <= self._loop.time():
            self._submit(self.held.popleft()[1])
        if self.held:
            self._loop.call_at(self.held[0][0], self._release)
