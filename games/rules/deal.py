"""Choosing, shuffling and dealing the cards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest
from random import Random
from typing import Protocol

from msgspec import Struct

from .cards import FAMILIES, FAMILY_OF, GARMENT_OF, PILE_SIZE, PILES_EACH, Pile, is_set, set_of
from .events import CardsDealt, DealtPiles
from .options import Help


class Easing(Struct, frozen=True):
    """What makes a deal easier than the usual one."""

    few_look_alikes: bool = False
    helps: Mapping[int, Help] = {}
    """By seat."""

    def help_for(self, seat: int) -> Help:
        return self.helps.get(seat, Help())


USUAL = Easing()


class Dealer(Protocol):
    """Deals to the given seats, with or without the variant's extra set."""

    def __call__(
        self, seats: Sequence[int], variant: bool, easing: Easing = USUAL
    ) -> CardsDealt: ...


def sets_in_play(players: int, variant: bool) -> int:
    return players * PILES_EACH + 1 + variant


def shuffling(rng: Random) -> Dealer:
    def deal(seats: Sequence[int], variant: bool, easing: Easing = USUAL) -> CardsDealt:
        chosen = _garments(rng, easing.few_look_alikes)[: sets_in_play(len(seats), variant)]
        ready_made = {
            seat: [
                set_of(chosen.pop(rng.randrange(len(chosen))))
                for _ in range(easing.help_for(seat).head_start)
            ]
            for seat in seats
        }
        cards = [card for garment in chosen for card in set_of(garment)]
        rng.shuffle(cards)

        def piles_for(seat: int) -> DealtPiles:
            piles = ready_made[seat]
            while len(piles) < PILES_EACH:
                piles.append(tuple(cards.pop() for _ in range(PILE_SIZE)))
            return laid_out(seat, tuple(piles), easing.help_for(seat))

        dealt = tuple(map(piles_for, seats))
        return CardsDealt(seats=dealt, centre=tuple(cards))

    return deal


def _garments(rng: Random, few_look_alikes: bool) -> list[str]:
    """Every garment, in the order in which a deal takes them.

    Usually that is family by family, so that even the smallest deal holds look-alikes. With
    `few_look_alikes`, it is one from every family before a second from any.
    """
    families = rng.sample(list(FAMILIES.values()), len(FAMILIES))
    shuffled = [rng.sample(family, len(family)) for family in families]
    return list(filter(None, chain(*(zip_longest(*shuffled) if few_look_alikes else shuffled))))


def laid_out(seat: int, piles: tuple[Pile, ...], help: Help) -> DealtPiles:
    """A seat's piles as dealt, with those of its head start first and face up."""
    face_up = tuple(range(help.head_start))
    return DealtPiles(
        seat, piles, tuple(range(PILES_EACH)) if help.sees_piles else face_up, face_up
    )


def is_fair(deal: CardsDealt, seats: Sequence[int], variant: bool, easing: Easing = USUAL) -> bool:
    """Whether a deal gives each seat six piles of four out of whole sets, and just its help."""
    return (
        [dealt.seat for dealt in deal.seats] == list(seats)
        and None not in deal.centre
        and has_whole_sets(deal, variant)
        and all(_is_as_due(dealt, easing.help_for(dealt.seat)) for dealt in deal.seats)
        and (not easing.few_look_alikes or _has_fewest_look_alikes(deal))
    )


def _is_as_due(dealt: DealtPiles, help: Help) -> bool:
    return (
        dealt == laid_out(dealt.seat, dealt.piles, help)
        and list(map(len, dealt.piles)) == [PILE_SIZE] * PILES_EACH
        and all(map(is_set, dealt.piles[: help.head_start]))
    )


def _has_fewest_look_alikes(deal: CardsDealt) -> bool:
    """The pairs of look-alikes are fewest when no family has two more garments than another."""
    garments = Counter(FAMILY_OF[each] for each in {GARMENT_OF[card] for card in _cards(deal)})
    return max(garments.values()) - min(garments[family] for family in FAMILIES) <= 1


def _cards(deal: CardsDealt) -> list[str]:
    cards = [card for dealt in deal.seats for pile in dealt.piles for card in pile]
    return cards + [card for card in deal.centre if card is not None]


def has_whole_sets(deal: CardsDealt, variant: bool) -> bool:
    """Whether its cards are those of the right number of sets, each card once."""
    cards = _cards(deal)
    garments = {GARMENT_OF[card] for card in cards if card in GARMENT_OF}
    whole = [card for garment in garments for card in set_of(garment)]
    return len(garments) == sets_in_play(len(deal.seats), variant) and sorted(cards) == sorted(
        whole
    )
