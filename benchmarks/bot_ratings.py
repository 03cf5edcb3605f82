"""Measures the bots' ratings, from their places at tables of four.

    .venv/bin/python -m benchmarks.bot_ratings [--games N]

Each level meets the next, two against two, since quick play seats a bot among players near its own
rating. The games are seeded, so it repeats exactly. Exits 1 if `games.bots.ratings` is out of date.
"""

import argparse
import sys
from itertools import pairwise, product
from math import log10
from random import Random

from games.bots.ratings import RATINGS
from games.rules.options import Level
from games.rules.places import places
from tests.games.bots.tables import bot_game

TOLERANCE = 25


def lead(level: Level, weaker: Level, games: int) -> float:
    """In points, from how often one finishes ahead of the other. A tie counts half."""
    halves = 0
    for seed in range(games):
        levels = Random(seed).sample([level, weaker] * 2, 4)
        order = places(bot_game(levels, seed).state)
        own, rivals = ([order[n] for n in order if levels[n] == each] for each in (level, weaker))
        halves += sum((a < b) + (a <= b) for a, b in product(own, rivals))
    return 400 * log10(halves / (8 * games - halves))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300, help="for each pair of levels")
    games = parser.parse_args().games
    measured = dict.fromkeys(RATINGS, 0.0)
    for weaker, level in pairwise(RATINGS):
        measured[level] = measured[weaker] + lead(level, weaker, games)
    shift = RATINGS["medium"] - measured["medium"]  # Medium fixes the scale.
    for level, rating in measured.items():
        print(f"{level:9} measured {rating + shift:5.0f}, in use {RATINGS[level]:5}")
    sys.exit(any(abs(measured[level] + shift - RATINGS[level]) > TOLERANCE for level in RATINGS))


if __name__ == "__main__":
    main()
