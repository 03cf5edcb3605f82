"""Simulates quick play in memory, to see that ratings find skill and that easy wins do not pay.

    .venv/bin/python -m benchmarks.rating_accuracy [--runs N]

The players are bots of hidden paces, who play whole games by the real rules. Exits 1 if a rank
correlation is under 0.9 after 30 games, or if 500 easy wins reach the top tenth.
"""

import argparse
import sys
from random import Random
from statistics import correlation, mean
from unittest.mock import patch

from msgspec.structs import replace

from games.bots.ratings import RATINGS, level_for
from games.bots.skills import LEVELS
from games.ratings.formula import BOT_SIGMA, SETTLED_AFTER, Entrant, rate
from games.rules.places import places
from tests.games.bots.tables import bot_game

PLAYERS = 60
GAMES = 30
PACES = (600, 6000)
EASY_WINS = 500


class Rated:
    def __init__(self) -> None:
        self.entrant, self.games = Entrant(place=0, provisional=True), 0

    def finish(self, place: int, rivals: list[Entrant]) -> None:
        if change := rate(replace(self.entrant, place=place), rivals):
            self.games += 1
            rating = self.entrant.rating + change.points
            self.entrant = Entrant(0, rating, change.sigma, self.games < SETTLED_AFTER)


def bot(level: str, place: int = 0) -> Entrant:
    return Entrant(place, RATINGS[level], BOT_SIGMA)


def season(seed: int) -> tuple[dict[int, float], list[int]]:
    """The rank correlation after each round, and the final ratings. Tables are drawn at random."""
    rng = Random(seed)
    paces = sorted(PACES[0] * (PACES[1] / PACES[0]) ** rng.random() for _ in range(PLAYERS))
    people = {f"person {n}": Rated() for n in range(PLAYERS)}
    skills = {
        name: replace(LEVELS["medium"], pace_ms=int(pace), reaction_ms=int(300 + pace / 4))
        for name, pace in zip(people, paces, strict=True)
    }
    agreement = {}
    with patch.dict(LEVELS, skills):
        for played in range(1, GAMES + 1):
            waiting = rng.sample(list(people), PLAYERS)
            while waiting:
                table = [waiting.pop() for _ in range(min(len(waiting), rng.randint(1, 4)))]
                play(table, people, rng)
            ratings = [person.entrant.rating for person in people.values()]
            agreement[played] = correlation(ranks(ratings), ranks([-pace for pace in paces]))
    return agreement, ratings


def play(table: list[str], people: dict[str, Rated], rng: Random) -> None:
    level = level_for(mean(people[name].entrant.rating for name in table))
    names = table + [level] * (4 - len(table))
    order = places(bot_game(names, rng.getrandbits(32)).state)
    entrants = [
        replace(people[name].entrant if name in people else bot(name), place=order[seat])
        for seat, name in enumerate(names)
    ]
    for seat, name in enumerate(table):
        people[name].finish(order[seat], entrants[:seat] + entrants[seat + 1 :])


def ranks(values: list[float]) -> list[float]:
    return [sum((other < own) + (other <= own) for other in values) / 2 for own in values]


def farm(rival: Entrant) -> int:
    """The rating after many wins over three such rivals at a time."""
    farmer = Rated()
    for _ in range(EASY_WINS):
        farmer.finish(1, [replace(rival, place=place) for place in (2, 3, 4)])
    return farmer.entrant.rating


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    seasons = [season(seed) for seed in range(parser.parse_args().runs)]
    for games in (10, 20, GAMES):
        figures = ", ".join(f"{agreement[games]:.3f}" for agreement, _ in seasons)
        print(f"rank correlation after {games} games: {figures}")
    rivals = {
        "beginner bots": bot("beginner"),
        "easy bots": bot("easy"),
        "fresh guests": Rated().entrant,
    }
    farmed = {name: farm(rival) for name, rival in rivals.items()}
    ahead = {}
    for name, rating in farmed.items():
        ahead[name] = min(sum(other > rating for other in final) for _, final in seasons)
        print(f"{EASY_WINS} wins over {name}: {rating}, behind at least {ahead[name]} of {PLAYERS}")
    print("best ratings:", *(max(final) for _, final in seasons))
    worst = min(agreement[GAMES] for agreement, _ in seasons)
    sys.exit(worst < 0.9 or min(ahead.values()) < PLAYERS / 10)


if __name__ == "__main__":
    main()
