"""How the levels differ. Times are in milliseconds, and chances are from 0 to 1."""

from msgspec import Struct

from ..rules.options import Level
from ..rules.state import Seat


class Skill(Struct, frozen=True, gc=False):
    pace_ms: int
    """The usual time between two actions."""
    reaction_ms: int
    """From a change in the centre to the earliest take that allows for it."""
    recall: float
    """The chance of going straight to the pile that needs a card in the centre."""
    yielding: float
    """The chance, in each spell of a slow game, of giving up a pair that a rival may need."""
    fooled: bool = False
    """Whether look-alikes can fool it."""


LEVELS: dict[Level, Skill] = {
    "beginner": Skill(pace_ms=7500, reaction_ms=3000, recall=0.5, yielding=0.6, fooled=True),
    "easy": Skill(pace_ms=3000, reaction_ms=1200, recall=0.5, yielding=0.35, fooled=True),
    "medium": Skill(pace_ms=2100, reaction_ms=900, recall=0.8, yielding=0.25),
    "hard": Skill(pace_ms=1450, reaction_ms=650, recall=1.0, yielding=0.15),
    "expert": Skill(pace_ms=750, reaction_ms=450, recall=1.0, yielding=0.05),
}

STAND_IN = Skill(pace_ms=2100, reaction_ms=1200, recall=0.8, yielding=0.5)
"""It cannot win, so it is slow to grab and quick to let go."""


def skill_of(seat: Seat) -> Skill:
    return LEVELS[seat.bot] if seat.bot else STAND_IN
