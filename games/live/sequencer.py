"""Redis: the order of each game's commands, the clock, and the workers' channel."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.resources import files
from typing import Any

import msgspec
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from ..log.store import Unavailable

CHANNEL = "piles:workers"
SCRIPT = files(__package__).joinpath("sequence.lua").read_text()
PATIENCE_SECONDS = 2
RETRY_SECONDS = 0.25

Line = list[Any]
"""A game's id and cursor, then for each command how long it has waited and its text."""

Placed = tuple[list[int], list[tuple[int, str]]]
"""The tickets of a line's commands, and the tickets and texts of those that stood before them."""

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(list[Placed]).decode


class Sequencer:
    def __init__(self, url: str) -> None:
        # Nothing is resent behind the pump's back: it recovers, and submits again in order.
        self._redis = Redis.from_url(
            url,
            retry=Retry(NoBackoff(), 0),
            socket_timeout=PATIENCE_SECONDS,
            socket_connect_timeout=PATIENCE_SECONDS,
            max_connections=4,
        )
        self._script = self._redis.register_script(SCRIPT)
        self._offset = time.time() - time.monotonic()
        self._alone = False

    def now(self) -> int:
        """Redis's time in milliseconds, estimated so as never to be ahead of it."""
        return int((time.monotonic() + self._offset) * 1000)

    async def set_clock(self) -> None:
        seconds, microseconds = await self._ask(self._redis.time())
        self._offset = seconds + microseconds / 1e6 - time.monotonic()

    async def sequence(self, lines: Sequence[Line]) -> list[Placed]:
        _, listeners, placed = await self._ask(self._script(args=[_encode(lines), CHANNEL]))
        self._alone = listeners <= 1
        return _decode(placed)

    async def publish(self, message: Callable[[], bytes]) -> None:
        """Tells the other workers, if the last round found any."""
        if not self._alone:
            await self._ask(self._redis.publish(CHANNEL, message()))

    async def listen(self, hear: Callable[[bytes], None], subscribed: Callable[[], None]) -> None:
        """Runs for ever. Whatever was published before each `subscribed()` may have been missed."""
        while True:
            with suppress(RedisError, OSError):
                async with self._redis.pubsub() as channel:
                    await channel.subscribe(CHANNEL)
                    await self._relay(channel, hear, subscribed)
            await asyncio.sleep(RETRY_SECONDS)

    async def close(self) -> None:
        await self._redis.aclose()

    @staticmethod
    async def _relay(
        channel: Any, hear: Callable[[bytes], None], subscribed: Callable[[], None]
    ) -> None:
        """Returns when a ping gets no answer, since a cut connection is otherwise only silent."""
        pinged = False
        while (message := await channel.get_message(timeout=PATIENCE_SECONDS)) or not pinged:
            pinged = message is None
            if message is None:
                await channel.ping()
            elif message["type"] == "message":
                hear(message["data"])
            elif message["type"] == "subscribe":
                subscribed()

    @staticmethod
    async def _ask(question: Any) -> Any:
        try:
            return await question
        except (RedisError, OSError) as error:
            raise Unavailable(f"Redis: {error}") from error
