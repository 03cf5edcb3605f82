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
    """Whether a deal gives each seat six unseen piles of four, out of whole sets."""
    return (
        [dealt.seat for dealt in deal.seats] == list(seats)
        and all(dealt == DealtPiles(dealt.seat, dealt.piles) for dealt in deal.seats)
        and all(list(map(len, dealt.piles)) == [PILE_SIZE] * PILES_EACH for dealt in deal.seats)
        and None not in deal.centre
        and has_whole_sets(deal, variant)
    )


def has_whole_sets(deal: CardsDealt, variant: bool) -> bool:
    """Whether its cards are those of the right number of sets, each card once."""
    cards = [card for dealt in deal.seats for pile in dealt.piles for card in pile]
    cards += [card for card in deal.centre if card is not None]
    garments = {GARMENT_OF[card] for card in cards if card in GARMENT_OF}
    whole = [card for garment in garments for card in set_of(garment)]
    return len(garments) == sets_in_play(len(deal.seats), variant) and sorted(cards) == sorted(
        whole
    )
