"""Spreading batches of work over the machine's cores."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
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
                waiting.append(pool.submit(batch))
                leave_at_most(2 * workers)
            leave_at_most(0)
        finally:
            pool.shutdown(cancel_futures=True)
            for future in waiting:
                if not future.cancelled() and not future.exception():
                    on_done(future.result())


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_die_with_parent, daemon=True).start()
    django.setup()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
