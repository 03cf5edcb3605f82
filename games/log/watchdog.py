"""Noticing a server that has gone silent, without a timer for each query."""

import asyncio
from collections.abc import Callable
from typing import Self

CHECK_SECONDS = 0.25
CHECKS = 8
RETRY_CHECKS = 48


class Watchdog:
    """Calls `give_up` if a `with watchdog.over(query)` block lasts two seconds.

    It counts its checks rather than the time, so a stall in this process is not blamed on the
    server. The query that last timed out gets twelve seconds next time, in case it was slow.
    """

    def __init__(self, give_up: Callable[[], object]) -> None:
        self._give_up = give_up
        self._query: str | None = None
        self._slow: str | None = None
        self._checks_left = 0
        self._scheduled = False
        self.gave_up = False

    def over(self, query: str) -> Self:
        self._query, self.gave_up = query, False
        self._checks_left = RETRY_CHECKS if query == self._slow else CHECKS
        return self

    def __enter__(self) -> None:
        if not self._scheduled:
            self._schedule_check()

    def __exit__(self, *error: object) -> None:
        if self.gave_up:
            self._slow = self._query
        elif self._slow == self._query:
            self._slow = None
        self._query = None

    def _schedule_check(self) -> None:
        self._scheduled = True
        asyncio.get_running_loop().call_later(CHECK_SECONDS, self._check)

    def _check(self) -> None:
        self._scheduled = False
        if self._query is None:
            return
        self._checks_left -= 1
        if self._checks_left:
            self._schedule_check()
        else:
            self.gave_up = True
            self._give_up()
