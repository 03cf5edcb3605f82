"""Choosing, shuffling and dealing the cards."""

from collections.abc import Callable, Sequence
from random import Random

from .cards import FAMILIES, GARMENT_OF, PILE_SIZE, PILES_EACH, set_of
from .events import CardsDealt, DealtPiles

Dealer = Callable[[Sequence[int], bool], CardsDealt]
"""Deals to the given seats, with or without the variant's extra set."""


def sets_in_play(players: int, variant: bool) -> int:
    return players * PILES_EACH + 1 + variant


def shuffling(rng: Random) -> Dealer:
    """A dealer that takes whole families, so that even the smallest deal holds look-alikes."""

    def deal(seats: Sequence[int], variant: bool) -> CardsDealt:
        families = rng.sample(list(FAMILIES.values()), len(FAMILIES))
        garments = [each for family in families for each in rng.sample(family, len(family))]
        chosen = garments[: sets_in_play(len(seats), variant)]
        cards = [card for garment in chosen for card in set_of(garment)]
        rng.shuffle(cards)

        def pile() -> tuple[str, ...]:
            return tuple(cards.pop() for _ in range(PILE_SIZE))

        dealt = tuple(DealtPiles(seat, tuple(pile() for _ in range(PILES_EACH))) for seat in seats)
        return CardsDealt(seats=dealt, centre=tuple(cards))

    return deal


def is_fair(deal: CardsDealt, seats: Sequence[int], variant: bool) -> bool:
    """Whether a deal gives each seat six piles of four, out of the right number of whole sets."""
    piles = [pile for dealt in deal.seats for pile in dealt.piles]
    cards = [card for pile in (*piles, deal.centre) for card in pile]
    garments = {GARMENT_OF[card] for card in cards if card in GARMENT_OF}
    return (
        [dealt.seat for dealt in deal.seats] == list(seats)
        and all(len(dealt.piles) == PILES_EACH for dealt in deal.seats)
        and all(len(pile) == PILE_SIZE for pile in piles)
        and len(garments) == sets_in_play(len(seats), variant)
        and sorted(cards) == sorted(card for garment in garments for card in set_of(garment))
    )
