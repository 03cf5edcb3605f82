"""The deck. Garment ids are storage format: never rename or reuse one."""

from collections import Counter
from collections.abc import Sequence
from sys import intern

Card = str
"""`GARMENT:COLOUR`, such as `tshirt-striped:red`."""

Pile = tuple[Card, ...]

COLOURS = ("red", "blue", "green", "yellow")
PILE_SIZE = len(COLOURS)
PILES_EACH = 6

FAMILIES: dict[str, tuple[str, ...]] = {
    family: tuple(f"{family}-{style}" for style in styles.split())
    for family, styles in {
        "tshirt": "striped pocket vneck star",
        "shirt": "buttoned pocket checked",
        "sweater": "zigzag diamond turtleneck",
        "hoodie": "zipped pouch laced",
        "coat": "belted buttoned toggled",
        "dress": "dotted belted ruffled",
        "skirt": "pleated dotted buttoned",
        "trousers": "cargo patched cuffed",
        "shorts": "striped drawstring pocket",
        "sock": "striped dotted argyle patched",
        "boot": "laced buckled zipped",
        "sneaker": "laced strapped star",
        "cap": "badge panelled star",
        "beanie": "ribbed striped zigzag",
        "mitten": "snowflake striped heart",
        "scarf": "striped checked dotted",
    }.items()
}
"""Look-alikes: the garments of a family share one shape."""

GARMENTS = tuple(garment for garments in FAMILIES.values() for garment in garments)
FAMILY_OF = {garment: family for family, garments in FAMILIES.items() for garment in garments}


def set_of(garment: str) -> Pile:
    """Interned, so that all tables share one deck, which stays in the processor's cache."""
    return tuple(intern(f"{garment}:{colour}") for colour in COLOURS)


GARMENT_OF = {card: garment for garment in GARMENTS for card in set_of(garment)}
"""Every card in the deck, with its garment."""


def is_set(pile: Sequence[Card]) -> bool:
    return len(pile) == PILE_SIZE and len({GARMENT_OF[card] for card in pile}) == 1


def in_place(pile: Sequence[Card]) -> int:
    """The size of the pile's largest group of one garment."""
    garments = [GARMENT_OF[card] for card in pile]
    return max(map(garments.count, garments))


def odd_cards(pile: Sequence[Card]) -> Pile:
    """The cards that differ from the pile's commonest garment (the earliest, in a tie)."""
    [(commonest, _)] = Counter(GARMENT_OF[card] for card in pile).most_common(1)
    return tuple(card for card in pile if GARMENT_OF[card] != commonest)
