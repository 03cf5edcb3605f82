"""Carrying a change of account to its open sockets and its tables, on every worker."""

import asyncio
from contextlib import suppress
from typing import Any

from django.db import transaction
from redis import RedisError

from piles_backend.limits import shared_redis

from ..log.store import Unavailable
from . import broadcast
from .audience import Listener
from .identity import Credentials, Denied, identify
from .sequencer import CHANNEL
from .worker import Worker

RETRY_SECONDS = 1.0

_watched: dict[Listener, tuple[str, Credentials]] = {}


def account_changed(player: Any) -> None:
    """Call it after renaming, signing out, suspending or erasing an account."""
    message = broadcast.encode(broadcast.Broadcast(account=player.pseudonym))

    def publish() -> None:
        with suppress(RedisError):  # When Redis is back, every worker rechecks every socket.
            shared_redis().publish(CHANNEL, message)

    transaction.on_commit(publish)


def on_player_saved(instance: Any, created: bool = False, **details: Any) -> None:
    if not created and details.get("update_fields") != {"last_login"}:
        account_changed(instance)


def watch(listener: Listener, player: str, credentials: Credentials) -> None:
    _watched[listener] = player, credentials


def unwatch(listener: Listener) -> None:
    _watched.pop(listener, None)


async def follow_changes(worker: Worker) -> None:
    """Runs for ever."""
    changes: asyncio.Queue[str | None] = asyncio.Queue()
    worker.on_account_change = changes.put_nowait
    while True:
        changed = await changes.get()
        try:
            await _refresh_names(worker, changed)
            await _recheck_sockets(changed)
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
            changes.put_nowait(changed)


async def _recheck_sockets(changed: str | None) -> None:
    for listener, (player, credentials) in list(_watched.items()):
        if changed in (None, player):
            with suppress(Denied):
                if await identify(credentials) == player:
                    continue
            listener.dismiss("signed_out")


async def _refresh_names(worker: Worker, changed: str | None) -> None:
    rooms = worker.pump.rooms
    known = {
        (room, player): name
        for room in rooms
        for player, name in room.audience.names.items()
        if changed in (None, player)
    }
    await rooms.learn_names(known)
    renamed = {
        room for (room, player), name in known.items() if room.audience.names[player] != name
    }
    for room in renamed:
        for listener in room.audience:
            room.audience.send_snapshot(listener, room.head.state, worker.now())
