"""Pseudo-random numbers seeded by the game's state, so that every worker gets the same ones."""

from ..rules.state import Seat, State
from ..rules.timing import MINUTE

STEPS = 10_007


def seed_of(state: State, seat: Seat) -> int:
    """A number that differs between seats and games, and tells nothing of the cards."""
    return (state.dealt_at or 0) % MINUTE * len(state.seats) + seat.number


def roll(*numbers: int) -> float:
    """From 0 up to 1. Integers, unlike strings, hash alike in every process."""
    return hash(numbers) % STEPS / STEPS
