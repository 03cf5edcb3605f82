"""Measures a socket's round trip, and holds back the actions of a seat with a short one."""

import asyncio
import ipaddress
import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from ..rules.commands import Play

SAMPLES = 8
FEWEST_SAMPLES = 4
MAX_RTT_MS = 5000
FRAME_EVERY = 4
"""After the first pings only one in so many has a ping frame: enough for two among the samples."""
FASTEST_INTERNET_SECONDS = 0.002
"""A pong frame for an internet address that comes sooner is from a proxy beside this server."""


@dataclass(slots=True)
class Ping:
    """Neither `n` nor `frame` can be guessed, so no answer can be sent ahead of its ping."""

    n: int
    frame: bytes | None
    """The payload of the WebSocket ping frame that goes with the `ping` message, if one does."""
    sent_at: float
    is_answered: bool = False
    frame_ms: int = MAX_RTT_MS


class RoundTripMeter:
    """Takes the least of the recent samples, since a busy machine or a cheat can only add to one.

    A page's script answers `ping` messages, and can do so late on purpose. The browser itself
    answers ping frames. Frames alone would not do, because some proxies answer them too.
    """

    __slots__ = ("_address", "_count", "_pings", "_proxy_answers", "_samples", "rtt_ms")

    def __init__(self, address: str) -> None:
        self.rtt_ms: int | None = None
        self._address = address
        self._count = 0
        self._pings: deque[Ping] = deque(maxlen=SAMPLES)
        self._samples: deque[int] = deque(maxlen=SAMPLES)
        self._proxy_answers = False

    @property
    def is_settled(self) -> bool:
        return len(self._samples) == SAMPLES

    def ping(self, now: float) -> Ping:
        self._count += 1
        has_frame = self._count <= SAMPLES or self._count % FRAME_EVERY == 0
        ping = Ping(secrets.randbits(30), secrets.token_bytes(4) if has_frame else None, now)
        self._pings.append(ping)
        return ping

    def pong_frame(self, payload: bytes, now: float) -> None:
        for ping in self._pings:
            if ping.frame == payload:
                ping.frame, ping.frame_ms = None, _milliseconds(now - ping.sent_at)
                if now - ping.sent_at < FASTEST_INTERNET_SECONDS and _is_public(self._address):
                    self._proxy_answers = True

    def pong(self, n: int, now: float) -> bool:
        """Takes a `pong` message, and returns whether it answers a ping."""
        ping = next((each for each in self._pings if each.n == n and not each.is_answered), None)
        if ping is None:
            return False
        ping.is_answered = True
        self._samples.append(_milliseconds(now - ping.sent_at))
        if len(self._samples) >= FEWEST_SAMPLES:
            by_frame = [] if self._proxy_answers else [each.frame_ms for each in self._pings]
            self.rtt_ms = min(*self._samples, *by_frame)
        return True


def _milliseconds(seconds: float) -> int:
    return min(round(seconds * 1000), MAX_RTT_MS)


def _is_public(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_global
    except ValueError:  # A Unix socket has no address.
        return False


class Hold:
    """Passes on a seat's actions in order, each after its own hold and all those before it."""

    __slots__ = ("_loop", "_submit", "held")

    def __init__(self, submit: Callable[[Play], None]) -> None:
        self._submit = submit
        self._loop = asyncio.get_running_loop()
        self.held: deque[tuple[float, Play]] = deque()

    def add(self, play: Play) -> None:
        release_at = self._loop.time() + play.hold_ms / 1000
        self.held.append((release_at, play))
        if len(self.held) == 1:
            self._loop.call_at(release_at, self._release)

    def _release(self) -> None:
        self._submit(self.held.popleft()[1])
        while self.held and self.held[0][0] <= self._loop.time():
            self._submit(self.held.popleft()[1])
        if self.held:
            self._loop.call_at(self.held[0][0], self._release)
