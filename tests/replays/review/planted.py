"""Games in which seat 0 is its rivals' equal but for one weakness."""

from collections import Counter
from unittest.mock import patch

from msgspec.structs import replace

from games.bots import skills, strategy, ticks
from games.bots.perception import SHARP
from games.rules import actions as a
from games.rules.cards import FAMILIES, GARMENT_OF, PILE_SIZE, odd_cards, set_of
from replays.review.figures import measures
from replays.review.review import review
from tests.games.bots.tables import bot_game

CARRIER = "beginner"
"""The level whose skill is replaced by the planted one."""

ADVICE = {
    "slow": "speed_up",
    "forgetful": "remember_piles",
    "fooled": "check_look_alikes",
    "generous": "keep_pairs",
    "none": "keep_it_up",
}

BLURRED = SHARP | {
    card: SHARP[set_of(first)[0]]
    for first, second, *_ in FAMILIES.values()
    for card in set_of(second)
}
"""Two garments of every family look the same, so every deal has some."""

GENEROSITY = 1 / 3
"""The chance that a discard is one of the cards that it was collecting."""


def planted_game(weakness, level, players, seed):
    usual = skills.LEVELS[level]
    changes = {
        "slow": {"pace_ms": usual.pace_ms * 2, "reaction_ms": usual.reaction_ms * 2},
        "forgetful": {"recall": 0},
        "fooled": {"fooled": True},
    }
    skill = replace(usual, **changes.get(weakness, {}))

    def choose(known, rng):
        action = strategy.choose(known, rng)
        if weakness == "generous" and known.skill is skill and type(action) is a.Discard:
            hand = known.piles[known.holding]
            collected = [card for card in hand if card not in odd_cards(hand)]
            is_group = len({GARMENT_OF[card] for card in hand}) < PILE_SIZE
            if is_group and rng.random() < GENEROSITY:
                return a.Discard(rng.choice(collected))
        return action

    with (
        patch.dict(skills.LEVELS, {CARRIER: skill}),
        patch.object(ticks, "choose", choose),
        patch("games.bots.perception._blurred", lambda kind: BLURRED),
    ):
        return bot_game([CARRIER, *[level] * (players - 1)], seed)


def advice_given(weakness, seeds, levels=("medium", "hard"), sizes=(2, 4)):
    """How often each advice is given to the planted bot, taking each level and size in turn."""
    tables = [(level, size) for level in levels for size in sizes]
    games = (planted_game(weakness, *tables[seed % len(tables)], seed) for seed in seeds)
    return Counter(review(game.steps).review.seats[0].advice for game in games)


def measures_by_level(seeds):
    """Each level's usual measures, at tables of one bot of each level in a changing order."""
    levels = list(skills.LEVELS)
    counts = {level: [] for level in levels}
    for seed in seeds:
        seated = levels[seed % len(levels) :] + levels[: seed % len(levels)]
        for seat in review(bot_game(seated, seed).steps).review.seats:
            counts[seated[seat.seat]].append(seat.counts)
    return {level: measures(*games) for level, games in counts.items()}
