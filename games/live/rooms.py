"""A worker's cache of games: loading them, letting them go and setting damaged ones aside."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from contextlib import nullcontext

from ..accounts.naming import live_roster_of
from ..log.records import DamagedLog, Step, fold, origin
from ..log.store import Store, Unavailable
from .metrics import Metrics
from .room import Room
from .subscriber import Subscriber

logger = logging.getLogger(__name__)

PAGE = 500
"""Events folded at once while loading. Other tables get their turn between pages."""

SLICE = 100
REST_SECONDS = 0.002
"""Anyone can have a finished game loaded, so that must not delay a move. It is folded a slice at a
time, and while any table is in play each slice, of under a millisecond, is followed by a rest."""

LONG_GAME = 10_000
"""Finished games with more events are loaded one after another, so as not to crowd out the rest."""

SET_ASIDE_SECONDS = 60


class Rooms:
    def __init__(self, store: Store, metrics: Metrics, subscriber: Subscriber) -> None:
        self._subscriber = subscriber
        self._store = store
        self._metrics = metrics
        self._rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Task[Room]] = {}
        self._damaged: dict[str, DamagedLog] = {}
        self._slicing, self._loading_long = asyncio.Lock(), asyncio.Lock()
        self.get = self._rooms.get

    def __iter__(self) -> Iterator[Room]:
        return iter(list(self._rooms.values()))

    def __len__(self) -> int:
        return len(self._rooms)

    async def open(self, game: str) -> Room:
        """The game's room, whose head may be behind. Raises `DamagedLog` or `Unavailable`."""
        if damage := self._damaged.get(game):
            raise DamagedLog(game, damage.seq, damage.why)
        room = self._rooms.get(game) or await asyncio.shield(self.load(game))
        room.touch(asyncio.get_running_loop().time())
        return room

    def lacks(self, game: str) -> bool:
        return game not in self._rooms and game not in self._damaged

    def load(self, game: str) -> asyncio.Task[Room]:
        if game not in self._loading:
            self._loading[game] = task = asyncio.create_task(self._load(game))
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return self._loading[game]

    async def learn_names(self, wanted: Iterable[tuple[Room, str]]) -> set[Room]:
        """Looks up each pseudonym's names for its room. Returns the rooms where any is new."""
        if not (wanted := list(wanted)):
            return set()
        found = await live_roster_of(self._store, {player for _, player in wanted})
        return {room for room, player in wanted if room.audience.roster.copy_from(found, player)}

    def drop(self, room: Room) -> None:
        """Its sockets, if it has any, connect again and so load it afresh."""
        self._remove(room, "reconnect", Unavailable("the game is being loaded again"))

    def set_aside(self, damage: DamagedLog) -> None:
        logger.error("Set aside %s", damage, exc_info=damage.__cause__)
        self._metrics.count_set_aside()
        self._damaged[damage.game] = damage
        asyncio.get_running_loop().call_later(
            SET_ASIDE_SECONDS, self._damaged.pop, damage.game, None
        )
        if room := self._rooms.get(damage.game):
            self._remove(room, "game_damaged", damage)

    def _remove(self, room: Room, code: str, error: Exception) -> None:
        if self._rooms.get(room.game) is room:
            del self._rooms[room.game]
            self._subscriber.unfollow(room.game)
        room.close(code, error)

    async def _load(self, game: str) -> Room:
        try:
            head = await self._head_of(game)
            room = Room(head)
            await self.learn_names((room, player) for player in head.state.pseudonyms())
        except DamagedLog as damage:
            self.set_aside(damage)
            raise
        finally:
            del self._loading[game]
        room.touch(asyncio.get_running_loop().time())
        self._rooms[game] = room
        self._subscriber.follow(game)
        return room

    async def _head_of(self, game: str) -> Step:
        head, more = await self._fold_next(origin(game), SLICE)
        if more and (length := await self._store.length_if_ended(game)):
            async with self._loading_long if length > LONG_GAME else nullcontext():
                return await self._fold_gently(head)
        while more:
            head, more = await self._fold_next(head, PAGE)
        return head

    async def _fold_gently(self, head: Step) -> Step:
        more = True
        while more:
            async with self._slicing:
                records = await self._store.page(head.game, head.record.seq, SLICE)
                head, more = fold(head, records), len(records) == SLICE
                if any(not room.head.state.result for room in self._rooms.values()):
                    await asyncio.sleep(REST_SECONDS)
        return head

    async def _fold_next(self, head: Step, count: int) -> tuple[Step, bool]:
        """The new head, and whether more may follow."""
        records = await self._store.page(head.game, head.record.seq, count)
        return fold(head, records), len(records) == count
