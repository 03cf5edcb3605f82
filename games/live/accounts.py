"""Carrying a change of account to its open sockets and its tables, on every worker."""

import asyncio
import logging
from contextlib import suppress
from time import monotonic
from typing import Any

from ..log.store import Unavailable
from . import broadcast
from .audience import Listener
from .broadcast import AccountChange
from .identity import Credentials, Denied, identify, is_invited_to, is_suspended
from .lobby_seats import free_lobby_seats
from .worker import Worker

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
REMEMBER_SECONDS = 120

_watched: dict[Listener, tuple[str, Credentials]] = {}
_invited: dict[Listener, str] = {}
"""The games of those who watch as one of its party."""
_changed_at: dict[str | None, float] = {}
"""Recent changes, oldest first. None stands for any account."""
_changes: asyncio.Queue[AccountChange | None] = asyncio.Queue()


def tell_workers(player: str, signed_out: bool, **_: Any) -> None:
    """Receives `account_changed`."""
    broadcast.after_commit(broadcast.Broadcast(account=AccountChange(player, signed_out)))


def watch(listener: Listener, player: str, credentials: Credentials) -> None:
    _watched[listener] = player, credentials
    # A change that came during the handshake found no socket to close.
    if any(_changed_at.get(each, 0) >= credentials.read_at for each in (player, None)):
        _changes.put_nowait(AccountChange(player))


async def check_invitation(listener: Listener, game: str, player: str) -> None:
    """For a spectator of a party's table. It is checked again at each change of their account."""
    _invited[listener] = game  # First, or a removal during the query would pass it by.
    listener.is_invited = await is_invited_to(game, player)
    if not listener.is_invited:
        del _invited[listener]


def unwatch(listener: Listener) -> None:
    _watched.pop(listener, None)
    _invited.pop(listener, None)


async def follow_changes(worker: Worker) -> None:
    """Runs for ever."""
    global _changes
    _changes = asyncio.Queue()  # A queue belongs to one event loop, and each test has its own.
    worker.on_account_change = _note_change
    while True:
        change = await _changes.get()
        changed = change.player if change else None
        try:
            dismissed = await _recheck_sockets(changed)
            await _recheck_invitations(changed)
            await _refresh_names(worker, changed)
            await free_lobby_seats(worker, change, dismissed)
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
            _changes.put_nowait(change)
        except Exception:
            logger.exception("A change of account could not be followed")


def _note_change(change: AccountChange | None) -> None:
    player = change.player if change else None
    _changed_at.pop(player, None)
    _changed_at[player] = now = monotonic()
    while _changed_at[oldest := next(iter(_changed_at))] < now - REMEMBER_SECONDS:
        del _changed_at[oldest]
    _changes.put_nowait(change)


async def _recheck_sockets(changed: str | None) -> set[str]:
    """Dismisses those whose credentials no longer hold, and returns their ids."""
    dismissed = set()
    for listener, (player, credentials) in list(_watched.items()):
        if changed in (None, player) and listener in _watched:
            with suppress(Denied):
                if await identify(credentials) == player:
                    continue
            listener.dismiss("suspended" if await is_suspended(player) else "signed_out")
            dismissed.add(listener.socket)
    return dismissed


async def _recheck_invitations(changed: str | None) -> None:
    """Whoever has been removed from the party comes back as an onlooker."""
    invited = [(listener, _watched[listener][0], game) for listener, game in _invited.items()]
    for listener, player, game in invited:
        if changed in (None, player) and not await is_invited_to(game, player):
            listener.dismiss("reconnect")


async def _refresh_names(worker: Worker, changed: str | None) -> None:
    rooms = worker.pump.rooms
    renamed = await rooms.learn_names(
        (room, player)
        for room in rooms
        for player in room.audience.roster.typed
        if changed in (None, player)
    )
    for room in renamed:
        for listener in room.audience:
            room.audience.send_snapshot(listener, room.head.state, worker.now())
