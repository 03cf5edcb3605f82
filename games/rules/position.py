"""Beginning a game from any position.

A position is a deal that may be part-way through play: it also says which piles each seat has
seen, turned up or picked up. It holds nothing of calls, clocks or who played.
"""

from collections.abc import Sequence

from .cards import PILE_SIZE, PILES_EACH
from .deal import has_whole_sets
from .events import CardsDealt, DealtPiles
from .refusals import Refused
from .state import Seat, State

PLACES = frozenset(range(PILES_EACH))


def position_of(state: State) -> CardsDealt:
    """The cards as they lie. During a check, that is as they lay just before the call."""
    if state.dealt_at is None:
        raise Refused("never_dealt")
    if state.result:
        raise Refused("nothing_left")
    return CardsDealt(tuple(map(_piles_of, state.seated())), state.centre)


def is_playable(position: CardsDealt, variant: bool) -> bool:
    """Whether play could have led to it from a fair deal."""
    numbers = [dealt.seat for dealt in position.seats]
    slots = slots_for(position)
    return (
        numbers == sorted(set(numbers))
        and all(map(_is_possible, position.seats))
        and has_whole_sets(position, variant)
        and len(position.centre) <= slots
    )


def slots_for(position: CardsDealt) -> int:
    """The most cards that the centre can come to hold: when every seat has just discarded."""
    swapping = sum(len(pile) < PILE_SIZE for dealt in position.seats for pile in dealt.piles)
    return len(list(filter(None, position.centre))) - swapping + len(position.seats)


def _piles_of(seat: Seat) -> DealtPiles:
    swapping = seat.hand is not None and len(seat.hand) < PILE_SIZE
    return DealtPiles(
        seat.number,
        seat.piles,
        seen=_places(seat.seen),
        face_up=_places(seat.face_up),
        holding=seat.holding,
        gap=seat.gap if swapping else 0,
        discarded=seat.discarded if swapping else None,
    )


def _places(marked: Sequence[bool]) -> tuple[int, ...]:
    return tuple(place for place, is_marked in enumerate(marked) if is_marked)


def _is_possible(dealt: DealtPiles) -> bool:
    sizes = [PILE_SIZE] * PILES_EACH
    if dealt.holding is not None:
        if dealt.holding not in PLACES.intersection(dealt.seen).difference(dealt.face_up):
            return False
        sizes[dealt.holding] -= dealt.discarded is not None
    return (
        list(map(len, dealt.piles)) == sizes
        and set(dealt.face_up) <= set(dealt.seen) <= PLACES
        and 0 <= dealt.gap < PILE_SIZE
    )
