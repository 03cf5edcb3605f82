"""Sending a view's request the way of an action, through the live process that has its game."""

import asyncio
import secrets
from collections.abc import Sequence
from functools import partial
from typing import Any
from uuid import UUID

from django.db import connection
from msgspec.structs import replace

from piles_backend.server.serving import handover

from ..log.records import DamagedLog
from ..log.store import Unavailable
from ..rules.commands import Request
from ..rules.refusals import Refused
from . import running
from .room import Reply

__all__ = ["Reply", "Unavailable", "submit"]

REQUESTS_A_CALL = 100
"""So that a call fits in one message."""


def identified(request: Request) -> Request:
    """The request with an id: its own, or else a new one."""
    return request if request.request else replace(request, request=secrets.token_hex(8))


def submit(game: str | UUID, request: Request) -> Reply:
    """Returns once the request is committed. Raises `Refused`, `DamagedLog` or `Unavailable`."""
    connection.close()  # Back to the pool, for another request to use while this one waits.
    game = str(game)
    [reply] = _call_all([(handover.process_for(game), partial(_request, game, request))])
    return reply


def submit_together(requests: Sequence[tuple[str, Request]]) -> list[bool]:
    """Whether its game accepted each, once all are committed. Raises `Unavailable`.

    They share their rounds. The caller keeps its connection, and so any lock that it holds.
    """
    by_process: dict[int, list[int]] = {}
    for index, (game, _) in enumerate(requests):
        by_process.setdefault(handover.process_for(game), []).append(index)
    batches = [
        (process, indexes[first : first + REQUESTS_A_CALL])
        for process, indexes in by_process.items()
        for first in range(0, len(indexes), REQUESTS_A_CALL)
    ]
    answers = _call_all(
        [(process, partial(_accepted, [requests[i] for i in batch])) for process, batch in batches]
    )
    accepted: dict[int, bool] = {}
    for (_, batch), answer in zip(batches, answers, strict=True):
        accepted.update(zip(batch, answer, strict=True))
    return [accepted[index] for index in range(len(requests))]


def all_can_commit() -> bool:
    """Whether each of this server's live processes answers, and has no run of failed rounds."""
    processes = range(handover.live_processes() or 1)
    try:
        return not any(_call_all([(process, _is_stalled) for process in processes]))
    except Unavailable:
        return not handover.live_processes()  # A process that serves no games has none to fail.


def _call_all(calls: Sequence[tuple[int, handover.Call]]) -> list[Any]:
    if not handover.live_processes():
        loop = running.worker().loop
        futures = [asyncio.run_coroutine_threadsafe(call(), loop) for _, call in calls]
        return [future.result() for future in futures]
    try:
        answers = handover.call_all(calls)
    except OSError as error:
        raise Unavailable(f"a live process: {error}") from error
    for answer in answers:
        if isinstance(answer, BaseException):
            raise answer
    return answers


# These run in the live process.


async def _request(game: str, request: Request) -> Reply:
    return await running.worker().request(game, identified(request))


async def _accepted(requests: Sequence[tuple[str, Request]]) -> list[bool]:
    async def is_accepted(game: str, request: Request) -> bool:
        try:
            await _request(game, request)
        except (Refused, DamagedLog):
            return False
        return True

    return await asyncio.gather(*(is_accepted(*each) for each in requests))


async def _is_stalled() -> bool:
    return running.worker().is_stalled
