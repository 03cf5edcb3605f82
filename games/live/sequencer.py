"""Redis: the order of each game's commands, the time, and publishing to other workers."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any

import msgspec
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError

from piles_backend.server.redis_access import channel_of

from ..log.store import SILENT, Unavailable
from ..log.watchdog import Watchdog
from .subscriber import TIMEOUT_SECONDS, Subscriber
from .tickets import Queued, Submission

SCRIPT = files(__package__).joinpath("sequence.lua").read_text()
SCRIPT_ID = sha1(SCRIPT.encode(), usedforsecurity=False).hexdigest()
TIME_IF_WRITABLE = "redis.call('SET', 'piles:heartbeat', '', 'EX', 60) return redis.call('TIME')"
"""The write makes it fail on a Redis that is full or read-only, as a round would."""
PUBLISH_ALL = "for i = 1, #ARGV, 2 do redis.call('PUBLISH', ARGV[i], ARGV[i + 1]) end"

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(tuple[list[tuple[str, list[Queued]]], list[int]]).decode


class Sequencer:
    """Its methods share one connection, so they are for one task alone."""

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
        self._shared: list[str] = []
        self.subscriber = Subscriber(self._redis, self._channel)

    async def time(self) -> float:
        """Redis's own, in epoch seconds."""
        seconds, microseconds = map(int, await self._execute("EVAL", TIME_IF_WRITABLE, 0))
        return seconds + microseconds / 1e6

    async def sequence(self, submissions: Sequence[Submission]) -> dict[str, list[Queued]]:
        """For each game that has any, what stands between its cursor and its submission."""
        arguments = 0, _encode(submissions), self._channel
        try:
            answer = await self._execute("EVALSHA", SCRIPT_ID, *arguments)
        except NoScriptError:
            answer = await self._execute("EVAL", SCRIPT, *arguments)
        earlier, listeners = _decode(answer)
        ours = self.subscriber.confirmed
        counted = zip(submissions, listeners, strict=False)
        self._shared = [each.game for each, count in counted if count > (each.game in ours)]
        return dict(earlier)

    async def publish(self, games: Collection[str], message: Callable[[str], bytes]) -> None:
        """Tells the other workers that the last round found holding any of these games."""
        if shared := [game for game in self._shared if game in games]:
            pairs = (part for game in shared for part in (f"{self._channel}:{game}", message(game)))
            await self._execute("EVAL", PUBLISH_ALL, 0, *pairs)

    async def close(self) -> None:
        await self._connection.disconnect(nowait=True)
        await self._redis.aclose()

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
