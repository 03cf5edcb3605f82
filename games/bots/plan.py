"""Which garment to collect in which pile."""

from ..rules.cards import PILE_SIZE
from .knowledge import Knowledge
from .seeds import roll

WORTH = (0, 3, 6, 11, 19, 19, 19, 19, 19)
"""A garment's score, by how many of its cards are in sight. A fooled bot can count eight."""

IN_PLACE = 2
"""The extra score for each card that is in the pile already."""

SPELL = 24
"""For how many actions a bot keeps to a decision to give up a garment."""

PATIENCE = 72
"""How many actions it makes before it gives anything up."""

RELUCTANCE = 4
"""How many times less readily it gives up three cards than two."""


def aims(known: Knowledge, piles: dict[int, list[int]], centre: list[int]) -> dict[int, int]:
    """The garment for each unfinished pile, by place. A pile with no prospects has none."""
    in_sight: dict[int, int] = {}
    for garments in (centre, *piles.values()):
        for garment in garments:
            in_sight[garment] = in_sight.get(garment, 0) + 1

    choices = [
        (WORTH[count] + IN_PLACE * pile.count(garment), garment, place)
        for garment, count in in_sight.items()
        if count > 1 and not _given_up(known, garment, count)
        for place, pile in piles.items()
        if count > 2 or garment in pile
    ]
    choices.sort(reverse=True)
    chosen: dict[int, int] = {}
    for _, garment, place in choices:
        if place not in chosen and garment not in chosen.values():
            chosen[place] = garment
    return chosen


def _given_up(known: Knowledge, garment: int, count: int) -> bool:
    """Two players who each hold part of a set would wait for ever, unless one of them let go."""
    if count >= PILE_SIZE or known.moves < PATIENCE:
        return False
    chance = known.skill.yielding / (RELUCTANCE if count > 2 else 1)
    return roll(known.seed, known.moves // SPELL, garment) < chance
