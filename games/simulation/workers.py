"""Spreading batches of work over the machine's cores."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread
from typing import TypeVar

import django

T = TypeVar("T")

MOST_WORKERS = 8
"""Each has a connection to Postgres, which live games need too."""


def run_all(batches: Iterable[Callable[[], T]], on_done: Callable[[T], None]) -> None:
    """Runs each batch in another process. If interrupted, it finishes and reports those begun."""
    workers = min(os.cpu_count() or 1, MOST_WORKERS)
    context = multiprocessing.get_context("spawn")
    waiting: deque[Future[T]] = deque()

    def leave_at_most(count: int) -> None:
        while len(waiting) > count:
            waiting[0].exception()  # Waits, with the batch still in line should Ctrl-C come now.
            on_done(waiting.popleft().result())

    with ProcessPoolExecutor(workers, context, _start_worker) as pool:
        try:
            for batch in batches:
                with _ctrl_c_held_back():
                    waiting.append(pool.submit(batch))
                leave_at_most(2 * workers)
            leave_at_most(0)
        finally:
            pool.shutdown(cancel_futures=True)
            for future in waiting:
                if not future.cancelled() and not future.exception():
                    on_done(future.result())


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker that starts meanwhile inherits this for good, so only its parent is interrupted."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    Thread(target=_die_with_parent, daemon=True).start()
    django.setup()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
