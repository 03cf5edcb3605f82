"""Runs `settings.BACKGROUND_JOBS` in each worker, off the event loop."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)


def all_jobs() -> list[Coroutine[Any, Any, None]]:
    return [
        _repeat(name, import_string(name), every)
        for name, every in settings.BACKGROUND_JOBS.items()
    ]


async def _repeat(name: str, job: Callable[[], object], seconds: float) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await asyncio.to_thread(_run, job)
        except OperationalError as error:
            logger.warning("%s must wait: %s", name, error)
        except Exception:
            logger.exception("%s failed", name)


def _run(job: Callable[[], object]) -> None:
    try:
        job()
    finally:
        connection.close()
