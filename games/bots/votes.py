"""Checking a rival's call, whose six piles lie face up."""

from collections.abc import Sequence
from random import Random

from ..rules import actions as a
from ..rules.cards import FAMILY_OF, GARMENT_OF, Pile, is_set

OVERSIGHT = 0.5
"""The chance that a careless look passes a mixed pile of look-alikes."""


def vote(piles: Sequence[Pile], careless: bool, rng: Random) -> a.Confirm | a.Challenge:
    for place, pile in enumerate(piles):
        if not (is_set(pile) or (careless and _look_alike(pile) and rng.random() < OVERSIGHT)):
            return a.Challenge(place)
    return a.Confirm()


def _look_alike(pile: Pile) -> bool:
    return len({FAMILY_OF[GARMENT_OF[card]] for card in pile}) == 1
