"""The one thing that a seat should try next time."""

from collections.abc import Mapping, Sequence
from typing import Literal

from .figures import Counts, measures
from .moments import KeyMoment, Kind

Advice = Literal[
    "check_look_alikes",
    "keep_pairs",
    "remember_piles",
    "turn_sets_up",
    "let_go",
    "speed_up",
    "take_matches",
    "keep_it_up",
]

FEWEST_MOVES = 8
"""With fewer there is nothing to go by."""

WORST_SLOWNESS = 1.5
"""A habit is easier to change than one's speed, so a bad enough habit always comes first."""


def advice_for(
    seat: int, table: Mapping[int, Counts], moments: Sequence[KeyMoment]
) -> Advice | None:
    """Names the worst weakness. Each is scaled so that 1 is where it stops being ordinary play."""
    own = table[seat]
    if own.moves < FEWEST_MOVES or not own.played_ms:
        return None

    def longest(kind: Kind) -> float:
        """As a share of the seat's time."""
        return max((each.ms for each in moments if each.kind == kind), default=0) / own.played_ms

    paces = [measures(each).pace or 0 for each in table.values() if each.moves >= FEWEST_MOVES]
    # The constants beside `swaps` and `chances` keep one slip in a short game from counting.
    weaknesses: dict[Advice, float] = {
        "check_look_alikes": own.look_alike_mistakes * 1.6,
        "keep_pairs": own.pairs_broken / (own.swaps + 5) / 0.11,
        "remember_piles": own.wrong_piles / (own.chances + 5) / 0.16,
        "turn_sets_up": longest("face_down") / 0.2,
        "let_go": longest("standoff") / 0.9,
        "speed_up": min(max(paces) / (measures(own).pace or 1) / 1.2, WORST_SLOWNESS),
        "take_matches" if _mostly_missed(own) else "keep_it_up": 1,
    }
    return max(weaknesses, key=weaknesses.__getitem__)


def _mostly_missed(own: Counts) -> bool:
    """A seat with no bad habit has still not played well if it let its cards go by."""
    percent = measures(own).helpful_percent
    return own.chances > 0 if percent is None else percent < 50
