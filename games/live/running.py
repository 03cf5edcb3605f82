"""This process's worker, which lives as long as the server does."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import SystemRandom

from django.conf import settings

from ..log.store import Store, Unavailable
from .clock import Clock
from .registry import WorkerRegistry
from .sequencer import Sequencer
from .worker import Worker

_worker: Worker | None = None


def worker() -> Worker:
    if _worker is None:
        raise Unavailable("this process is not serving games")
    return _worker


@asynccontextmanager
async def serving() -> AsyncIterator[Worker]:
    global _worker
    store = Store(settings.DATABASE_URL)
    sequencer = Sequencer(settings.REDIS_URL)
    _worker = started = Worker(
        store, sequencer, WorkerRegistry(store.rounds), Clock(), SystemRandom()
    )
    started.start()
    try:
        yield started
    finally:
        await started.stop()
        _worker = None
