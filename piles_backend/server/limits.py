"""How much anyone may ask of the server. Counts are kept in Redis, so all workers share them."""

import ipaddress
from functools import cache
from time import monotonic
from typing import Any, NamedTuple

from asgiref.sync import sync_to_async
from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

MINUTE, HOUR = 60, 3600


class Rate(NamedTuple):
    most: int
    seconds: int


RATES = {
    "requests": Rate(1200, MINUTE),
    "pages": Rate(12_000, MINUTE),
    "bad_tokens": Rate(1200, MINUTE),
    "guests": Rate(400, HOUR),
    "codes": Rate(600, MINUTE),
    "sign_in": Rate(10, 5 * MINUTE),
    "tables": Rate(120, HOUR),
    "disputes": Rate(20, HOUR),
    "reports": Rate(30, HOUR),
    "queries": Rate(60, MINUTE),
    "connects": Rate(120, MINUTE),
}
"""For each account, except those `BY_ADDRESS`."""

BY_ADDRESS = {"pages", "bad_tokens", "guests", "codes"}

CLASSROOM = 40
"""Strangers are counted by address, and one address gets the limit of this many accounts."""

SOCKETS = 2400
"""Open at once from one address. Twice a large school's, because a dead worker's sockets still
count for a few seconds while their owners reconnect."""

FRAMES_A_SECOND = 40
FRAME_BURST = 200

SKIP_REDIS_SECONDS = 5
"""How long `hit_fail_open` skips a Redis that has failed, since each try may wait for a timeout."""

_skip_redis_until = 0.0


@cache
def shared_redis() -> Redis:
    """One retry gets past a connection that Redis closed while it lay in the pool."""
    return Redis.from_url(
        settings.REDIS_URL,
        retry=Retry(NoBackoff(), 1),
        socket_timeout=1,
        socket_connect_timeout=1,
        max_connections=10_000,
    )


def network_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def address_of(request: HttpRequest | Request) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def hit(name: str, key: str, people: int = 1, *, uses: int = 1) -> int:
    """Counts uses in a fixed window. Returns 0 within the limit, else the seconds to wait."""
    if not settings.RATE_LIMITS:
        return 0
    most, seconds = RATES[name]
    counter = f"piles:rate:{name}:{salted_hmac('rate', key).hexdigest()[:20]}"
    steps = shared_redis().pipeline()
    steps.set(counter, 0, ex=seconds, nx=True)
    steps.incr(counter, uses)
    steps.ttl(counter)
    _, used, left = steps.execute()
    return max(left, 1) if used > most * people else 0


def hit_fail_open(name: str, key: str, *, uses: int = 1) -> int:
    """As `hit`, but allows the request while Redis is away: for those that do not need Redis."""
    global _skip_redis_until
    if monotonic() < _skip_redis_until:
        return 0
    try:
        return hit(name, key, uses=uses)
    except RedisError:
        _skip_redis_until = monotonic() + SKIP_REDIS_SECONDS
        return 0


def allow(name: str, key: str, people: int = 1) -> bool:
    return not hit(name, key, people)


async def allow_socket(player: str | None, address: str) -> bool:
    if not settings.RATE_LIMITS:
        return True
    who = (player, 1) if player else (network_of(address), CLASSROOM)
    try:
        return await sync_to_async(allow, thread_sensitive=False)("connects", *who)
    except RedisError:
        return True  # The consumer reports the outage to the client itself.


class Throttle(BaseThrottle):
    name = "requests"

    def allow_request(self, request: Request, view: Any) -> bool:
        address = address_of(request)
        if self.name in BY_ADDRESS:
            self._wait = hit(self.name, address)
        elif request.user.is_authenticated:
            self._wait = hit(self.name, str(request.user.pk))
        else:
            self._wait = hit(self.name, address, CLASSROOM)
        return not self._wait

    def wait(self) -> float:
        return self._wait


def throttle(name: str) -> type[Throttle]:
    return type("Throttle", (Throttle,), {"name": name})


class TokenBucket:
    """Limits a client's frames. A seat has one socket, so no worker need share it."""

    __slots__ = ("_at", "_enforced", "_tokens")

    def __init__(self) -> None:
        self._enforced = settings.RATE_LIMITS
        self._tokens = float(FRAME_BURST)
        self._at = monotonic()

    def spend(self) -> bool:
        now = monotonic()
        self._tokens = min(self._tokens + (now - self._at) * FRAMES_A_SECOND, FRAME_BURST) - 1
        self._at = now
        return self._tokens >= 0 or not self._enforced
