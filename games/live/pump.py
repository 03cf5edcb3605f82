"""The way of an action: into line in Redis, through the rules, into Postgres, and only then out.

One task does all of it for all of a worker's games, a step at a time, so a game's head never moves
under a round. Whatever goes wrong has one remedy, `recover`.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Mapping, Sequence
from random import Random

import msgspec

from ..bots import ticks
from ..log.records import DamagedLog, Record, Step, append, follow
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
SOONEST_TICK_SECONDS = 0.002
MAX_UNREAD_BROADCASTS = 10_000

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
        rooms = [room for room in self._busy if room.waiting and self._holds(room)]
        self._busy = {}
        if not rooms:
            return
        began = self._loop.time()
        lines = [self._line(room, began) for room in rooms]
        placed = await self._sequencer.sequence(lines)
        decided = {
            room: steps
            for room, place in zip(rooms, placed, strict=True)
            if (steps := self._decide(room, place))
        }
        won = await self._commit(decided) if decided else {}
        batches = [(room.head, steps) for room, steps in won.items()]
        await self._advance(won)

        now, ended = self._sequencer.now(), self._loop.time()
        self.tally.count_round([room.sent for room in rooms], ended)
        for room in rooms:
            if not _keeps_timer(room.sent, won.get(room)):
                self._set_timer(room)
            room.forget_answered(now)
            if room.sent or (room in decided and room not in won):
                self.tally.recoveries += 1
                self.doubt(room)
        if batches:
            await self._sequencer.publish(lambda: broadcast.of_round(self.worker, batches))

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

    def _decide(self, room: Room, placed: Placed) -> list[Step]:
        tickets, earlier = placed
        line = [(ticket, entry[0]) for ticket, entry in zip(tickets, room.sent, strict=True)]
        # What a frozen Redis ran on thawing has a ticket from the outage's end, and would be decided
        # with the outage still on the clocks. Passing it over is safe: its worker submits it again.
        if earlier and type(line[0][1]) is not c.NoteOutage:
            line[:0] = _readable(earlier)
        head, steps = room.head, []
        try:
            for ticket, command in line:
                for event in self._events(head, command, ticket // 1000):
                    head = append(head, event, ticket)
                    steps.append(head)
        except Exception as error:
            self._set_aside(room, "the rules failed on it", error)
            return []
        return steps

    def _events(self, head: Step, command: c.Command, at: int) -> list[e.Event]:
        if type(command) is c.Tick:
            return ticks.on_tick(head.state, at, self._rng)
        try:
            return decide(head.state, command, at, self._dealer)
        except Refused:
            return []  # Its sender hears why from `_recover`, once the head is known to be true.

    async def _commit(self, decided: dict[Room, list[Step]]) -> dict[Room, list[Step]]:
        try:
            won = await self._store.commit([(room.head, steps) for room, steps in decided.items()])
            return {room: steps for room, steps in decided.items() if room.game in won}
        except Unavailable:
            raise
        except Exception as error:  # Nothing was committed. Going one by one finds the bad game.
            committed: dict[Room, list[Step]] = {}
            for room, steps in decided.items():
                if len(decided) == 1:
                    self._set_aside(room, "it could not be stored", error)
                else:
                    committed |= await self._commit({room: steps})
            return committed

    async def _advance(self, committed: Mapping[Room, Sequence[Step]]) -> None:
        await self.rooms.learn_names(
            (room, step.event.player)
            for room, steps in committed.items()
            for step in steps
            if type(step.event) is e.PlayerJoined
        )
        for room, steps in committed.items():
            try:
                room.advance(steps)
            except Exception as error:
                self._set_aside(room, "it could not be told", error)

    async def _recover(self) -> None:
        """Reads newer events from Postgres, delivers them, and submits again what is unanswered."""
        rooms = [room for room in self._stale if self._holds(room)]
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
        await self._catch_up({room: stored[room.game] for room in rooms if self._holds(room)})

        now = self._sequencer.now()
        for room in filter(self._holds, rooms):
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
        for room in filter(self._holds, news):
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
        await self._advance(committed)

    def _set_timer(self, room: Room) -> None:
        if room.timer:
            room.timer.cancel()
            room.timer = None
        try:
            due_at = ticks.due_at(room.head.state) if self._holds(room) else None
        except Exception as error:
            return self._set_aside(room, "the rules failed on it", error)
        if due_at is not None:
            delay = max((due_at + 1 - self._sequencer.now()) / 1000, SOONEST_TICK_SECONDS)
            room.timer = self._loop.call_later(delay, self.submit, room, TICK)
        return None

    def _holds(self, room: Room) -> bool:
        return self.rooms.get(room.game) is room

    def _set_aside(self, room: Room, why: str, error: Exception) -> None:
        """One game's fault must not stop the others."""
        damage = DamagedLog(room.game, room.head.record.seq + 1, why)
        damage.__cause__ = error
        self.rooms.set_aside(damage)


def _keeps_timer(sent: Sequence[Entry], steps: Sequence[Step] | None) -> bool:
    """People's ordinary moves bring nothing forward, and an early tick does no harm."""
    if steps is None or len(steps) != len(sent):
        return False
    for (command, _), step in zip(sent, steps, strict=True):
        if type(command) is not c.Play or type(step.event) not in QUICK_MOVES:
            return False
    return True


def _readable(entries: Sequence[tuple[int, str]]) -> list[tuple[int, c.Command]]:
    """Passing over a newer release's command is safe: its own worker submits it again."""
    commands: list[tuple[int, c.Command]] = []
    for ticket, text in entries:
        try:
            commands.append((ticket, _decode(text)))
        except msgspec.DecodeError:
            logger.warning("Passed over a command that this release cannot read")
    return commands
