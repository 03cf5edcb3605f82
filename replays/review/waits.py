"""Follows each garment's four cards, to time how long a set was kept waiting."""

from typing import NamedTuple

from games.rules.cards import GARMENT_OF, GARMENTS, PILE_SIZE, Card, Pile, set_of
from games.rules.state import Seat, State

from .moments import SHORTEST, KeyMoment, Kind

Place = tuple[int, int]
"""A seat and one of its piles."""

SETS = {garment: set_of(garment) for garment in GARMENTS}


class Wait(NamedTuple):
    kind: Kind
    seat: int
    cards: Pile
    card: Card | None = None
    rival: int | None = None


class Waits:
    def __init__(self, state: State, moments: dict[int, list[KeyMoment]]) -> None:
        self.where: dict[Card, Place | None] = dict.fromkeys(filter(None, state.centre))
        """None for the centre."""
        self.known: set[Place] = set()
        """The piles whose cards their own player has seen, and is here to act on."""
        self._moments = moments
        self._open: dict[str, dict[Wait, tuple[int, int]]] = {}
        """By garment, with the `seq` and the clock at which each began."""
        for seat in state.seated():
            self.locate(seat)

    def locate(self, seat: Seat) -> None:
        for place, pile in enumerate(seat.piles):
            self.where.update(dict.fromkeys(pile, (seat.number, place)))

    def wants(self, seat: int, card: Card, besides: int | None = None) -> bool:
        """Whether the seat knows of two or three cards of that garment in one of its piles."""
        places = [self.where[each] for each in SETS[GARMENT_OF[card]]]
        return any(
            place[0] == seat and place[1] != besides and places.count(place) > 1
            for place in self.known.intersection(places)
        )

    def update(self, garment: str, state: State, clock: int, taker: int | None = None) -> None:
        """Call it whenever one of the garment's cards moves, or is seen or turned over."""
        now, before = self._waits(garment, state), self._open.get(garment)
        if before:
            for wait in before.keys() - now:
                self._close(wait, *before.pop(wait), clock, taker)
        for wait in now:
            self._open.setdefault(garment, {}).setdefault(wait, (state.seq, clock))

    def update_all(self, state: State, clock: int) -> None:
        for garment in dict.fromkeys(GARMENT_OF[card] for card in self.where):
            self.update(garment, state, clock)

    def finish(self, clock: int) -> None:
        for waits in self._open.values():
            for wait, began in waits.items():
                self._close(wait, *began, clock, at_end=True)

    def _waits(self, garment: str, state: State) -> list[Wait]:
        cards = SETS[garment]
        places = [self.where[card] for card in cards]
        groups = set(places)
        if len(groups) > 2:
            return []
        waits = []
        for place in groups & self.known:
            assert place
            number, pile = place
            held = tuple(card for card in cards if self.where[card] == place)
            other = next(iter(groups - {place}), None)
            if len(held) == PILE_SIZE:
                seat = state.seat(number)
                if not seat.face_up[pile] and seat.holding != pile:
                    waits.append(Wait("face_down", number, held))
            elif len(held) == 3 and other is None:
                waits.append(Wait("missed_card", number, held, cards[places.index(None)]))
            elif len(held) == 2 and other and other[0] != number:
                waits.append(Wait("standoff", number, held, rival=other[0]))
        return waits

    def _close(
        self,
        wait: Wait,
        seq: int,
        since: int,
        clock: int,
        taker: int | None = None,
        at_end: bool = False,
    ) -> None:
        kind, seat, cards, card, rival = wait
        if clock - since >= SHORTEST[kind]:
            if kind == "missed_card" and taker != seat:
                rival = taker
            decisive = at_end and kind == "face_down"
            moment = KeyMoment(kind, seq, since, cards, card, clock - since, rival, decisive)
            self._moments[seat].append(moment)
