"""Keeps the projections up to date for as long as a web process runs."""

import asyncio
import logging

import psycopg
from django.conf import settings
from django.db import OperationalError, connection

from ..sql import RESULTS_CHANNEL
from . import runner

logger = logging.getLogger(__name__)

IDLE_SECONDS = 5.0
"""How often to poll, for the work of a process that died. A new result wakes all at once."""

BACKLOG_SECONDS = 2 * runner.BATCH_SECONDS
"""The rest between batches, which leaves most of the process's time to requests."""

RETRY_SECONDS = 1.0


async def follow_results() -> None:
    """Runs for ever."""
    while True:
        try:
            await _listen()
        except (psycopg.OperationalError, OperationalError) as error:
            logger.warning("Projections must wait for Postgres: %s", error)
        except Exception:
            logger.exception("Projections failed")
        await asyncio.sleep(RETRY_SECONDS)


async def _listen() -> None:
    async with await psycopg.AsyncConnection.connect(
        settings.DATABASE_URL,
        autocommit=True,
        application_name="piles projections",
        connect_timeout=2,
        keepalives_idle=5,
    ) as listener:
        await listener.execute(f"LISTEN {RESULTS_CHANNEL}")
        while True:
            backlog = await asyncio.to_thread(_run)
            timeout = BACKLOG_SECONDS if backlog else IDLE_SECONDS
            async for _ in listener.notifies(timeout=timeout, stop_after=1):
                pass


def _run() -> bool:
    try:
        return runner.run_batches(runner.number_results())
    finally:
        connection.close()
