"""The ASGI application: pages, sockets, and what runs for as long as the server does."""

import asyncio
import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import path, re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "piles_backend.settings")
http = get_asgi_application()

from games.live import accounts, running  # noqa: E402 (these need Django to have been set up)
from games.live.consumer import TableConsumer  # noqa: E402
from piles_backend import jobs  # noqa: E402


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    async with running.serving() as worker:
        chores = [
            asyncio.create_task(each)
            for each in (accounts.follow_changes(worker), *jobs.all_jobs())
        ]
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for chore in chores:
            chore.cancel()
    await send({"type": "lifespan.shutdown.complete"})


async def no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


sockets = URLRouter(
    [
        path("ws/games/<uuid:game>/", TableConsumer.as_asgi()),
        re_path("", no_such_socket),  # type: ignore[arg-type]
    ]
)
application = ProtocolTypeRouter({"http": http, "websocket": sockets, "lifespan": lifespan})
