"""Noticing a server that has gone silent, without a timer for each question."""

import asyncio
from collections.abc import Callable
from typing import Self

LOOK_SECONDS = 0.25
LOOKS = 8
SECOND_CHANCE_LOOKS = 48


class Watchdog:
    """Calls `give_up` if a `with watchdog.over(question)` block lasts two seconds.

    It counts its looks rather than the time, so a stall in this process is not blamed on the
    server. The last question given up on gets longer next time, in case it was only slow.
    """

    def __init__(self, give_up: Callable[[], object]) -> None:
        self._give_up = give_up
        self._question: str | None = None
        self._slow: str | None = None
        self._looks_left = 0
        self._looking = False
        self.gave_up = False

    def over(self, question: str) -> Self:
        self._question, self.gave_up = question, False
        self._looks_left = SECOND_CHANCE_LOOKS if question == self._slow else LOOKS
        return self

    def __enter__(self) -> None:
        if not self._looking:
            self._look_later()

    def __exit__(self, *error: object) -> None:
        if self.gave_up:
            self._slow = self._question
        elif self._slow == self._question:
            self._slow = None
        self._question = None

    def _look_later(self) -> None:
        self._looking = True
        asyncio.get_running_loop().call_later(LOOK_SECONDS, self._look)

    def _look(self) -> None:
        self._looking = False
        if self._question is None:
            return
        self._looks_left -= 1
        if self._looks_left:
            self._look_later()
        else:
            self.gave_up = True
            self._give_up()
