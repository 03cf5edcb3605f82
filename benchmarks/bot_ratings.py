"""Measures the bots' ratings, from their places at mixed tables of two to four.

    .venv/bin/python -m benchmarks.bot_ratings [--games N]

The games are seeded, so it repeats exactly. Exits 1 if `games.bots.ratings` is out of date.
"""

import argparse
import sys
from collections import Counter
from itertools import permutations
from math import log10
from random import Random

from games.bots.ratings import RATINGS
from games.rules.options import Level
from games.rules.places import places
from tests.games.bots.tables import bot_game

TOLERANCE = 40
Wins = Counter[tuple[Level, Level]]


def play(games: int) -> Wins:
    """How often each level finished ahead of each other, in halves, so that a tie gives one."""
    wins: Wins = Counter()
    for seed in range(games):
        rng = Random(seed)
        levels = rng.sample(list(RATINGS), rng.randint(2, 4))
        for (one, own), (other, rivals) in permutations(
            places(bot_game(levels, seed).state).items(), 2
        ):
            wins[levels[one], levels[other]] += (own < rivals) + (own <= rivals)
    return wins


def fit(wins: Wins) -> dict[Level, float]:
    """The likeliest Bradley-Terry strengths, by Zermelo's iteration. Medium fixes the scale."""
    strength = dict.fromkeys(RATINGS, 1.0)
    for _ in range(5000):
        for a in strength:
            met = sum((wins[a, b] + wins[b, a]) / (strength[a] + strength[b]) for b in strength)
            strength[a] = sum(wins[a, b] for b in strength) / met
    return {
        level: RATINGS["medium"] + 400 * log10(own / strength["medium"])
        for level, own in strength.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000)
    measured = fit(play(parser.parse_args().games))
    for level, rating in measured.items():
        print(f"{level:9} measured {rating:5.0f}, in use {RATINGS[level]:5}")
    sys.exit(any(abs(measured[level] - RATINGS[level]) > TOLERANCE for level in RATINGS))


if __name__ == "__main__":
    main()
