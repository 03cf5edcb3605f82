"""Where one card went during a game, as far as a viewer saw."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from msgspec import Struct

from games.protocol.views import OPEN_CARDS, Names, Viewer
from games.rules import events as e
from games.rules.cards import Card
from games.rules.state import State

from .captions import SeatNames, seat_names
from .moments import knows_of
from .recording import Recording


class Stop(Struct):
    seq: int
    seat: int | None
    text: str


class Journey(Struct):
    card: Card
    stops: list[Stop]
    next: str | None = None


def journey(recording: Recording, card: Card, viewer: Viewer, names: Names, page: range) -> Journey:
    seats = seat_names(recording.head.state, names)
    # Only whether the card had been seen matters of earlier pages, so the fold ends once it has.
    earlier = _stops(recording, card, viewer, seats, range(1, page.start), was_seen=False)
    was_seen = next(earlier, None) is not None
    return Journey(card, list(_stops(recording, card, viewer, seats, page, was_seen=was_seen)))


def _stops(
    recording: Recording, card: Card, viewer: Viewer, seats: SeatNames, seqs: range, was_seen: bool
) -> Iterator[Stop]:
    for state in recording.states(seqs[0], seqs[-1]) if seqs else ():
        event = recording.events[state.seq]
        stop = None if was_seen else _first_sight(card, event, state, viewer, seats)
        if not stop and card in (getattr(event, "card", None), *getattr(event, "cards", ())):
            stop = _move(event, state, viewer, seats)
        if stop:
            was_seen = True
            yield stop


def cards_seen(recording: Recording, viewer: Viewer) -> set[Card]:
    """The cards that the viewer saw at some time."""
    cards = {
        card
        for seat in recording.head.state.seated()
        for pile, seen in zip(seat.piles, seat.seen, strict=False)
        if viewer == OPEN_CARDS or (seen and viewer == seat.number)
        for card in pile
    }
    for event in recording.events:
        if type(event) is e.CardDiscarded:
            cards.add(event.card)
        elif type(event) is e.PileTurnedUp:
            cards.update(event.cards)
        elif type(event) is e.CardsDealt:
            cards.update(filter(None, event.centre))
            cards.update(
                card for each in event.seats for up in each.face_up for card in each.piles[up]
            )
    return cards


def _first_sight(
    card: Card, event: e.Event, state: State, viewer: Viewer, seats: SeatNames
) -> Stop | None:
    if isinstance(event, e.CardsDealt) and viewer == OPEN_CARDS:
        for seat in state.seated():
            for place, pile in enumerate(seat.piles, 1):
                if card in pile:
                    text = _("Dealt to {who}, in pile {pile}").format(
                        who=seats[seat.number], pile=place
                    )
                    return Stop(state.seq, seat.number, text)
        return Stop(state.seq, None, _("Dealt to the middle")) if card in state.centre else None
    if isinstance(event, e.PlayStarted) and card in state.centre:
        return Stop(state.seq, None, _("Turned face up in the middle"))
    if isinstance(event, e.PilePickedUp) and event.seat == viewer:
        text = _("Found by {who}, in pile {pile}").format(
            who=seats[event.seat], pile=event.pile + 1
        )
        if card in state.seat(event.seat).piles[event.pile]:
            return Stop(state.seq, event.seat, text)
    return None


def _move(event: e.Event, state: State, viewer: Viewer, seats: SeatNames) -> Stop | None:
    match event:
        case e.CardDiscarded(seat=seat):
            text = _("Discarded by {who}").format(who=seats[seat])
        case e.CardTaken(seat=seat):
            held = state.seat(seat).holding or 0
            text = _("Taken by {who}, into pile {pile}").format(who=seats[seat], pile=held + 1)
        case e.PileTurnedUp(seat=seat, pile=pile):
            text = _("Turned up by {who}, in pile {pile}").format(who=seats[seat], pile=pile + 1)
        case e.ActionRefused(seat=seat, rival=int()) if knows_of(event, viewer):
            text = _("Missed by {who}, who was {ms} ms too late").format(
                who=seats[seat], ms=event.margin_ms
            )
        case _:
            return None
    return Stop(state.seq, seat, text)
