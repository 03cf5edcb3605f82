"""The way of an action: into line in Redis, through the rules, into Postgres, and only then out.

One task does all of it for all of a worker's games, a step at a time, so a game's head never moves
under a round. Whatever goes wrong has one remedy, `recover`.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from random import Random

import msgspec

from ..bots import ticks
from ..log.records import DamagedLog, Record, Step, append, follow
from ..log.sql import Batch
from ..log.store import Store, Unavailable
from ..rules import commands as c
from ..rules import events as e
from ..rules.deal import shuffling
from ..rules.decide import decide
from ..rules.messages import QUICK_MOVES
from ..rules.refusals import Refused
from . import broadcast
from .metrics import Tally
from .room import Entry, Outcome, Room
from .rooms import Rooms
from .sequencer import Line, Placed, Sequencer

logger = logging.getLogger(__name__)

TICK = c.Tick()
ROUTINE = QUICK_MOVES | {e.ActionRefused}
SOONEST_TICK_SECONDS = 0.002
MAX_UNREAD_BROADCASTS = 10_000
MAX_GAMES_A_ROUND = 200
"""A larger round saves little more, and its first action waits for its last."""

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(c.Sequenced).decode


class Pump:
    def __init__(self, worker: str, store: Store, sequencer: Sequencer, rng: Random) -> None:
        self.worker = worker
        self.tally = Tally()
        self.rooms = Rooms(store, self.tally)
        self.outages: Sequence[tuple[int, int]] = ()
        """When each recent outage began and ended, newest first."""
        self.wake = asyncio.Event()

        self._store = store
        self._sequencer = sequencer
        self._rng = rng
        self._dealer = shuffling(rng)
        self._loop = asyncio.get_running_loop()
        self._busy: dict[Room, None] = {}
        self._stale: dict[Room, None] = {}
        self._heard: deque[Mapping[str, msgspec.Raw]] = deque(maxlen=MAX_UNREAD_BROADCASTS)

    def submit(self, room: Room, command: c.Command) -> None:
        room.waiting.append((command, self._loop.time()))
        self._busy[room] = None
        self.wake.set()

    async def request(self, room: Room, request: c.Request) -> Outcome:
        """Waits until the request is committed, or raises `Refused`."""
        if request.request in room.answers:
            raise Unavailable("the same request is still under way")
        answer = room.answers[request.request] = self._loop.create_future()
        if room.would_change(request, self._sequencer.now()):
            self.submit(room, request)
        else:
            room.doubted.append((request, self._loop.time()))
            self.doubt(room)
        try:
            return await answer
        finally:
            if room.answers.get(request.request) is answer:
                del room.answers[request.request]

    def doubt(self, room: Room) -> None:
        """Has the room checked against Postgres before the next round."""
        self._stale[room] = None
        self.wake.set()

    def hear(self, games: Mapping[str, msgspec.Raw]) -> None:
        self._heard.append(games)
        self.wake.set()

    @property
    def idle(self) -> bool:
        return not (self._busy or self._stale or self._heard)

    async def work(self) -> None:
        """Does what is waiting. After `Unavailable`, every room must be doubted."""
        if self._heard:
            await self._take_in_broadcasts()
        if self._stale:
            await self._recover()
        if self._busy:
            await self._round()

    async def _round(self) -> None:
        began, rooms, lines = self._loop.time(), [], []
        for room in list(islice(self._busy, MAX_GAMES_A_ROUND)):
            del self._busy[room]
            if room.waiting and not room.closed:
                rooms.append(room)
                lines.append(self._line(room, began))
        if not rooms:
            return
        placed = await self._sequencer.sequence(lines)
        for room, place in zip(rooms, placed, strict=True):
            self._decide(room, place)
        won = await self._commit([(room.head, room.decided) for room in rooms if room.decided])
        await self._learn_names((room, room.decided) for room in rooms if not room.routine)

        now, ended = self._sequencer.now(), self._loop.time()
        self.tally.count_round([room.sent for room in rooms], ended)
        news = [room.decided for room in rooms if room.game in won]
        for room in rooms:
            self._settle(room, room.game in won, now)
        if news:
            await self._sequencer.publish(lambda: broadcast.of_round(self.worker, news))

    def _settle(self, room: Room, won: bool, now: int) -> None:
        decided, room.decided = room.decided, ()
        if won:
            self._advance(room, decided)
            if room.routine:
                room.sent = []
                return
        self._set_timer(room)
        room.forget_answered(now)
        if room.sent or (decided and not won):
            self.tally.recoveries += 1
            self.doubt(room)

    def _line(self, room: Room, now: float) -> Line:
        room.sent, room.waiting = room.waiting, []
        state = room.head.state
        ended = self.outages[0][1] if self.outages else 0
        if state.at < ended and state.outage_ended < ended and state.seq and not state.result:
            lost = sum(max(0, end - max(began, state.at)) for began, end in self.outages)
            room.sent.insert(0, (c.NoteOutage(ended - lost, ended), now))
        line: Line = [room.game, room.head.record.ticket]
        for command, since in room.sent:
            waited = int((now - since) * 1e6) if type(command) is c.Play else 0
            line += (waited, _encode(command).decode())
        return line

    def _decide(self, room: Room, placed: Placed) -> None:
        tickets, earlier = placed
        line: Iterable[tuple[int, Entry]] = zip(tickets, room.sent, strict=True)
        # What a frozen Redis ran on thawing is timed at the outage's end, and would be decided
        # with the outage still on the clocks. Passing it over is safe: its worker submits it again.
        if earlier and type(room.sent[0][0]) is not c.NoteOutage:
            line = chain(_readable(earlier), line)
        head, steps, routine = room.head, [], not earlier
        try:
            for ticket, (command, _) in line:
                if type(command) is c.Play:
                    events = decide(head.state, command, ticket // 1000, self._dealer)
                    routine = routine and len(events) == 1 and type(events[0]) in ROUTINE
                else:
                    events, routine = self._events(head, command, ticket // 1000), False
                for event in events:
                    head = append(head, event, ticket)
                    steps.append(head)
        except Exception as error:
            self._set_aside(room, "the rules failed on it", error)
            steps = []
        room.decided, room.routine = steps, routine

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
            room.sent += room.doubted
            room.doubted = []
        stored = await self._store.read_from({room.game: room.head.record.seq for room in rooms})
        for room in rooms:
            head, records = room.head.record, stored[room.game]
            if head.seq and not (records and records[0].hash == head.hash):
                logger.error("Postgres lacks event %s of game %s", head.seq, room.game)
                self.rooms.drop(room)
        await self._catch_up({room: stored[room.game] for room in rooms if not room.closed})

        now = self._sequencer.now()
        for room in rooms:
            try:
                room.answer_futile_requests(now)
            except Exception as error:
                self._set_aside(room, "the rules failed on it", error)
            room.forget_answered(now)
            room.waiting[:0], room.sent = room.sent, []
            if room.waiting:
                self._busy[room] = None
            self._set_timer(room)

    async def _take_in_broadcasts(self) -> None:
        news: dict[Room, list[Record]] = {}
        while self._heard:
            for game, encoded in self._heard.popleft().items():
                if room := self.rooms.get(game):
                    records = news.setdefault(room, [])
                    seq = records[-1].seq if records else room.head.record.seq
                    heard = [each for each in broadcast.decode_records(encoded) if each.seq > seq]
                    if heard and heard[0].seq != seq + 1:
                        self.doubt(room)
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
        if room.timer:
            room.timer.cancel()
            room.timer = None
        try:
            due_at = ticks.due_at(room.head.state) if not room.closed else None
        except Exception as error:
            return self._set_aside(room, "the rules failed on it", error)
        if due_at is not None:
            delay = max((due_at + 1 - self._sequencer.now()) / 1000, SOONEST_TICK_SECONDS)
            room.timer = self._loop.call_later(delay, self.submit, room, TICK)
        return None

    def _set_aside(self, room: Room, why: str, error: Exception) -> None:
        """One game's fault must not stop the others."""
        damage = DamagedLog(room.game, room.head.record.seq + 1, why)
        damage.__cause__ = error
        self.rooms.set_aside(damage)


def _readable(entries: Sequence[tuple[int, str]]) -> list[tuple[int, Entry]]:
    """Passing over a newer release's command is safe: its own worker submits it again."""
    commands: list[tuple[int, Entry]] = []
    for ticket, text in entries:
        try:
            commands.append((ticket, (_decode(text), 0.0)))
        except msgspec.DecodeError:
            logger.warning("Passed over a command that this release cannot read")
    return commands
