"""What Piles uses in Redis, and whether its user may. It needs no Django."""

from hashlib import sha1
from typing import Any

from redis import Redis
from redis.exceptions import NoPermissionError, NoScriptError, ResponseError


def channel_of(client: Any) -> str:
    """Pub/sub ignores database numbers, so two sites on one Redis would hear each other."""
    return f"piles:workers:{client.get_connection_kwargs().get('db', 0)}"


def missing_rights(client: Redis) -> list[str]:
    """Tries each command that Piles needs. Raises `RedisError` if Redis is away or cannot write."""
    channel = channel_of(client)
    counter, queue = "piles:rate:probe", "piles:queue:probe"
    trials = [
        ("PING",),
        ("TIME",),
        ("EVAL", "return 1", 0),
        ("SCRIPT LOAD", "return 1"),
        ("EVALSHA", sha1(b"return 1", usedforsecurity=False).hexdigest(), 0),
        ("SET", counter, 0, "EX", 60),
        ("INCRBY", counter, 1),
        ("TTL", counter),
        ("GET", counter),
        ("DEL", counter),
        ("SET", queue, "", "EX", 60, "GET"),
        ("PUBSUB", "NUMSUB", channel),
        ("PUBLISH", channel, ""),
    ]
    missing = []
    for command, *arguments in trials:
        try:
            client.execute_command(command, *arguments)
        except NoPermissionError as error:
            missing.append(f"{command}: {error}")
        except NoScriptError:
            pass  # The right is checked before the script is looked up.
    try:
        transaction = client.pipeline()
        transaction.ttl(counter)
        transaction.execute()
    except ResponseError as error:
        missing.append(f"MULTI and EXEC: {error}")
    try:
        with client.pubsub() as subscription:
            subscription.subscribe(channel)
            subscription.get_message(timeout=2)
            subscription.subscribe(f"{channel}:probe")
            subscription.get_message(timeout=2)
            subscription.unsubscribe()
            subscription.get_message(timeout=2)
    except NoPermissionError as error:
        missing.append(f"SUBSCRIBE {channel}* and UNSUBSCRIBE: {error}")
    return missing
