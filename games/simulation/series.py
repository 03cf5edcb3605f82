"""Who plays each game of a run, with which options, and when. No I/O."""

from random import Random
from typing import get_args

from msgspec import Struct

from ..rules.options import MAX_PLAYERS, MIN_PLAYERS, Level, Options, Verification
from ..rules.timing import DAY, MINUTE
from .match import Match

SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
SIZE_WEIGHTS = (6, 5, 5, 3, 2, 1, 1)
"""Small tables are the commoner."""

HISTORY = 56 * DAY
"""How far back the games begin."""

LATEST = 60 * MINUTE
"""No game begins later than this before now, so even the longest has ended by now."""


class Series(Struct, frozen=True):
    """Each game's play follows from the seed and the game's number, in any order or process."""

    seed: int
    players: int | None
    now: int

    def play(self, number: int) -> Match:
        rng = self.rng(number)
        levels = rng.choices(get_args(Level), k=self.size(rng))
        return Match(levels, options(rng), self.start(rng, HISTORY), rng).finish()

    def rng(self, number: int) -> Random:
        return Random(f"{self.seed}/{number}")

    def size(self, rng: Random) -> int:
        return self.players or rng.choices(SIZES, SIZE_WEIGHTS)[0]

    def start(self, rng: Random, within: int) -> int:
        """Recent times are the likelier. A bot's seed depends on the time within the minute."""
        return self.now - self.now % MINUTE - int(rng.triangular(LATEST, within, LATEST))


def options(rng: Random) -> Options:
    return Options(variant=rng.random() < 0.35, verification=rng.choice(get_args(Verification)))
