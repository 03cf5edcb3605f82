"""Postgres and Redis as a worker sees them: their promises, and their ways of failing."""

import asyncio
from collections import defaultdict

from games.live.roster import DEAD_MS, OUTAGE_MS, Pulse
from games.log.derive import worker_of
from games.log.records import origin
from games.log.store import BadData, Unavailable

EPOCH_MS = 1_800_000_000_000


class Postgres:
    def __init__(self):
        self.steps = {}
        self.poisoned = set()
        self.down = False
        self._seen_at = {}
        self._outages = []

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

    def pulse(self, worker, now):
        if self._seen_at and (last := max(self._seen_at.values())) < now - OUTAGE_MS:
            self._outages.insert(0, (last, now))
        self._seen_at[worker] = now

        def is_alive(seen_at):
            excused = sum(max(0, end - max(began, seen_at)) for began, end in self._outages)
            return now - seen_at - DEAD_MS < excused

        others = {id: {} for id, seen in self._seen_at.items() if id != worker and is_alive(seen)}
        return Pulse(list(self._outages), others)

    def unattended(self, workers):
        return [
            game
            for game in self.steps
            if not (state := self.head(game).state).result
            and not any(worker_of(seat.socket or "") in workers for seat in state.seated())
        ]


class Redis:
    def __init__(self):
        self.streams = defaultdict(list)
        self.subscribers = {}
        self.skew_ms = 0
        self.down = False

    def now_us(self):
        return int((asyncio.get_running_loop().time() * 1000 + EPOCH_MS + self.skew_ms) * 1000)

    def sequence(self, lines):
        placed = []
        for game, cursor, *fields in lines:
            stream = self.streams[game]
            earlier = [entry for entry in stream if entry[0] > cursor]
            top, tickets = earlier[-1][0] if earlier else cursor, []
            for waited, text in zip(fields[::2], fields[1::2], strict=True):
                top = max(self.now_us() - waited, top + 1)
                tickets.append(top)
                stream.append((top, text))
            stream[:] = [entry for entry in stream if entry[0] >= cursor]
            placed.append((tickets, earlier))
        return placed


class Link:
    """One worker's store, sequencer and roster, over a network that loses things."""

    def __init__(self, world):
        self._world, self._postgres, self._redis = world, world.postgres, world.redis
        self._loop = asyncio.get_running_loop()
        self._offset = EPOCH_MS
        self.dead = False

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
        return await self._call(self._postgres, self._postgres.commit, batches)

    async def read_from(self, heads):
        def read():
            return {game: self._postgres.records(game, seq - 1) for game, seq in heads.items()}

        return await self._call(self._postgres, read)

    async def page(self, game, after, limit):
        return (await self._call(self._postgres, self._postgres.records, game, after))[:limit]

    async def names(self, players):
        return await self._call(self._postgres, dict)

    async def pulse(self, worker, now, tally):
        return await self._call(self._postgres, self._postgres.pulse, worker, now)

    async def unattended(self, workers):
        return await self._call(self._postgres, self._postgres.unattended, workers)

    def now(self):
        return int(self._loop.time() * 1000 + self._offset)

    async def set_clock(self):
        now_us = await self._call(self._redis, self._redis.now_us)
        self._offset = now_us / 1000 - self._loop.time() * 1000

    async def sequence(self, lines):
        return await self._call(self._redis, self._redis.sequence, lines)

    async def publish(self, message):
        def fan_out(text):
            for hear in self._redis.subscribers.values():
                if not self._world.strikes("dropped_broadcast"):
                    self._loop.call_later(self._world.latency(), hear, text)

        await self._call(self._redis, fan_out, message())

    async def listen(self, hear, subscribed):
        try:
            while True:
                if self not in self._redis.subscribers and not self._redis.down:
                    self._redis.subscribers[self] = hear
                    subscribed()
                await asyncio.sleep(0.25)
        finally:
            self._redis.subscribers.pop(self, None)

    async def close(self):
        pass
