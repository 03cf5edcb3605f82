"""Postgres and Redis as a worker sees them: their promises, and their ways of failing."""

import asyncio
from collections import defaultdict

from games.live.outages import OUTAGE_MS
from games.live.registry import DEAD_MS, Heartbeat
from games.live.tickets import Queued
from games.log.derive import worker_of
from games.log.records import origin
from games.log.store import BadData, Unavailable

EPOCH_MS = 1_800_000_000_000


class Postgres:
    def __init__(self):
        self.steps = {}
        self.poisoned = set()
        self.down = False
        self.refuses_commits = False
        self._seen_at = {}
        self._outages = {}

    def head(self, game):
        return self.steps[game][-1] if self.steps.get(game) else origin(game)

    def commit(self, batches):
        if any(head.game in self.poisoned for head, _ in batches):
            raise BadData("poison")
        won = set()
        for head, steps in batches:
            if self.head(head.game).record.hash == head.record.hash:
                self.steps.setdefault(head.game, []).extend(steps)
                won.add(head.game)
        return won

    def records(self, game, after):
        return [step.record for step in self.steps.get(game, [])[max(after, 0) :]]

    def heartbeat(self, worker, now, stalled_since):
        last = max(self._seen_at.values(), default=now)
        now = self._seen_at[worker] = max(now, last)
        since = min(stalled_since or now, last if last < now - OUTAGE_MS else now)
        if since < now:
            began = max((b for b, ended in self._outages.items() if ended > since), default=since)
            self._outages[began] = now
        outages = list(self._outages.items())

        def silence(seen_at):
            return now - seen_at - sum(max(0, end - max(began, seen_at)) for began, end in outages)

        seen = {id: at for id, at in self._seen_at.items() if id != worker}
        others = {id: {} for id, at in seen.items() if silence(at) < DEAD_MS}
        silent = {id: at for id, at in seen.items() if silence(at) > OUTAGE_MS}
        return Heartbeat(now, outages, others, silent)

    def unattended(self, workers):
        return [
            game
            for game in self.steps
            if not (state := self.head(game).state).result
            and not any(worker_of(seat.socket or "") in workers for seat in state.seated())
        ]


class Redis:
    def __init__(self):
        self.queues = defaultdict(list)
        self.subscribers = {}
        self.skew_ms = 0
        self.down = False

    def now_us(self):
        return int((asyncio.get_running_loop().time() * 1000 + EPOCH_MS + self.skew_ms) * 1000)

    def sequence(self, submissions):
        waiting = {}
        for new in submissions:
            earlier = [each for each in self.queues[new.game] if each.last > new.cursor]
            after = earlier[-1].last if earlier else new.cursor
            queued = Queued(after, max(new.last, after + new.count), new.text)
            self.queues[new.game] = [*earlier, queued]
            if earlier:
                waiting[new.game] = earlier
        return waiting


class Network:
    """One worker's store, sequencer and registry, over a network that loses things."""

    def __init__(self, world):
        self._world, self._postgres, self._redis = world, world.postgres, world.redis
        self._loop = asyncio.get_running_loop()
        self.dead = False
        self.subscriber, self.following = self, set()
        self.follow, self.unfollow = self.following.add, self.following.discard

    async def _call(self, service, function, *arguments):
        world = self._world
        await asyncio.sleep(world.latency())
        if service.down and function.__name__ in ("commit", "sequence"):
            world.on_thaw.append(lambda: function(*arguments))  # It was only frozen.
        if self.dead or service.down or world.strikes("lost_request"):
            raise Unavailable("lost request")
        if function.__name__ in ("commit", "sequence") and world.strikes("late_commit"):
            self._loop.call_later(world.rng.uniform(0, 1.5), function, *arguments)
            raise Unavailable("timed out")
        result = function(*arguments)
        await asyncio.sleep(world.latency())
        if self.dead or world.strikes("lost_reply"):
            raise Unavailable("lost reply")
        return result

    async def commit(self, batches):
        if self._postgres.refuses_commits:
            raise Unavailable("refused")
        return await self._call(self._postgres, self._postgres.commit, batches)

    async def read_from(self, heads):
        def read():
            return {game: self._postgres.records(game, seq - 1) for game, seq in heads.items()}

        return await self._call(self._postgres, read)

    async def page(self, game, after, limit):
        return (await self._call(self._postgres, self._postgres.records, game, after))[:limit]

    async def length_if_ended(self, game):
        result = self._postgres.steps[game][-1].state.result
        return result and result.seq

    @property
    def rounds(self):
        return self

    async def rows(self, statement, values):
        """Only names are asked for in this way, and nobody here has an account."""
        return await self._call(self._postgres, list)

    async def check_log(self):
        pass  # A refusal of commits is one that no check foresees.

    check_disk = check_log

    async def heartbeat(self, worker, now, metrics, stalled_since):
        return await self._call(
            self._postgres, self._postgres.heartbeat, worker, now, stalled_since
        )

    async def unattended(self, workers):
        return await self._call(self._postgres, self._postgres.unattended, workers)

    async def time(self):
        return await self._call(self._redis, self._redis.now_us) / 1e6

    async def sequence(self, submissions):
        return await self._call(self._redis, self._redis.sequence, submissions)

    async def publish(self, games, message):
        def fan_out(texts):
            for network, hear in self._redis.subscribers.items():
                for game in filter(network.following.__contains__, texts):
                    if not self._world.strikes("dropped_broadcast"):
                        self._loop.call_later(self._world.latency(), hear, texts[game])

        if games:
            await self._call(self._redis, fan_out, {game: message(game) for game in games})

    async def listen(self, hear, subscribed):
        try:
            while True:
                if self not in self._redis.subscribers and not self._redis.down:
                    self._redis.subscribers[self] = hear
                    subscribed(None)
                await asyncio.sleep(0.25)
        finally:
            self._redis.subscribers.pop(self, None)

    async def close(self):
        pass
