"""Sending a view's request the way of an action."""

import asyncio
import secrets
from collections.abc import Sequence
from itertools import starmap
from uuid import UUID

from django.db import connection
from msgspec.structs import replace

from ..log.records import DamagedLog
from ..log.store import Unavailable
from ..rules.commands import Request
from ..rules.refusals import Refused
from . import running
from .room import Reply

__all__ = ["Reply", "Unavailable", "submit", "submit_together"]


def identified(request: Request) -> Request:
    """The request with an id: its own, or else a new one."""
    return request if request.request else replace(request, request=secrets.token_hex(8))


def submit(game: str | UUID, request: Request) -> Reply:
    """Returns once the request is committed. Raises `Refused`, `DamagedLog` or `Unavailable`."""
    worker = running.worker()
    connection.close()  # Back to the pool, for another request to use while this one waits.
    return asyncio.run_coroutine_threadsafe(
        worker.request(str(game), identified(request)), worker.loop
    ).result()


def submit_together(requests: Sequence[tuple[str, Request]]) -> list[bool]:
    """Whether its game accepted each, once all are committed. Raises `Unavailable`.

    They share their rounds. The caller keeps its connection, and so any lock that it holds.
    """
    worker = running.worker()

    async def is_accepted(game: str, request: Request) -> bool:
        try:
            await worker.request(game, identified(request))
        except (Refused, DamagedLog):
            return False
        return True

    async def all_of_them() -> list[bool]:
        return await asyncio.gather(*starmap(is_accepted, requests))

    return asyncio.run_coroutine_threadsafe(all_of_them(), worker.loop).result()
