"""The process pool, which spreads batches of work over the machine's cores."""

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

MAX_WORKERS = 8
"""Each has a connection to Postgres, which the server needs too."""


def run_all(
    batches: Iterable[Callable[[], T]], on_done: Callable[[T], None], *, parallel: bool
) -> None:
    """Runs the batches and reports their results in order.

    Use `parallel` only for work that outlasts the start of new processes. If it is interrupted,
    the batches that other processes have begun are finished and reported.
    """
    workers = min(os.cpu_count() or 1, MAX_WORKERS)
    if not parallel or workers == 1:
        for batch in batches:
            on_done(batch())
        return
    context = multiprocessing.get_context("spawn")
    waiting: deque[Future[T]] = deque()

    def collect_all_but(count: int) -> None:
        while len(waiting) > count:
            waiting[0].exception()  # Waits before popping, so that Ctrl-C cannot lose a result.
            on_done(waiting.popleft().result())

    with ProcessPoolExecutor(workers, context, _start_worker) as pool:
        try:
            for batch in batches:
                with _sigint_blocked():
                    waiting.append(pool.submit(batch))
                collect_all_but(2 * workers)
            collect_all_but(0)
        finally:
            pool.shutdown(cancel_futures=True)
            for future in waiting:
                if not future.cancelled() and not future.exception():
                    on_done(future.result())


@contextmanager
def _sigint_blocked() -> Iterator[None]:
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
