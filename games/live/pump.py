"""The way of an action: sequenced in Redis, decided, committed in Postgres, and only then told.

One task does all of it for all of a worker's games, a step at a time, so a game's head never moves
under a round. Whatever goes wrong has one remedy, `recover`.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from random import Random

from ..bots import ticks
from ..log.records import DamagedLog, Record, Step, append, follow
from ..log.sql import Batch
from ..log.store import Store, Unavailable
from ..rules import commands as c
from ..rules import events as e
from ..rules.deal import shuffling
from ..rules.decide import decide
from ..rules.refusals import Refused
from . import broadcast, tickets
from .clock import Clock
from .metrics import Metrics
from .outages import OUTAGE_MS, Outages
from .room import Reply, Room
from .rooms import Rooms
from .sequencer import Sequencer
from .tickets import Queued, Timed

logger = logging.getLogger(__name__)

TICK = c.Tick()
SOONEST_TICK_SECONDS = 0.002
MAX_UNREAD_BROADCASTS = 10_000
MAX_GAMES_A_ROUND = 200
"""A larger round saves little more, and its first action waits for its last."""


class Pump:
    def __init__(
        self,
        worker: str,
        store: Store,
        sequencer: Sequencer,
        clock: Clock,
        outages: Outages,
        rng: Random,
    ) -> None:
        self.metrics = Metrics()
        self.rooms = Rooms(store, self.metrics, sequencer.subscriber)

        self._worker, self._store, self._sequencer = worker, store, sequencer
        self._clock, self._outages = clock, outages
        self._rng = rng
        self._dealer = shuffling(rng)
        self._loop = asyncio.get_running_loop()
        self._wake = asyncio.Event()
        self._busy: dict[Room, None] = {}
        self._stale: dict[Room, None] = {}
        self._heard: deque[tuple[str, list[Record]]] = deque(maxlen=MAX_UNREAD_BROADCASTS)

    def submit(self, room: Room, command: c.Command) -> None:
        room.enqueue((command, self._loop.time()))
        if not self._busy:
            self._wake.set()
        self._busy[room] = None

    async def request(self, room: Room, request: c.Request) -> Reply:
        """Waits until the request is committed, or raises `Refused`."""
        with room.expecting_reply(request.request) as reply:
            if room.would_change(request, self._clock.now()):
                self.submit(room, request)
            else:
                room.defer((request, self._loop.time()))
                self.mark_stale(room)
            return await reply

    def mark_stale(self, room: Room) -> None:
        """Has the room checked against Postgres before the next round."""
        self._stale[room] = None
        self._wake.set()

    def review_clocks(self, room: Room) -> None:
        """Stops or restarts its timer. Call it when more is known of outages."""
        if self._outages.is_held(room.head.state, self._clock.now()) != room.is_held:
            if room.is_held:
                self.submit(room, TICK)  # Its round logs the wait, and sets the timer.
            else:
                self._set_timer(room)

    def hear(self, game: str, records: list[Record]) -> None:
        self._heard.append((game, records))
        self._wake.set()

    @property
    def idle(self) -> bool:
        return not (self._busy or self._stale or self._heard)

    async def wait(self) -> None:
        """Until there is work, or `wake` is called."""
        if self.idle:
            await self._wake.wait()
        self._wake.clear()

    def wake(self) -> None:
        self._wake.set()

    async def work(self) -> None:
        """Does what is waiting. After `Unavailable`, every room must be marked stale."""
        began = self._loop.time()
        if self._heard:
            await self._take_in_broadcasts()
        if self._stale:
            await self._recover()
        # After so long a wait, a heartbeat must record it before anything is decided.
        if self._busy and self._loop.time() - began < OUTAGE_MS / 1000:
            await self._round()

    async def _round(self) -> None:
        began, microseconds = self._loop.time(), self._clock.microseconds()
        rooms, submissions = {}, []
        for room in list(islice(self._busy, MAX_GAMES_A_ROUND)):
            del self._busy[room]
            if room.waiting and not room.closed:
                rooms[room] = commands = self._take_commands(room, began, microseconds)
                submissions.append(tickets.submission(room.game, room.head.record.ticket, commands))
        if not rooms:
            return
        earlier = await self._sequencer.sequence(submissions)
        decided = [self._decide(room, rooms[room], earlier.get(room.game)) for room in rooms]
        won = await self._commit([(room.head, steps) for room, steps, _ in decided if steps])
        await self._learn_names((room, steps) for room, steps, routine in decided if not routine)

        now = self._clock.now()
        self.metrics.count_round([room.sent for room in rooms], self._loop.time())
        news = {}
        for room, steps, routine in decided:
            if room.game in won:
                news[room.game] = steps
                self._advance(room, steps)
                if routine:
                    room.end_routine_round()
                    continue
            self._set_timer(room)
            room.forget_answered(now)
            if room.sent or (steps and room.game not in won):
                self.metrics.count_recovery()
                self.mark_stale(room)
        await self._sequencer.publish(
            news, lambda game: broadcast.of_steps(self._worker, news[game])
        )

    def _take_commands(self, room: Room, began: float, now: int) -> list[Timed]:
        """A move's time is when it reached this worker. `began` is the loop's time at `now`."""
        head, first = room.head, None
        # This spares ordinary moves the cost of working out a notice.
        may_have_lost_time = (
            room.is_held
            or head.state.at < self._outages.last_ended
            or type(room.waiting[0][0]) is not c.Play
        )
        if may_have_lost_time and (notice := self._outages.notice(head.state, now // 1000)):
            first = notice, began
        timed = [
            (now - int((began - since) * 1e6) if type(command) is c.Play else now, command)
            for command, since in room.begin_round(first)
        ]
        return tickets.in_order(timed, head.record.ticket)

    def _decide(
        self, room: Room, commands: list[Timed], earlier: list[Queued] | None
    ) -> tuple[Room, list[Step], bool]:
        """The room's new steps, and whether they are routine: ordinary moves or refusals that
        answer all that was sent, and bring no timer forward."""
        head, steps, routine = room.head, [], not earlier
        if earlier:
            commands = tickets.in_order(commands, earlier[-1].last)
            # Commands that stand before an outage's notice would be decided with the outage still
            # on the clocks. Skipping them is safe: their workers submit them again.
            if type(commands[0][1]) is not c.NoteOutage:
                commands[:0] = tickets.undecided(earlier, head.record.ticket)
        try:
            for ticket, command in commands:
                if type(command) is c.Play:
                    events = decide(head.state, command, ticket // 1000, self._dealer)
                    routine = routine and len(events) == 1 and events[0].is_routine
                else:
                    events, routine = self._events(head, command, ticket // 1000), False
                for event in events:
                    head = append(head, event, ticket)
                    steps.append(head)
        except Exception as error:
            self._set_aside(room, "the rules failed on it", error)
            steps = []
        return room, steps, routine

    def _events(self, head: Step, command: c.Command, at: int) -> list[e.Event]:
        if type(command) is c.Tick:
            return ticks.on_tick(head.state, at, self._rng)
        try:
            return decide(head.state, command, at, self._dealer)
        except Refused:
            return []  # Its sender hears why from `_recover`, once the head is known to be true.

    async def _commit(self, batches: Sequence[Batch]) -> set[str]:
        try:
            return await self._store.commit(batches) if batches else set()
        except Unavailable:
            raise
        except Exception as error:  # Nothing was committed. Going one by one finds the bad game.
            if len(batches) > 1:
                return {game for batch in batches for game in await self._commit([batch])}
            if room := self.rooms.get(batches[0][0].game):
                self._set_aside(room, "it could not be stored", error)
            return set()

    async def _learn_names(self, news: Iterable[tuple[Room, Sequence[Step]]]) -> None:
        await self.rooms.learn_names(
            (room, step.event.player)
            for room, steps in news
            for step in steps
            if type(step.event) is e.PlayerJoined
        )

    def _advance(self, room: Room, steps: Sequence[Step]) -> None:
        try:
            room.advance(steps)
        except Exception as error:
            self._set_aside(room, "it could not be told", error)

    async def _recover(self) -> None:
        """Reads newer events from Postgres, delivers them, and submits again what is unanswered."""
        rooms = [room for room in self._stale if not room.closed]
        self._stale = {}
        for room in rooms:
            room.begin_recovery()
        stored = await self._store.read_from({room.game: room.head.record.seq for room in rooms})
        for room in rooms:
            head, records = room.head.record, stored[room.game]
            if head.seq and not (records and records[0].hash == head.hash):
                logger.error("Postgres lacks event %s of game %s", head.seq, room.game)
                self.rooms.drop(room)
        await self._catch_up({room: stored[room.game] for room in rooms if not room.closed})

        now = self._clock.now()
        for room in rooms:
            try:
                room.answer_futile_requests(now)
            except Exception as error:
                self._set_aside(room, "the rules failed on it", error)
            room.requeue_unanswered(now)
            if room.waiting:
                self._busy[room] = None
            self._set_timer(room)

    async def _take_in_broadcasts(self) -> None:
        news: dict[Room, list[Record]] = {}
        while self._heard:
            game, heard = self._heard.popleft()
            if room := self.rooms.get(game):
                records = news.setdefault(room, [])
                seq = records[-1].seq if records else room.head.record.seq
                heard = [each for each in heard if each.seq > seq]
                if heard and heard[0].seq != seq + 1:
                    self.mark_stale(room)
                else:
                    records += heard
        await self._catch_up(news)
        for room in news:
            self._set_timer(room)

    async def _catch_up(self, news: Mapping[Room, Sequence[Record]]) -> None:
        committed = {}
        for room, records in news.items():
            head = room.head
            try:
                new = [each for each in records if each.seq > head.record.seq]
                if steps := [head := follow(head, record) for record in new]:
                    committed[room] = steps
            except DamagedLog as damage:
                self.rooms.set_aside(damage)
        await self._learn_names(committed.items())
        for room, steps in committed.items():
            self._advance(room, steps)

    def _set_timer(self, room: Room) -> None:
        state, now, timer = room.head.state, self._clock.now(), None
        is_held = self._outages.is_held(state, now)
        try:
            due_at = None if room.closed or is_held else ticks.due_at(state)
        except Exception as error:
            return self._set_aside(room, "the rules failed on it", error)
        if due_at is not None:
            delay = max((due_at + 1 - now) / 1000, SOONEST_TICK_SECONDS)
            timer = self._loop.call_later(delay, self.submit, room, TICK)
        return room.set_timer(timer, is_held=is_held)

    def _set_aside(self, room: Room, why: str, error: Exception) -> None:
        """One game's fault must not stop the others."""
        damage = DamagedLog(room.game, room.head.record.seq + 1, why)
        damage.__cause__ = error
        self.rooms.set_aside(damage)
