"""Keeps a context open for as long as the server runs, whether or not it sends ASGI's lifespan."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from contextvars import Context
from typing import Any

logger = logging.getLogger(__name__)


class Lifespan:
    """daphne and Channels' test communicators send no lifespan, so the first request starts it."""

    def __init__(
        self, application: Any, context: Callable[[], AbstractAsyncContextManager[object]]
    ) -> None:
        self.application = application
        self._context = context
        self._task: asyncio.Task[None] | None = None

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] != "lifespan":
            await self._start()
            await self.application(scope, receive, send)
            return
        await receive()
        try:
            task = await self._start()
        except Exception as error:  # If it were raised, uvicorn would serve all the same.
            logger.exception("Cannot start.")
            await send({"type": "lifespan.startup.failed", "message": str(error)})
            return
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self._stopping.set()
        await task
        await send({"type": "lifespan.shutdown.complete"})

    async def _start(self) -> asyncio.Task[None]:
        if self._task is None or self._task.done():
            self._started = asyncio.get_running_loop().create_future()
            self._stopping = asyncio.Event()
            # A new Context, so that the task keeps no variables of the request that started it.
            self._task = asyncio.create_task(self._run(), context=Context())
        task = self._task
        if not self._started.done():
            await asyncio.wait([self._started, task], return_when=asyncio.FIRST_COMPLETED)
        if task.done():
            task.result()  # Raises what kept it from starting.
        return task

    async def _run(self) -> None:
        async with self._context():
            self._started.set_result(None)
            await self._stopping.wait()
