"""Freeing the lobby seats of players who can no longer take them."""

from collections.abc import Collection
from contextlib import suppress

from asgiref.sync import sync_to_async
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Exists, OuterRef

from ..accounts.models import Player
from ..log.models import Seat
from ..log.records import DamagedLog
from ..log.store import Unavailable
from ..rules.commands import Leave
from .broadcast import AccountChange
from .requests import identified
from .worker import Worker


async def free_lobby_seats(
    worker: Worker, change: AccountChange | None, dismissed: Collection[str]
) -> None:
    """Those of erased and suspended accounts, and of a player who has signed out.

    Signing out of one browser keeps a seat that another is connected to. Only the worker that
    holds a seat's socket knows which it is: it has `dismissed` that socket, or not.
    """
    for game, player, can_play in await sync_to_async(_seats, thread_sensitive=False)(change):
        with suppress(DamagedLog):
            state = (await worker.pump.rooms.open(game)).head.state
            seat = state.seat_of(player)
            if seat and (not can_play or seat.socket is None or seat.socket in dismissed):
                await worker.request(game, identified(Leave(player)))


def _seats(change: AccountChange | None) -> list[tuple[str, str, bool]]:
    active = Player.objects.filter(pseudonym=OuterRef("player_id"), is_active=True)
    seats = Seat.objects.filter(game__ended_at=None, game__phase="lobby", bot=None)
    seats = seats.annotate(can_play=Exists(active))
    if change:
        seats = seats.filter(player_id=change.player)
    if not (change and change.signed_out):
        seats = seats.filter(can_play=False)
    try:
        found = seats.values_list("game_id", "player_id", "can_play")
        return [(str(game), str(player), can_play) for game, player, can_play in found]
    except DatabaseError as error:
        raise Unavailable(f"Postgres: {error}") from error
    finally:
        connection.close()
