"""What a viewer is told of an event: a few listed facts, and the change to their view."""

from typing import Any

from msgspec import Struct

from ..rules import events as e
from ..rules.cards import odd_cards
from ..rules.decide.calls import is_checked
from ..rules.state import Call, State
from .frames import encode
from .naming import Roster, names_for
from .sentences import SENTENCES
from .views import View, Viewer, face_up_piles, view

Message = dict[str, Any]


def snapshot(
    state: State, viewer: Viewer, roster: Roster, player: str | None = None, invited: bool = False
) -> Message:
    """`player` is the viewer's pseudonym, by which someone who is kept out is told so."""
    seat = state.seats[viewer] if isinstance(viewer, int) else None
    removal = state.removal_of(player)
    return {
        **({"removal": removal} if removal else {}),
        "type": "snapshot",
        "seq": state.seq,
        "last_id": seat.last_id if seat else 0,
        "view": view(state, viewer, names_for(state, viewer, roster, invited)),
    }


def is_told(event: e.Event, viewer: Viewer) -> bool:
    if event.audience == "its_seat":
        return viewer == e.seat_of(event)
    return event.audience == "everyone"


def tell(
    before: State, after: State, event: e.Event, viewer: Viewer, roster: Roster
) -> Message | None:
    """The message for one viewer, or None if the event is not for them."""
    if not is_told(event, viewer):
        return None
    changes: View = {}
    if not isinstance(event, e.ActionRefused):
        old, new = names_for(before, viewer, roster), names_for(after, viewer, roster)
        if isinstance(event, e.NamesHidden):
            old = {}  # Spectators share a message, and the invited among them had typed names.
        elif after.result:
            new = old  # The end takes no name from those who watched.
        changes = merge_patch(view(before, viewer, old), view(after, viewer, new))
    facts = {
        "type": "event",
        "seq": after.seq,
        "kind": event.kind,
        "seat": e.seat_of(event),
        "at": after.at,
        "id": (event.id or None) if isinstance(event, e.Move) else None,
        **{field: getattr(event, field) for field in event.shown},
        **_explanation(after, event),
        "changes": changes,
    }
    return {key: value for key, value in facts.items() if value is not None or key == "seat"}


class _QuickMessage(Struct, gc=False, tag_field="type", tag="event"):
    seq: int
    kind: str
    seat: int
    id: int | None
    changes: View


def tell_quickly(before: State, after: State, event: e.QuickMove) -> tuple[bytes, bytes]:
    """A quick move, encoded for its actor and for the rest, without comparing whole views."""
    number = event.seat
    seat = after.seat(number)
    changes: View
    if type(event) is e.CardDiscarded or type(event) is e.CardTaken:
        changes = {"centre": after.centre}
    elif seat.face_up is before.seat(number).face_up:
        changes = {"seats": {number: {"holding": seat.holding}}}
    else:
        changes = {"seats": {number: {"holding": seat.holding, "piles": face_up_piles(seat)}}}
    message = _QuickMessage(after.seq, event.kind, number, event.id or None, changes)
    public = encode(message)  # Now, before anything private is added.
    changes["hand"] = seat.hand
    if seat.help is not None and seat.help.sees_piles:
        changes["own_piles"] = seat.piles
    return encode(message), public


def verdict(call: Call) -> Message:
    """The six piles as they lay face up at the call, and the cards that are out of place."""
    return {"piles": call.piles, "odd": [card for pile in call.piles for card in odd_cards(pile)]}


def merge_patch(old: View, new: View) -> View:
    """The JSON Merge Patch (RFC 7386) that turns one view into the other."""
    patch: View = dict.fromkeys(old.keys() - new.keys())
    for key, value in new.items():
        was = old.get(key)
        if value != was:
            nested = isinstance(value, dict) and isinstance(was, dict)
            patch[key] = merge_patch(was, value) if nested else value  # type: ignore[arg-type]
    return patch


def _explanation(after: State, event: e.Event) -> Message:
    """What is said with an event, though it is not in it."""
    match event:
        case e.ActionRefused():
            return {"message": SENTENCES[event.code]}
        case e.SeatRemoved() if after.removals and after.removals[-1].seq == after.seq:
            return {"removal": after.seq}
        case e.CallRejected(reason="too_late"):
            return {"margin_ms": after.calls[-1].margin_ms}
        case e.CallRejected():
            return {"verdict": verdict(after.calls[-1])}
        case e.CallUpheld() if is_checked(after, after.calls[-1]):
            return {"verdict": verdict(after.calls[-1])}
        case _:
            return {}
