"""What a viewer is told of an event: a few listed facts, and the change to their view."""

from typing import Any

from . import events as e
from .cards import odd_cards
from .decide.calls import is_checked
from .refusals import SENTENCES
from .state import Call, State
from .views import Names, View, Viewer, face_up_piles, names_for, view

Message = dict[str, Any]

QUICK_MOVES = frozenset({e.PilePickedUp, e.CardDiscarded, e.CardTaken, e.PilePutDown})


def snapshot(state: State, viewer: Viewer, names: Names) -> Message:
    seat = state.seats[viewer] if isinstance(viewer, int) else None
    return {
        "type": "snapshot",
        "seq": state.seq,
        "last_id": seat.last_id if seat else 0,
        "view": view(state, viewer, names_for(state, viewer, names)),
    }


def is_told(event: e.Event, viewer: Viewer) -> bool:
    if isinstance(event, e.ActionRefused):
        return viewer == event.seat
    return not isinstance(event, e.LinkMeasured)


def tell(
    before: State, after: State, event: e.Event, viewer: Viewer, names: Names
) -> Message | None:
    """The message for one viewer, or None if the event is not for them."""
    if not is_told(event, viewer):
        return None
    changes: View = {}
    if not isinstance(event, e.ActionRefused):
        old = view(before, viewer, names_for(before, viewer, names))
        changes = merge_patch(old, view(after, viewer, names_for(after, viewer, names)))
    facts = {
        "type": "event",
        "seq": after.seq,
        "kind": event.kind,
        "seat": e.seat_of(event),
        "at": after.at,
        "id": (event.id or None) if isinstance(event, e.Move) else None,
        **_details(after, event),
        "changes": changes,
    }
    return {key: value for key, value in facts.items() if value is not None or key == "seat"}


def tell_quickly(before: State, after: State, event: e.Move) -> tuple[Message, Message]:
    """One of the `QUICK_MOVES`, for its actor and for the rest, without comparing whole views."""
    seat = after.seat(event.seat)
    changes: View
    if type(event) is e.CardDiscarded or type(event) is e.CardTaken:
        changes = {"centre": after.centre}
    elif seat.face_up is before.seat(event.seat).face_up:
        changes = {"seats": {str(event.seat): {"holding": seat.holding}}}
    else:
        change = {"holding": seat.holding, "piles": face_up_piles(seat)}
        changes = {"seats": {str(event.seat): change}}
    public = {
        "type": "event",
        "seq": after.seq,
        "kind": event.kind,
        "seat": event.seat,
        "id": event.id or None,
        "changes": changes,
    }
    return {**public, "changes": {**changes, "hand": seat.hand}}, public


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


def _details(after: State, event: e.Event) -> Message:
    match event:
        case e.ActionRefused(code=code, rival=rival, margin_ms=margin):
            return {"code": code, "message": SENTENCES[code], "rival": rival, "margin_ms": margin}
        case e.PilesCalled(rival=rival, margin_ms=margin):
            return {"rival": rival, "margin_ms": margin}
        case e.CallChallenged(call=call, pile=pile):
            return {"call": call, "pile": pile}
        case e.CallRejected(call=call, reason="too_late"):
            return {"call": call, "reason": "too_late", "margin_ms": after.calls[-1].margin_ms}
        case e.CallRejected(call=call):
            return {"call": call, "reason": "mixed", "verdict": verdict(after.calls[-1])}
        case e.CallUpheld(call=call) if is_checked(after, after.calls[-1]):
            return {"call": call, "verdict": verdict(after.calls[-1])}
        case e.CallUpheld(call=call) | e.CallConfirmed(call=call):
            return {"call": call}
        case e.StandInStarted(reason=reason):
            return {"reason": reason}
        case _:
            return {}
