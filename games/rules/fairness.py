"""Evening out the players' latency, so that reflexes win a race and not the faster connection."""

from .actions import CallPiles, Take
from .state import Seat, State

MAX_HOLD = 150
"""The longest that a take or a call is held back, in milliseconds."""

EQUAL_LATENCY = 15
"""Round trips this close count as equal, and nobody is held back."""

HELD_ACTIONS = frozenset({Take, CallPiles})


def hold_ms(state: State, seat: Seat) -> int:
    """How long to hold back this seat's takes and calls: the slowest round trip, less its own.

    A seat that was never measured, a bot among them, counts as the fastest. The slowest counts
    as at most `MAX_HOLD`. Were the difference capped instead, a client that delays its pongs could
    shed a whole hold of its own and put another on its rivals, and so gain twice the cap.
    """
    slowest = 0
    for rival in state.seats:
        if rival and rival.rtt_ms > slowest and rival.socket and not rival.stand_in:
            slowest = rival.rtt_ms
    lead = min(slowest, MAX_HOLD) - (0 if seat.stand_in else seat.rtt_ms)
    return lead if lead > EQUAL_LATENCY else 0


def is_news(seat: Seat, rtt_ms: int) -> bool:
    """Whether a measured round trip differs enough from the logged one to be logged."""
    return abs(rtt_ms - seat.rtt_ms) > max(EQUAL_LATENCY // 2, seat.rtt_ms // 20)
