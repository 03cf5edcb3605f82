"""Measures what each head start is worth: how often a bot wins a game of two with it.

    .venv/bin/python -m benchmarks.head_starts [--games N]

The games are seeded, so every run prints the same table. Exits 1 unless each further set of head
start wins more games over all the pairings.
"""

import argparse
import sys
from itertools import pairwise
from random import Random
from typing import get_args

from games.rules.options import HeadStart, Help, Level, Options
from games.simulation.match import Match
from tests.games.bots.tables import NOON

PAIRINGS: list[tuple[Level, Level]] = [
    ("medium", "medium"),
    ("easy", "medium"),
    ("easy", "hard"),
    ("beginner", "easy"),
    ("beginner", "medium"),
]
HEAD_STARTS: tuple[HeadStart, ...] = get_args(HeadStart)


def share_won(level: Level, rival: Level, help: Help, games: int) -> float:
    won = 0
    for seed in range(games):
        seat = seed % 2
        levels = [rival, level] if seat else [level, rival]
        rng = Random(seed)
        match = Match(levels, Options(), NOON + rng.randrange(60_000), rng, {seat: help})
        won += match.finish().state.winner == seat
    return won / games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="for each cell")
    games = parser.parse_args().games
    if games < 1:
        parser.error("--games must be 1 or more")
    print("| helped bot | its rival | no help | 1 set | 2 sets | 3 sets |")
    rows = []
    for level, rival in PAIRINGS:
        rows.append([share_won(level, rival, Help(sets), games) for sets in HEAD_STARTS])
        cells = " | ".join(f"{share:.0%}" for share in rows[-1])
        print(f"| {level} | {rival} | {cells} |", flush=True)
    totals = map(sum, zip(*rows, strict=True))
    sys.exit(not all(fewer < more for fewer, more in pairwise(totals)))


if __name__ == "__main__":
    main()
