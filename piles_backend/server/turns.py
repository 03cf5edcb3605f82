"""Limits how much of one kind of heavy work a process does at once. The rest waits in line."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection

WAIT_SECONDS = 20

on_wait: ContextVar[Callable[[], object]] = ContextVar("on_wait", default=lambda: None)
"""Called when the present request starts to wait in a line."""


class Busy(Exception):
    """The line is full, or a turn did not come in time. The request is answered with 503."""


class Turns:
    def __init__(self, at_once: int, waiting: int) -> None:
        self._turns = threading.Semaphore(at_once)
        self._places = threading.Semaphore(waiting)
        self._thread = threading.local()

    @contextmanager
    def take(self) -> Iterator[None]:
        """A thread that has a turn already keeps it. Raises `Busy`."""
        if getattr(self._thread, "has_turn", False):
            yield
            return
        if not self._turns.acquire(blocking=False):
            self._wait()
        self._thread.has_turn = True
        try:
            yield
        finally:
            self._thread.has_turn = False
            self._turns.release()

    def _wait(self) -> None:
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            on_wait.get()()
            if not connection.in_atomic_block:
                connection.close()  # Back to the pool, or the line would hold up every page.
            if not self._turns.acquire(timeout=WAIT_SECONDS):
                raise Busy
        finally:
            self._places.release()
