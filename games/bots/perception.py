"""Telling garments apart, or failing to."""

from collections.abc import Mapping
from functools import cache
from random import Random

from ..rules.cards import FAMILIES, GARMENT_OF, GARMENTS, Card, set_of
from .knowledge import Knowledge

Perception = Mapping[Card, int]
"""Gives the cards that seem to be one garment the same number."""

SHARP: Perception = {card: GARMENTS.index(garment) for card, garment in GARMENT_OF.items()}

BLIND_SPOTS = 2
"""How many pairs of look-alikes in the whole deck a fooled bot takes for one garment."""

PERCEPTIONS = 101

WISE_AFTER = 300
"""After this many actions a bot tells look-alikes apart, as it does after a rejected call."""


def perception_of(known: Knowledge) -> Perception:
    if known.skill.fooled and not known.false_calls and known.moves < WISE_AFTER:
        return _blurred(known.seed % PERCEPTIONS)
    return SHARP


@cache
def _blurred(kind: int) -> Perception:
    rng, perception = Random(kind), dict(SHARP)
    for family in rng.sample(list(FAMILIES.values()), BLIND_SPOTS):
        garment, look_alike = rng.sample(family, 2)
        perception |= dict.fromkeys(set_of(look_alike), GARMENTS.index(garment))
    return perception
