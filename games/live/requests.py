"""Sending a view's request the way of an action."""

import asyncio
import secrets
from uuid import UUID

from django.db import connection
from msgspec.structs import replace

from ..log.store import Unavailable
from ..rules.commands import Request
from . import running
from .room import Reply

__all__ = ["Reply", "Unavailable", "submit"]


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
