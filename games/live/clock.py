"""The clock that times every game. It follows Redis's, but does not step back with it."""

import time
from collections.abc import Callable

SLEW = 0.002
"""How much slower it runs while it is ahead of Redis's, so that the two meet again."""

MAX_LEAD_MS = 24 * 3600 * 1000
"""Further ahead of Redis's than this, it was plainly wrong, and is set back after all."""


class Clock:
    """A step forward is taken, since it may be real: the machine may have slept. It leaves a gap
    between heartbeats, and so is an outage."""

    def __init__(self, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._monotonic = monotonic
        self._offset = time.time() - monotonic()
        self._synced_at: float | None = None

    def now(self) -> int:
        """In epoch milliseconds."""
        return int((self._monotonic() + self._offset) * 1000)

    def microseconds(self) -> int:
        return int((self._monotonic() + self._offset) * 1e6)

    def sync(self, redis_seconds: float) -> None:
        """Takes in the time that Redis has just told."""
        here = self._monotonic()
        offset = redis_seconds - here
        if self._synced_at is not None and (self._offset - offset) * 1000 < MAX_LEAD_MS:
            offset = max(offset, self._offset - SLEW * (here - self._synced_at))
        self._offset, self._synced_at = offset, here

    def advance_to(self, ms: int) -> None:
        """Catches up with a worker that was already running when Redis's clock stepped back."""
        self._offset = max(self._offset, ms / 1000 - self._monotonic())
