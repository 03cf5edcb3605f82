"""One server process's share of live play: its sockets, its heartbeat, and the pump's task."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from random import Random
from uuid import UUID

import msgspec

from ..log.derive import worker_of
from ..log.store import SILENT, Store, Unavailable
from ..protocol import frames
from ..rules import commands as c
from ..rules.refusals import Refused
from . import broadcast
from .audience import Listener
from .clock import Clock
from .identity import is_kept_out
from .outages import OUTAGE_MS, Outages, Stall
from .pump import Pump
from .registry import WorkerRegistry
from .room import Reply, Room
from .sequencer import Sequencer

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 1.0
RETRY_SECONDS = 0.2
REQUEST_SECONDS = 8.0
LINGER_SECONDS = 15.0
DRAIN_SECONDS = 3.0
FINISHED_CHECKS = 25
"""Finished games that a heartbeat compares with the log. They take turns: visitors can keep
thousands loaded, and the comparison holds up a round."""
CROWD = 10
"""The workers tell each other of an address that has this many sockets open on one of them."""


class Replaced(Exception):
    """A newer socket took the seat before this one had its snapshot."""


class Worker:
    def __init__(
        self,
        store: Store,
        sequencer: Sequencer,
        registry: WorkerRegistry,
        clock: Clock,
        rng: Random,
    ) -> None:
        self.id = f"{rng.getrandbits(32):08x}"
        self.loop = asyncio.get_running_loop()
        self._outages, self._stall = Outages(), Stall()
        self.pump = Pump(self.id, store, sequencer, clock, self._outages, rng)
        self.now = clock.now
        self.is_down = False
        self.sockets: dict[str, str] = {}
        """The open ones, each with its client's address."""
        self.on_account_change: Callable[[broadcast.AccountChange | None], None] = lambda _: None
        """Gets the change, or None when any account may have changed."""
        self.on_party_change: Callable[[str], None] = lambda _: None

        self._store, self._sequencer, self._registry = store, sequencer, registry
        self._clock = clock
        self._numbers = count(1)
        self._addresses: Counter[str] = Counter()
        self._others: dict[str, dict[str, int]] = {}
        self._heartbeat_due = float("-inf")
        self._heartbeat_at: float | None = None
        self._next_finished = 0
        self._working = False
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def is_stalled(self) -> bool:
        """Whether its rounds keep failing, although its heartbeats do not."""
        return self._stall.is_ongoing(self.now())

    def start(self) -> None:
        listening = self._sequencer.subscriber.listen(self._hear, self._subscribed)
        self._tasks = [
            asyncio.create_task(job)
            for job in (self._run(), self._wake_for_heartbeats(), listening)
        ]

    async def stop(self) -> None:
        """Commits what is waiting, if it can."""
        deadline = self.loop.time() + DRAIN_SECONDS
        while (self._working or not self.pump.idle) and self.loop.time() < deadline:
            await asyncio.sleep(0.01)
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks, timeout=DRAIN_SECONDS)
        await self._store.close()
        await self._sequencer.close()

    async def request(self, game: str, request: c.Request) -> Reply:
        """Raises `Refused`, `DamagedLog` or `Unavailable`."""
        if self.is_down:
            raise Unavailable("the server is waiting for Postgres or Redis")
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                return await self.pump.request(await self.pump.rooms.open(game), request)
        except TimeoutError as error:
            raise Unavailable("no answer came in time") from error

    def open_socket(self, address: str) -> str:
        socket = f"{self.id}.{next(self._numbers)}"
        self.sockets[socket] = address
        self._addresses[address] += 1
        return socket

    def sockets_from(self, address: str) -> int:
        """On all workers, as of their last heartbeats."""
        elsewhere = sum(crowds.get(address, 0) for crowds in self._others.values())
        return self._addresses[address] + elsewhere

    async def admit(
        self, listener: Listener, game: str, player: str | None, *, script: bool = False
    ) -> Room:
        """Finds the listener's seat, if it has one, and sends its snapshot."""
        reply = await self.request(game, c.Connect(player or "", script, request=listener.socket))
        if await is_kept_out(reply.state, player):
            raise Refused("not_played_yet")
        room = self.pump.rooms.get(game)
        if room is None:
            raise Unavailable("the game is being loaded again")
        state = room.head.state
        seat = state.seat_of(player)
        if seat and not state.result and seat.socket != listener.socket:
            if reply.event and seat.socket:
                raise Replaced
            raise Unavailable("the seat changed hands")
        listener.seat, listener.player = seat.number if seat else None, player
        room.audience.add(listener, state, self.now())
        return room

    def close_socket(self, listener: Listener, room: Room | None) -> None:
        address = self.sockets.pop(listener.socket)
        self._addresses[address] -= 1
        if not self._addresses[address]:
            del self._addresses[address]
        if room:
            room.audience.remove(listener)
            room.touch(self.loop.time())
            if listener.seat is not None and not room.head.state.result:
                self.pump.submit(room, c.Disconnect(listener.seat, listener.socket))

    async def _run(self) -> None:
        while True:
            await self.pump.wait()
            self._working = True
            try:
                # The heartbeat comes first, so that an outage is known before anything is decided.
                if self.loop.time() >= self._heartbeat_due:
                    await self._heartbeat()
                await self._work()
            except Exception as error:
                self._fail(error)
                await asyncio.sleep(RETRY_SECONDS)
            else:
                if self.is_down:
                    logger.warning("Live play has resumed")
                    self._announce(is_down=False)
            self._working = False

    async def _work(self) -> None:
        began = self.now()
        try:
            await self.pump.work()
        except Exception:
            self._stall.add_failure(began, self.now())
            raise

    async def _wake_for_heartbeats(self) -> None:
        while True:
            self.pump.wake()
            await asyncio.sleep(max(self._heartbeat_due - self.loop.time(), 0) + 0.05)

    def _fail(self, error: Exception) -> None:
        self._heartbeat_due = float("-inf")
        for room in self.pump.rooms:
            self.pump.mark_stale(room)
            if self.is_down:  # This is a second failure, so requests need not wait for a timeout.
                room.fail_requests(Unavailable(str(error)))
        if not self.is_down:
            unexpected = None if isinstance(error, Unavailable) else error
            logger.error("Live play is waiting: %s", error, exc_info=unexpected)
            self._announce(is_down=True)

    def _announce(self, *, is_down: bool) -> None:
        self.is_down = is_down
        frame = b"[%b]" % frames.waiting(is_down)
        for room in self.pump.rooms:
            for listener in room.audience:
                listener.send(frame)

    async def _heartbeat(self) -> None:
        """Shows that this worker can commit, and looks for all that it may have missed."""
        began = self.loop.time()
        crowds = {address: n for address, n in self._addresses.items() if n >= CROWD}
        self.pump.metrics.set_gauges(len(self.pump.rooms), len(self.sockets), crowds)
        await self._store.check_log()
        if self.is_down or self._heartbeat_at is None:
            await self._store.check_disk()
        self._clock.sync(await self._sequencer.time())
        beat = await self._registry.heartbeat(
            self.id, self.now(), self.pump.metrics, self._stall.since()
        )
        self._stall.mark_reported()
        self._clock.advance_to(beat.at)
        self._others = beat.others
        self._outages.update(beat.at, beat.outages, beat.silent_since)
        self._note_own_silence(beat.at)
        await self._tend_rooms(began)
        if self.now() - beat.at > OUTAGE_MS:
            raise Unavailable(f"Postgres: {SILENT}")  # The next heartbeat will record the wait.
        self._heartbeat_due = began + HEARTBEAT_SECONDS

    def _note_own_silence(self, now: int) -> None:
        """It is timed by the loop, since the clock of games may have stepped forward."""
        before, self._heartbeat_at = self._heartbeat_at, self.loop.time()
        if before is not None and (gap := int((self._heartbeat_at - before) * 1000)) > OUTAGE_MS:
            self._outages.add_silence(self.id, (now - gap, now))

    async def _tend_rooms(self, now: float) -> None:
        """Adopts this worker's share of the unattended games, and checks on all its rooms."""
        pump, workers = self.pump, sorted([self.id, *self._others])
        unattended = await self._registry.unattended(workers)
        adopted = dict.fromkeys(
            game for game in unattended if workers[UUID(game).int % len(workers)] == self.id
        )
        for game in filter(pump.rooms.lacks, adopted):
            pump.rooms.load(game)
        finished = []
        for room in pump.rooms:
            if room.game in adopted:
                room.touch(now)
            if room.unused_for(now) > self._linger(room):
                pump.rooms.drop(room)
                continue
            if room.head.state.result:
                finished.append(room)
                continue
            if not room.has_advanced():
                pump.mark_stale(room)
            if self._outages.anyone_is_silent or room.is_held:
                pump.review_clocks(room)
            self._disconnect_orphans(room)
        first = self._next_finished if self._next_finished < len(finished) else 0
        self._next_finished = first + FINISHED_CHECKS
        for room in finished[first : self._next_finished]:
            pump.mark_stale(room)

    def _linger(self, room: Room) -> float:
        """A game that is played on another worker is soon let go, or both would fold every move."""
        sockets = (seat.socket for seat in room.head.state.people() if seat.socket)
        elsewhere = self._others and any(worker_of(each) in self._others for each in sockets)
        return HEARTBEAT_SECONDS if elsewhere else LINGER_SECONDS

    def _disconnect_orphans(self, room: Room) -> None:
        """Logs the end of each socket that has closed, or whose worker has died."""
        for seat in room.head.state.people():
            socket = seat.socket
            if socket and socket not in self.sockets and worker_of(socket) not in self._others:
                stranded = self._outages.is_silent(worker_of(socket))
                self.pump.submit(room, c.Disconnect(seat.number, socket, stranded))

    def _hear(self, message: bytes) -> None:
        with suppress(msgspec.DecodeError):
            heard = broadcast.decode(message)
            if heard.account:
                self.on_account_change(heard.account)
            elif heard.party:
                self.on_party_change(heard.party)
            elif heard.worker != self.id:
                self.pump.hear(heard.game, heard.records)

    def _subscribed(self, game: str | None) -> None:
        if game is None:
            self.on_account_change(None)
        elif room := self.pump.rooms.get(game):
            self.pump.mark_stale(room)
