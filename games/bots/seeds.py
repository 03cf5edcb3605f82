"""Pseudo-random numbers seeded by the game's state, so that every worker gets the same ones."""

from random import Random

from ..rules.state import Seat, State
from ..rules.timing import MINUTE

STEPS = 10_007


def table_seed(state: State) -> int:
    """The origin's seed, or else one from the time of the deal, which reveals no card."""
    given = state.origin.seed if state.origin else None
    return (state.dealt_at or 0) % MINUTE if given is None else given


def seed_of(state: State, seat: Seat) -> int:
    return table_seed(state) * len(state.seats) + seat.number


def chooser(state: State, seat: Seat, rng: Random) -> Random:
    """The generator for a bot's next choice: `rng`, unless the table was given a seed."""
    if state.origin is None or state.origin.seed is None:
        return rng
    return Random(hash((seed_of(state, seat), seat.moves)))


def roll(*numbers: int) -> float:
    """From 0 up to 1. Integers, unlike strings, hash alike in every process."""
    return hash(numbers) % STEPS / STEPS
