"""Redis: the order of each game's commands, the clock, and the workers' channel."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha1
from importlib.resources import files
from typing import Any

import msgspec
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError

from ..log.store import SILENT, Unavailable
from ..log.watchdog import Watchdog

SCRIPT = files(__package__).joinpath("sequence.lua").read_text()
SCRIPT_ID = sha1(SCRIPT.encode(), usedforsecurity=False).hexdigest()
TIME_IF_WRITABLE = "redis.call('SET', 'piles:pulse', '', 'EX', 60) return redis.call('TIME')"
"""A Redis that is full, or has become a replica, still tells the time, but play has stopped."""
PATIENCE_SECONDS = 2
RETRY_SECONDS = 0.25

Line = list[Any]
"""A game's id and cursor, then for each command how long it has waited and its text."""

Placed = tuple[list[int], list[tuple[int, str]]]
"""The tickets of a line's commands, and the tickets and texts of those that stood before them."""

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(list[Placed]).decode


def channel_of(client: Any) -> str:
    """Pub/sub ignores database numbers, so two sites on one Redis would hear each other."""
    return f"piles:workers:{client.get_connection_kwargs().get('db', 0)}"


class Sequencer:
    """All but `listen` share one connection, so they are for one task alone."""

    def __init__(self, url: str) -> None:
        # Nothing is resent behind the pump's back: it recovers, and submits again in order.
        self._redis = Redis.from_url(
            url,
            protocol=2,
            retry=Retry(NoBackoff(), 0),
            socket_timeout=PATIENCE_SECONDS,
            socket_connect_timeout=PATIENCE_SECONDS,
        )
        self._channel = channel_of(self._redis)
        # With a timeout of its own, redis-py would make a task and two timers for each command.
        self._connection = self._redis.connection_pool.make_connection()
        self._connection.socket_timeout = None
        self._watchdog = Watchdog(lambda: self._asker.cancel())
        self._asker: Any = None
        self._offset = time.time() - time.monotonic()
        self._alone = False

    def now(self) -> int:
        """Redis's time in milliseconds, estimated so as never to be ahead of it."""
        return int((time.monotonic() + self._offset) * 1000)

    async def set_clock(self) -> None:
        seconds, microseconds = map(int, await self._ask("EVAL", TIME_IF_WRITABLE, 0))
        self._offset = seconds + microseconds / 1e6 - time.monotonic()

    async def sequence(self, lines: Sequence[Line]) -> list[Placed]:
        arguments = 0, _encode(lines), self._channel
        try:
            _, listeners, placed = await self._ask("EVALSHA", SCRIPT_ID, *arguments)
        except NoScriptError:
            _, listeners, placed = await self._ask("EVAL", SCRIPT, *arguments)
        self._alone = listeners <= 1
        return _decode(placed)

    async def publish(self, message: Callable[[], bytes]) -> None:
        """Tells the other workers, if the last round found any."""
        if not self._alone:
            await self._ask("PUBLISH", self._channel, message())

    async def listen(self, hear: Callable[[bytes], None], subscribed: Callable[[], None]) -> None:
        """Runs for ever. Whatever was published before each `subscribed()` may have been missed."""
        while True:
            with suppress(RedisError, OSError):
                async with self._redis.pubsub() as channel:
                    await channel.subscribe(self._channel)
                    await self._relay(channel, hear, subscribed)
            await asyncio.sleep(RETRY_SECONDS)

    async def close(self) -> None:
        await self._connection.disconnect(nowait=True)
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

    async def _ask(self, command: str, *arguments: Any) -> Any:
        connection, self._asker = self._connection, asyncio.current_task()
        try:
            if not connection.is_connected:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await connection.connect()
            with self._watchdog.over(command):
                await connection.send_command(command, *arguments)
                return await connection.read_response()
        except asyncio.CancelledError:
            if not self._watchdog.gave_up or self._asker.uncancel():
                raise
            raise Unavailable(f"Redis: {SILENT}") from None
        except NoScriptError:
            raise
        except (RedisError, OSError) as error:
            # After a failover, this connection may lead to a replica that refuses every write.
            await connection.disconnect(nowait=True)
            raise Unavailable(f"Redis: {str(error) or SILENT}") from error
        finally:
            self._watchdog.gave_up = False
