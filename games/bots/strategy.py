"""Choosing the next action during play, from any position."""

from random import Random

from ..rules import actions as a
from ..rules.cards import PILE_SIZE, Card, Pile
from .knowledge import Knowledge
from .perception import Perception, perception_of
from .plan import aims

RESTLESSNESS = 0.6
"""The chance of swapping a spare card, rather than trying another pile, when nothing is of use."""


def choose(known: Knowledge, rng: Random) -> a.AnyAction:
    return _Turn(known, rng).action()


class _Turn:
    """One look at the table. Garments are numbers here, as the bot tells them apart."""

    __slots__ = ("aims", "centre", "known", "perception", "piles", "rng", "unturned")

    def __init__(self, known: Knowledge, rng: Random) -> None:
        self.known, self.rng = known, rng
        self.perception: Perception = perception_of(known)
        garment_of = self.perception.__getitem__
        self.centre = list(map(garment_of, known.centre))
        self.piles: dict[int, list[int]] = {}
        """Those that it has seen and that are not sets, by place."""
        self.unturned: list[int] = []
        """The places of the piles to look at or to turn up."""
        for place, pile in enumerate(known.piles):
            garments = list(map(garment_of, pile or ()))
            if garments and garments.count(garments[0]) < PILE_SIZE:
                self.piles[place] = garments
            elif not known.face_up[place]:
                self.unturned.append(place)
        self.aims = aims(known, self.piles, self.centre)

    def action(self) -> a.AnyAction:
        place = self.known.holding
        if place is None:
            return self._pick_up() if self.piles or self.unturned else a.CallPiles()
        if place not in self.piles:
            return a.TurnUp()
        hand = self.known.piles[place] or ()
        if len(hand) < PILE_SIZE:
            return a.Take(self._card_to_take(place))
        if self._is_worth_a_swap(place):
            return a.Discard(self._card_to_discard(place, hand))
        return a.PutDown()

    def _pick_up(self) -> a.PickUp:
        if self.unturned:
            return a.PickUp(self.unturned[0])
        if self.rng.random() < self.known.skill.recall:
            for place, garment in self.aims.items():
                if garment in self.centre:
                    return a.PickUp(place)
            for place in self.piles:
                if self._strays(place):
                    return a.PickUp(place)
        return a.PickUp(self.rng.choice(list(self.piles)))

    def _is_worth_a_swap(self, place: int) -> bool:
        if self.aims.get(place) in self.centre:
            return True
        if self.unturned or any(garment in self.centre for garment in self.aims.values()):
            return False
        return len(self.piles) == 1 or bool(self._strays(place)) or self.rng.random() < RESTLESSNESS

    def _strays(self, place: int) -> list[int]:
        """The garments in a pile that another pile needs, and can only get through the centre."""
        pile = self.piles[place]
        return [aim for other, aim in self.aims.items() if other != place and aim in pile]

    def _card_to_discard(self, place: int, hand: Pile) -> Card:
        aim, strays = self.aims.get(place), self._strays(place)
        cards = [card for card in hand if self.perception[card] in strays]
        return self.rng.choice(cards or [card for card in hand if self.perception[card] != aim])

    def _card_to_take(self, place: int) -> Card:
        known, aim = self.known, self.aims.get(place)
        if aim in self.centre:
            return known.centre[self.centre.index(aim)]
        others = [card for card in known.centre if card != known.discarded]
        needed = self.aims.values()
        spare = [card for card in others if self.perception[card] not in needed]
        return self.rng.choice(spare or others or [known.discarded or ""])
