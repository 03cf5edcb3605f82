"""Listening on Redis: to all workers' channel, and to that of each game that this one holds."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import NoPermissionError, RedisError

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 2
RETRY_SECONDS = 0.25

Hear = Callable[[bytes], None]
Subscribed = Callable[[str | None], None]
"""Gets the game, or None for all workers' channel. What came before may have been missed."""


class Subscriber:
    def __init__(self, redis: Redis, channel: str) -> None:
        self.confirmed: set[str] = set()
        """The games for which Redis counts this worker as a listener."""
        self._redis, self._channel = redis, channel
        self._wanted: set[str] = set()
        self._changed = asyncio.Event()

    def follow(self, game: str) -> None:
        self._wanted.add(game)
        self._changed.set()

    def unfollow(self, game: str) -> None:
        self._wanted.discard(game)
        self._changed.set()

    async def listen(self, hear: Hear, subscribed: Subscribed) -> None:
        """Runs for ever."""
        refusal = ""
        while True:
            try:
                await self._connect(hear, subscribed)
            except NoPermissionError as error:
                if str(error) != refusal:
                    logger.error("Redis's user may not SUBSCRIBE to %s: %s", self._channel, error)
                refusal = str(error)
            except (RedisError, OSError):
                refusal = ""  # The heartbeat meets the same failure, and reports it.
            self.confirmed.clear()
            await asyncio.sleep(RETRY_SECONDS)

    async def _connect(self, hear: Hear, subscribed: Subscribed) -> None:
        async with self._redis.pubsub() as pubsub:
            await pubsub.subscribe(self._channel)
            work = self._relay(pubsub, hear, subscribed), self._keep_subscriptions(pubsub)
            tasks = [asyncio.create_task(each) for each in work]
            try:
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                done.pop().result()
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)

    async def _keep_subscriptions(self, pubsub: Any) -> None:
        asked: set[str] = set()
        while True:
            self._changed.clear()
            new, old, asked = self._wanted - asked, asked - self._wanted, set(self._wanted)
            self.confirmed -= old
            for send, games in (pubsub.subscribe, new), (pubsub.unsubscribe, old):
                if games:
                    await send(*(f"{self._channel}:{game}" for game in games))
            await self._changed.wait()

    async def _relay(self, pubsub: Any, hear: Hear, subscribed: Subscribed) -> None:
        """Returns when a ping gets no answer, since a cut connection is otherwise only silent."""
        pinged = False
        while (message := await pubsub.get_message(timeout=TIMEOUT_SECONDS)) or not pinged:
            pinged = message is None
            if message is None:
                await pubsub.ping()
            elif message["type"] == "message":
                hear(message["data"])
            elif message["type"] == "subscribe":
                game = message["channel"].decode()[len(self._channel) + 1 :]
                if game in self._wanted:
                    self.confirmed.add(game)
                subscribed(game or None)
