"""The ASGI application: pages, static files, sockets, and what runs for as long as the server does.

`application` runs under any ASGI server. `piles serve` starts the databases itself, and runs
`web` and `live` in separate processes.
"""

import asyncio
import atexit
import os
from collections.abc import AsyncIterator, Coroutine
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import path, re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "piles_backend.settings")
django.setup(set_prefix=False)

from games.live import accounts, running  # noqa: E402 (these need Django to have been set up)
from games.live.consumer import TableConsumer  # noqa: E402
from games.log.projections.background import follow_results  # noqa: E402
from games.parties.consumer import PartyConsumer  # noqa: E402
from piles_backend.languages.static_files import translated_files  # noqa: E402
from piles_backend.request_queue import QueueingHandler  # noqa: E402
from piles_backend.server import jobs, services  # noqa: E402
from piles_backend.server.serving.body_limit import BodyLimit  # noqa: E402
from piles_backend.server.serving.lifespan import Lifespan  # noqa: E402
from piles_backend.server.serving.static_files import with_static_files  # noqa: E402

http = QueueingHandler()


@asynccontextmanager
async def in_background(*work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(each) for each in work]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()


@asynccontextmanager
async def live_play() -> AsyncIterator[None]:
    async with running.serving() as worker, in_background(accounts.follow_changes(worker)):
        yield


def projections_and_jobs() -> AbstractAsyncContextManager[None]:
    return in_background(follow_results(), *jobs.all_jobs())


@asynccontextmanager
async def everything() -> AsyncIterator[None]:
    databases = ExitStack()
    atexit.register(databases.close)  # daphne exits without ending this context.
    try:
        await asyncio.to_thread(databases.enter_context, services.running_services())
        await asyncio.to_thread(services.migrate)
        async with live_play(), projections_and_jobs():
            yield
    finally:
        await asyncio.to_thread(databases.close)


async def no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


sockets = URLRouter(
    [
        path("ws/games/<uuid:game>/", TableConsumer.as_asgi()),
        path("ws/parties/<uuid:party>/", PartyConsumer.as_asgi()),
        path("ws/parties/<uuid:party>/all/", PartyConsumer.as_asgi(), {"wants_all": True}),
        re_path("", no_such_socket),  # type: ignore[arg-type]
    ]
)
pages = with_static_files(BodyLimit(http, settings.DATA_UPLOAD_MAX_MEMORY_SIZE), translated_files())
application = Lifespan(ProtocolTypeRouter({"http": pages, "websocket": sockets}), everything)
web = Lifespan(pages, projections_and_jobs)
live = Lifespan(sockets, live_play)
