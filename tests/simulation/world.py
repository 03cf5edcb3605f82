"""One simulated run: a storm of faults, a calm, and then the promises are checked."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from random import Random
from uuid import UUID

from games.bots import ticks
from games.live.clock import Clock
from games.live.worker import Worker
from games.log.audit import verify
from games.log.records import DamagedLog
from games.log.store import Unavailable
from games.protocol.views import view
from games.rules import commands as c
from games.rules import events as e
from games.rules.options import Options
from games.rules.refusals import Refused

from .clock import VirtualLoop
from .players import Person
from .services import Network, Postgres, Redis

FAULTS = {
    "lost_request": 0.01,
    "lost_reply": 0.01,
    "late_commit": 0.03,
    "dropped_broadcast": 0.3,
    "reload": 0.03,
    "lost_redis": 0.1,
    "clock_back": 0.02,
    "dead_worker": 0.03,
    "outage": 0.015,
    "refused_commits": 0.01,
    "cut_off_worker": 0.01,
    "clock_forward": 0.01,
}
"""The chance of each at every opportunity. From `lost_redis` on, that is every `STORM_STEP`."""

STORM_SECONDS, STORM_STEP, CALM_SECONDS = 12, 0.2, 8


class Broken(AssertionError):
    pass


class World:
    def __init__(self, seed, faults=None):
        self.rng = Random(seed)
        self._is_mix = faults is None
        if faults is None:  # A fault that is always on can hide another's effect.
            faults = [name for name in FAULTS if self.rng.random() < 0.6]
        self.faults = {name: FAULTS[name] for name in faults}
        self.postgres, self.redis = Postgres(), Redis()
        self.games = [str(UUID(int=self.rng.getrandbits(128))) for _ in range(2)]
        self.workers, self.people = [], []
        self.struck = Counter()
        self.playing = True
        self.on_thaw = []
        self._networks, self._failures = {}, []

    def run(self):
        """Raises `Broken` if a promise is."""
        logging.disable()
        try:
            with asyncio.Runner(loop_factory=VirtualLoop) as runner:
                runner.run(self._live())
        finally:
            logging.disable(logging.NOTSET)
        if self._failures:
            raise Broken(self._failures[0])
        return self

    def fail(self, why):
        self._failures.append(why)

    def strikes(self, fault):
        strikes = self.rng.random() < self.faults.get(fault, 0)
        self.struck[fault] += strikes
        return strikes

    def latency(self):
        return self.rng.expovariate(1 / 0.004) if self.rng.random() < 0.98 else 0.15

    async def insist(self, game, request):
        """Repeats a REST request, on any worker, until it is answered."""
        while True:
            with suppress(Unavailable):
                reply = await self.rng.choice(self.workers).request(game, request)
                if reply.state.seq > self.postgres.head(game).record.seq:
                    self.fail("a request was answered before it was committed")
                return reply
            await asyncio.sleep(0.2)

    async def _live(self):
        for _ in range(self.rng.randint(1, 3)):
            self._start_worker()
        async with asyncio.TaskGroup() as group:
            tables = [group.create_task(self._table(game)) for game in self.games]
            for _ in range(round(STORM_SECONDS / STORM_STEP)):
                await asyncio.sleep(STORM_STEP)
                await self._storm()
            self.faults, self.playing = {}, False
            await asyncio.sleep(CALM_SECONDS)
            for game in self.games:
                self._check(game)
            for table in tables:
                table.cancel()

    async def _table(self, game):
        players = [f"p{n}" for n in range(self.rng.randint(2, 3))]
        options = Options(verification=self.rng.choice(["automatic", "players"]))
        with suppress(DamagedLog):
            await self.insist(game, c.CreateGame(options, players[0], request="create"))
            with suppress(Refused):
                await self.insist(game, c.AddBot(players[0], "hard", request="bot"))
        people = [Person(self, game, player) for player in (*players, None)]
        self.people += people
        await asyncio.gather(*(person.live() for person in people))

    def _start_worker(self):
        network, clock = Network(self), Clock(asyncio.get_running_loop().time)
        worker = Worker(network, network, network, clock, Random(self.rng.random()))
        self._networks[worker] = network
        self.workers.append(worker)
        worker.start()

    async def _storm(self):
        if self.strikes("lost_redis"):
            self.redis.queues.clear()
        if self.strikes("clock_back"):
            self.redis.queues.clear()
            self.redis.subscribers.clear()
            self.redis.skew_ms -= self.rng.choice([700, 40_000])
        if self.strikes("dead_worker"):
            dead = self.workers.pop(self.rng.randrange(len(self.workers)))
            self._networks[dead].dead = True
            for person in self.people:
                if person.socket and person.socket.worker is dead:
                    person.socket.is_open = False
            self._start_worker()
            await dead.stop()
        if self.strikes("outage"):
            service = self.rng.choice([self.postgres, self.redis])
            service.down = True
            await asyncio.sleep(self.rng.choice([0.5, 4, 100]))
            service.down = False
            while self.on_thaw:
                self.on_thaw.pop(0)()
        if self.strikes("refused_commits"):
            self.postgres.refuses_commits = True
            await asyncio.sleep(self._fault_seconds(100))
            self.postgres.refuses_commits = False
        if self.strikes("cut_off_worker"):
            network = self._networks[self.rng.choice(self.workers)]
            network.dead = True
            await asyncio.sleep(self._fault_seconds(40))
            network.dead = False
        if self.strikes("clock_forward"):
            self.redis.skew_ms += 100_000

    def _fault_seconds(self, to_cost_a_seat):
        """Retries make a long one slow to simulate, so only a fault that is alone lasts long."""
        return self.rng.choice([0.5, 3, 6]) if self._is_mix else to_cost_a_seat

    def _now(self):
        return min(worker.now() for worker in self.workers)

    def _check(self, game):
        if game in self.postgres.poisoned:
            return
        steps = self.postgres.steps[game]
        state = verify(game, [step.record for step in steps]).state
        events = [step.event for step in steps]
        for person in self.people:
            if person.game == game:
                self._check_person(person, state, events)
        if sum(isinstance(event, e.BotAdded) for event in events) != 1:
            self.fail("a repeated request did not apply exactly once")
        if any(isinstance(event, e.StandInStarted | e.GameEnded) for event in events):
            self.fail("an outage counted against a clock")
        for before, step in pairwise(steps):
            if getattr(step.event, "by", None) and step.state.at < ticks.due_at(before.state):
                self.fail(f"a bot moved early, at event {step.record.seq}")
        due_at = ticks.due_at(state)
        if due_at is not None and due_at < self._now() - 1500:
            self.fail("what was due never happened")

    def _check_person(self, person, state, events):
        seat = state.seat_of(person.player)
        number = seat.number if seat else None
        moves = [each for each in events if isinstance(each, e.Move) and each.seat == number]
        ids, wanted = [move.id for move in moves if move.id], list(range(1, len(person.sent) + 1))
        if ids != (wanted[: len(ids)] if state.result else wanted):
            self.fail(f"{person.player} sent {len(wanted)} actions, and the log has {ids}")
        # Bots are still playing, so a screen may be a moment behind, but no more.
        recent = self.postgres.steps[person.game]
        since = self._now() - 2500
        settled = max(n for n, step in enumerate(recent) if step.state.at < since or not n)
        if not any(person.view == view(step.state, number, {}) for step in recent[settled:]):
            self.fail(f"the screen of {person.player} did not converge")
