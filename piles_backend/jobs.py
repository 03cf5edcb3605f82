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
    return [_repeat(import_string(job), every) for job, every in settings.BACKGROUND_JOBS.items()]


async def _repeat(job: Callable[[], object], seconds: float) -> None:
    while True:
        await asyncio.sleep(seconds)
        await asyncio.to_thread(_run, job)


def _run(job: Callable[[], object]) -> None:
    try:
        job()
    except OperationalError as error:
        logger.warning("%s must wait: %s", job.__name__, error)
    except Exception:
        logger.exception("%s failed", job.__name__)
    finally:
        connection.close()
