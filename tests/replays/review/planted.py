"""Games in which seat 0 is its rivals' equal but for one weakness."""

from collections import Counter
from random import Random
from unittest.mock import patch

from msgspec.structs import replace

from games.bots import skills, strategy, ticks
from games.bots.perception import SHARP
from games.rules import actions as a
from games.rules import commands as c
from games.rules.cards import FAMILIES, GARMENT_OF, PILE_SIZE, odd_cards, set_of
from games.rules.deal import shuffling
from games.rules.timing import MINUTE
from replays.review.figures import measures
from replays.review.review import review
from tests.games.bots.tables import bot_game
from tests.support.table import Table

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


def lost_to_a_bot(player, seed, bots=("hard",), step_ms=3000, ago_ms=60 * MINUTE):
    """A person at seat 0 plays sensibly, but makes only one move in `step_ms`."""
    rng = Random(seed)
    table = Table([player], shuffling(rng), Table().at // MINUTE * MINUTE - ago_ms)
    for level in bots:
        table.do(c.AddBot(player, level))
    table.start()
    acts_at = table.at + step_ms
    while not table.state.result:
        due = ticks.due_at(table.state)
        table.at = max(table.at, min(due, acts_at))
        if due <= acts_at:
            table.record(ticks.on_tick(table.state, table.at, rng))
        else:
            play_sensibly(table, 0, rng)
            acts_at += step_ms
    return table


def play_sensibly(table, number, rng, instead=lambda action: action):
    """The person makes the move that a stand-in would."""
    seat = table.state.seat(number)
    action = instead(ticks.action_of(table.state, seat, table.at, rng))
    table.do(c.Play(number, seat.socket, seat.last_id, replace(action, id=seat.last_id + 1)))
