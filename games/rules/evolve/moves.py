"""Where the cards are after each move."""

from msgspec.structs import replace

from .. import events as e
from ..cards import GARMENT_OF, Pile
from ..handlers import evolves
from ..state import Grab, Seat, State
from .seats import after_move, put

REMEMBERED_GRABS = 16


@evolves
def pile_picked_up(state: State, event: e.PilePickedUp, at: int) -> State:
    seat, pile = state.seat(event.seat), event.pile
    seat = replace(
        seat,
        holding=pile,
        face_up=put(seat.face_up, pile, False) if seat.face_up[pile] else seat.face_up,
        seen=seat.seen if seat.seen[pile] else put(seat.seen, pile, True),
    )
    return replace(state, seats=after_move(state, seat, event, at))


@evolves
def card_discarded(state: State, event: e.CardDiscarded, at: int) -> State:
    seat = state.seat(event.seat)
    pile, hand = _held(seat)
    gap = hand.index(event.card)
    piles = put(seat.piles, pile, hand[:gap] + hand[gap + 1 :])
    seat = replace(seat, piles=piles, gap=gap, discarded=event.card)
    centre = state.centre if event.slot < len(state.centre) else (*state.centre, None)
    return replace(
        state,
        seats=after_move(state, seat, event, at),
        centre=put(centre, event.slot, event.card),
        landed_at=put(state.landed_at, event.slot, at),
    )


@evolves
def card_taken(state: State, event: e.CardTaken, at: int) -> State:
    seat = state.seat(event.seat)
    pile, hand = _held(seat)
    seat = replace(
        seat, piles=put(seat.piles, pile, (*hand[: seat.gap], event.card, *hand[seat.gap :]))
    )
    # Only a card that matches one in the hand can add to the count, so most takes skip counting.
    matches = GARMENT_OF[event.card] in map(GARMENT_OF.__getitem__, hand)
    if matches and (count := seat.cards_in_place) > seat.best:
        seat, state = replace(seat, best=count), replace(state, progress_at=at)
    grab = Grab(event.card, event.slot, event.seat, state.landed_at[event.slot], at)
    return replace(
        state,
        seats=after_move(state, seat, event, at),
        centre=put(state.centre, event.slot, None),
        grabs=(grab, *state.grabs[: REMEMBERED_GRABS - 1]),
    )


@evolves
def pile_put_down(state: State, event: e.PilePutDown, at: int) -> State:
    seat = replace(state.seat(event.seat), holding=None)
    return replace(state, seats=after_move(state, seat, event, at))


@evolves
def pile_turned_up(state: State, event: e.PileTurnedUp, at: int) -> State:
    seat = state.seat(event.seat)
    seat = replace(seat, holding=None, face_up=put(seat.face_up, event.pile, True))
    return replace(state, seats=after_move(state, seat, event, at))


@evolves
def piles_rearranged(state: State, event: e.PilesRearranged, at: int) -> State:
    seat = state.seat(event.seat)
    seat = replace(
        seat,
        piles=tuple(seat.piles[place] for place in event.order),
        face_up=tuple(seat.face_up[place] for place in event.order),
        seen=tuple(seat.seen[place] for place in event.order),
    )
    return replace(state, seats=after_move(state, seat, event, at))


def _held(seat: Seat) -> tuple[int, Pile]:
    if seat.holding is None:
        raise LookupError(f"seat {seat.number} holds no pile")
    return seat.holding, seat.piles[seat.holding]
