"""Looking at piles, exchanging cards and turning piles up."""

from sys import intern

from .. import actions as a
from .. import events as e
from ..cards import PILE_SIZE, PILES_EACH, is_set
from ..handlers import judges
from ..refusals import Refused
from ..state import Seat, State

NOT_PLAYING = {
    "lobby": "not_started",
    "countdown": "not_started",
    "verifying": "verifying",
    "paused": "paused",
    "finished": "game_over",
}


def require_play(state: State) -> None:
    if state.phase != "playing":
        raise Refused(NOT_PLAYING[state.phase])


@judges
def pick_up(state: State, seat: Seat, action: a.PickUp, at: int) -> e.Move:
    _require_empty_hand(state, seat)
    return e.PilePickedUp(seat=seat.number, pile=action.pile)


@judges
def discard(state: State, seat: Seat, action: a.Discard, at: int) -> e.Move:
    if action.card not in seat.piles[_whole_pile_in_hand(state, seat)]:
        raise Refused("not_in_hand")
    return e.CardDiscarded(seat=seat.number, card=intern(action.card), slot=_free_slot(state))


@judges
def take(state: State, seat: Seat, action: a.Take, at: int) -> e.Move:
    if len(seat.piles[_pile_in_hand(state, seat)]) == PILE_SIZE:
        raise Refused("discard_first")
    if action.card not in state.centre:
        grab = next((grab for grab in state.grabs if grab.card == action.card), None)
        if grab and grab.seat != seat.number and at - grab.at <= state.ruleset.photo_finish:
            raise Refused("card_gone", rival=grab.seat, margin_ms=at - grab.at)
        raise Refused("card_gone")
    slot = state.centre.index(action.card)
    reaction_ms = None if action.card == seat.discarded else at - state.landed_at[slot]
    return e.CardTaken(
        seat=seat.number, card=intern(action.card), slot=slot, reaction_ms=reaction_ms
    )


@judges
def put_down(state: State, seat: Seat, action: a.PutDown, at: int) -> e.Move:
    return e.PilePutDown(seat=seat.number, pile=_whole_pile_in_hand(state, seat))


@judges
def turn_up(state: State, seat: Seat, action: a.TurnUp, at: int) -> e.Move:
    pile = _whole_pile_in_hand(state, seat)
    cards = seat.piles[pile]
    return e.PileTurnedUp(seat=seat.number, pile=pile, cards=cards, is_set=is_set(cards))


@judges
def rearrange(state: State, seat: Seat, action: a.Rearrange, at: int) -> e.Move:
    _require_empty_hand(state, seat)
    if sorted(action.order) != list(range(PILES_EACH)):
        raise Refused("bad_order")
    return e.PilesRearranged(seat=seat.number, order=action.order)


def _require_empty_hand(state: State, seat: Seat) -> None:
    require_play(state)
    if seat.holding is not None:
        raise Refused("already_holding")


def _pile_in_hand(state: State, seat: Seat) -> int:
    require_play(state)
    if seat.holding is None:
        raise Refused("not_holding")
    return seat.holding


def _whole_pile_in_hand(state: State, seat: Seat) -> int:
    pile = _pile_in_hand(state, seat)
    if len(seat.piles[pile]) < PILE_SIZE:
        raise Refused("take_first")
    return pile


def _free_slot(state: State) -> int:
    """The first free slot, but not the one just emptied: a slower finger may be heading there."""
    emptied = state.grabs[0].slot if state.grabs else -1
    for slot, card in enumerate(state.centre):
        if card is None and slot != emptied:
            return slot
    return len(state.centre) if len(state.centre) < state.slots else emptied
