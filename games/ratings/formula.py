"""What one game does to one player's rating. No I/O."""

from collections.abc import Iterable

from msgspec import Struct
from openskill.models import BradleyTerryFull

START = 1000
START_SIGMA = 300.0
BOT_SIGMA = 1.0
"""A bot's rating is known. The library divides by this, so it cannot be 0."""

FLOOR = 100
SETTLED_AFTER = 10
"""A rating is provisional until this many games have counted."""

REACH = 400
"""No game lifts a rating further above the best rival beaten, or easy wins would add up."""

# With this beta, 400 points are odds of ten to one, as in chess. Tau keeps an old rating moving.
MODEL = BradleyTerryFull(mu=START, sigma=START_SIGMA, beta=123.0, tau=12.0)


class Entrant(Struct, frozen=True, gc=False):
    """A seat in a rated game, with the rating that it had beforehand."""

    place: int
    rating: int = START
    sigma: float = START_SIGMA
    provisional: bool = False
    may_gain: bool = True
    trusted: bool = True
    """Whether finishing behind it costs anything."""


class Change(Struct, frozen=True, gc=False):
    points: int
    sigma: float


def rate(own: Entrant, rivals: Iterable[Entrant]) -> Change | None:
    """None if the game says nothing of this player."""
    counted = [own, *(rival for rival in rivals if rival.trusted or rival.place > own.place)]
    if len(counted) == 1:
        return None
    teams = [[MODEL.rating(each.rating, each.sigma)] for each in counted]
    [after], *_ = MODEL.rate(teams, ranks=[each.place for each in counted])
    matched = [_proven(rival) + REACH for rival in counted[1:] if rival.place >= own.place]
    ceiling = max([own.rating, *matched])
    points = min(max(round(after.mu), FLOOR), ceiling) - own.rating
    return Change(points, after.sigma) if own.may_gain or points < 0 else None


def _proven(rival: Entrant) -> int:
    """A few staged games can lift a new rating, which must not then be a step up for another."""
    return min(rival.rating, START) if rival.provisional else rival.rating
