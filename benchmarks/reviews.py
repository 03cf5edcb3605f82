"""Whether reviews tell players apart, and how long one takes.

    .venv/bin/python -m benchmarks.reviews [levels] [planted] [speed]

The games are seeded, so the first two parts repeat exactly. Exits 1 if a part misses its target.
"""

import statistics
import sys
import time
from itertools import accumulate

from games.log.records import follow, origin
from replays.review.review import review
from tests.replays.review.planted import ADVICE, advice_given, measures_by_level

from .replays import long_game

LEVEL_GAMES = 1000
PLANTED_GAMES = 400
EVENTS = 20_000
RUNS = 7


def levels() -> bool:
    found = measures_by_level(range(LEVEL_GAMES))
    for level, measures in found.items():
        print(f"{level:<10}{measures}")
    rising = [
        (each.pace, -each.look_ms, each.races_won / (each.races_won + each.races_lost))
        for each in found.values()
    ]
    in_order = all(list(column) == sorted(set(column)) for column in zip(*rising, strict=True))
    helpful = [each.helpful_percent for each in found.values()]  # Beginner and easy may tie.
    return in_order and helpful == sorted(helpful) and len(set(helpful)) >= len(helpful) - 1


def planted() -> bool:
    shares = []
    for weakness, advice in ADVICE.items():
        given = advice_given(weakness, range(PLANTED_GAMES))
        shares.append(given[advice] / PLANTED_GAMES)
        print(f"{weakness:<10}{advice} in {shares[-1]:.0%}   {dict(given.most_common())}")
    return min(shares) >= 0.8


def speed() -> bool:
    """From stored records, so decoding and folding are included."""
    table = long_game(EVENTS, seed=0)
    game, records = table.game, [step.record for step in table.steps]
    seconds = []
    for _ in range(RUNS):
        started = time.perf_counter()
        review(accumulate(records, follow, initial=origin(game)))
        seconds.append(time.perf_counter() - started)
    median = statistics.median(seconds)
    print(f"{len(records):,} events at 8 seats: median {median:.2f} s, worst {max(seconds):.2f} s")
    return median < 0.5


def main(names: list[str]) -> None:
    parts = {part.__name__: part for part in (levels, planted, speed)}
    if not parts.keys() >= set(names):
        sys.exit(__doc__)
    if missed := [name for name in names or parts if not parts[name]()]:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
