"""Redis: the order of each game's commands, the time, and the workers' channel."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any

import msgspec
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoPermissionError, NoScriptError, RedisError

from piles_backend.server.redis_access import channel_of

from ..log.store import SILENT, Unavailable
from ..log.watchdog import Watchdog

logger = logging.getLogger(__name__)

SCRIPT = files(__package__).joinpath("sequence.lua").read_text()
SCRIPT_ID = sha1(SCRIPT.encode(), usedforsecurity=False).hexdigest()
TIME_IF_WRITABLE = "redis.call('SET', 'piles:heartbeat', '', 'EX', 60) return redis.call('TIME')"
"""The write makes it fail on a Redis that is full or read-only, as a round would."""
TIMEOUT_SECONDS = 2
RETRY_SECONDS = 0.25

Submission = list[Any]
"""A game's id and cursor, then for each command how long it has waited and its text."""

Placed = tuple[list[int], list[tuple[int, str]]]
"""The tickets of a submission's commands, and the tickets and texts of those before them."""

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(list[Placed]).decode


class Sequencer:
    """All but `listen` share one connection, so they are for one task alone."""

    def __init__(self, url: str) -> None:
        # No retries: a resent command could land out of order. The pump recovers instead.
        self._redis = Redis.from_url(
            url,
            protocol=2,
            retry=Retry(NoBackoff(), 0),
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
        )
        self._channel = channel_of(self._redis)
        # With a timeout of its own, redis-py would make a task and two timers for each command.
        self._connection = self._redis.connection_pool.make_connection()
        self._connection.socket_timeout = None
        self._watchdog = Watchdog(lambda: self._task.cancel())
        self._task: Any = None
        self._alone = False

    async def time(self) -> float:
        """Redis's own, in epoch seconds."""
        seconds, microseconds = map(int, await self._execute("EVAL", TIME_IF_WRITABLE, 0))
        return seconds + microseconds / 1e6

    async def sequence(self, submissions: Sequence[Submission], now: int) -> list[Placed]:
        """`now` is in epoch microseconds."""
        arguments = 0, _encode(submissions), self._channel, now
        try:
            listeners, placed = await self._execute("EVALSHA", SCRIPT_ID, *arguments)
        except NoScriptError:
            listeners, placed = await self._execute("EVAL", SCRIPT, *arguments)
        self._alone = listeners <= 1
        return _decode(placed)

    async def publish(self, message: Callable[[], bytes]) -> None:
        """Tells the other workers, if the last round found any."""
        if not self._alone:
            await self._execute("PUBLISH", self._channel, message())

    async def listen(self, hear: Callable[[bytes], None], subscribed: Callable[[], None]) -> None:
        """Runs for ever. Whatever was published before each `subscribed()` may have been missed."""
        refusal = ""
        while True:
            try:
                async with self._redis.pubsub() as channel:
                    await channel.subscribe(self._channel)
                    await self._relay(channel, hear, subscribed)
            except NoPermissionError as error:
                if str(error) != refusal:
                    logger.error("Redis's user may not SUBSCRIBE to %s: %s", self._channel, error)
                refusal = str(error)
            except (RedisError, OSError):
                refusal = ""  # The heartbeat meets the same failure, and reports it.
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
        while (message := await channel.get_message(timeout=TIMEOUT_SECONDS)) or not pinged:
            pinged = message is None
            if message is None:
                await channel.ping()
            elif message["type"] == "message":
                hear(message["data"])
            elif message["type"] == "subscribe":
                subscribed()

    async def _execute(self, command: str, *arguments: Any) -> Any:
        connection, self._task = self._connection, asyncio.current_task()
        try:
            if not connection.is_connected:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await connection.connect()
            with self._watchdog.over(command):
                await connection.send_command(command, *arguments)
                return await connection.read_response()
        except asyncio.CancelledError:
            if not self._watchdog.gave_up or self._task.uncancel():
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
