"""Plays many games in memory, to see that bots finish and that the levels differ.

    .venv/bin/python -m benchmarks.bot_games [--games N]

Exits 1 if a game ends without a true call, or a level does not beat the one below often enough.
"""

import argparse
import sys
from itertools import pairwise
from random import Random
from statistics import median
from typing import get_args

from games.rules.events import ActionRefused, CardTaken
from games.rules.options import Level
from games.rules.timing import MINUTE
from tests.games.bots.person import CHILD, STRONG, play_against
from tests.games.bots.tables import bot_game, ends_in_a_true_call, wins

LEVELS = get_args(Level)
PEOPLE = {"child": CHILD, "adult": {}, "strong player": STRONG}
SIZES = range(2, 9)
CLEARLY_BETTER = 0.75


def all_finish(games: int) -> bool:
    print("players  games  true calls  false calls  takes lost  minutes: least, median, most")
    unfinished = 0
    for players in SIZES:
        minutes, true_calls, false_calls, taken, lost = [], 0, 0, 0, 0
        for seed in range(players - SIZES[0], games, len(SIZES)):
            # A beginner is slow enough to cause a stalemate now and then.
            levels = Random(seed).choices(LEVELS[1:], k=players)
            verification = "players" if seed % 4 > 1 else "automatic"
            match = bot_game(levels, seed, variant=seed % 2 == 1, verification=verification)
            minutes.append(match.state.result.duration_ms / MINUTE)
            true_calls += ends_in_a_true_call(match.state)
            false_calls += sum(bool(call.mixed) for call in match.state.calls)
            taken += sum(isinstance(step.event, CardTaken) for step in match.steps)
            lost += sum(isinstance(step.event, ActionRefused) for step in match.steps)
        unfinished += len(minutes) - true_calls
        print(
            f"{players:7}{len(minutes):7}{true_calls:12}{false_calls:13}"
            f"{lost / (lost + taken):12.1%}"
            f"  {min(minutes):.1f}, {median(minutes):.1f}, {max(minutes):.1f}"
        )
    return not unfinished


def levels_differ(games: int) -> bool:
    shares = []
    for rival, level in pairwise(LEVELS):
        shares.append(wins(level, rival, games) / games)
        print(f"{level} beats {rival} in {shares[-1]:.1%} of {games} games")
    return min(shares) >= CLEARLY_BETTER


def people_have_a_match(games: int) -> bool:
    shares = {}
    for name, person in PEOPLE.items():
        for level in LEVELS:
            states = [play_against([level], n, variant=n % 2 == 1, **person) for n in range(games)]
            shares[name, level] = sum(state.winner == 0 for state in states) / games
            minutes = median(state.result.duration_ms for state in states) / MINUTE
            print(
                f"a model {name} beats {level} in {shares[name, level]:.1%}"
                f" of {games} games (median {minutes:.1f} minutes)"
            )
    beatable = min(shares["child", "beginner"], shares["adult", "easy"])
    return beatable > 0.5 > shares["strong player", "expert"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each measurement")
    games = parser.parse_args().games
    if games < len(SIZES):
        parser.error(f"--games must be {len(SIZES)} or more, to try every size of table")
    sys.exit(not all([all_finish(games), levels_differ(games), people_have_a_match(games)]))


if __name__ == "__main__":
    main()
