"""Lets a few requests into Django at once. A thousand threads would mostly fight for the GIL."""

import asyncio
from typing import Any

from django.http import HttpRequest

from piles_backend.middleware import PROBES, unavailable
from piles_backend.server.bad_requests import Handler
from piles_backend.server.turns import on_wait

AT_ONCE = 32
MAX_WAITING = 2000
WAIT_SECONDS = 30


class QueueingHandler(Handler):
    """A request holds a place only between its last byte and its answer, so a slow client holds
    none. It also gives its place up if it has to wait for a turn at heavy work."""

    def __init__(self) -> None:
        super().__init__()
        self._places = asyncio.Semaphore(AT_ONCE)
        self._waiting = 0

    async def run_get_response(self, request: HttpRequest) -> Any:
        if request.path in PROBES:
            return await super().run_get_response(request)
        if not await self._enter():
            return unavailable(request)
        loop, has_place = asyncio.get_running_loop(), True

        def leave() -> None:
            nonlocal has_place
            if has_place:
                has_place = False
                self._places.release()

        on_wait.set(lambda: loop.call_soon_threadsafe(leave))
        try:
            return await super().run_get_response(request)
        finally:
            leave()

    async def _enter(self) -> bool:
        if self._waiting >= MAX_WAITING:
            return False
        self._waiting += 1
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                return await self._places.acquire()
        except TimeoutError:
            return False
        finally:
            self._waiting -= 1
