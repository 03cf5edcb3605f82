"""Keeping track of calls and their verdicts."""

from msgspec.structs import replace

from .. import events as e
from ..handlers import evolves
from ..state import Call, CallOutcome, State, Vote
from .phases import enter, finish
from .seats import acted, is_activity, with_seat


@evolves
def piles_called(state: State, event: e.PilesCalled, at: int) -> State:
    call = _call(state, event, at)
    state = replace(acted(state, event, at), open_calls=(*state.open_calls, call))
    return state if state.phase == "verifying" else enter(state, "verifying", at)


@evolves
def action_refused(state: State, event: e.ActionRefused, at: int) -> State:
    """A refusal moves nothing, but a call that came too late can be disputed, so it is kept."""
    if event.code == "too_late":
        late = replace(_call(state, event, at), outcome="too_late")
        state = replace(state, calls=(*state.calls, late))
    return acted(state, event, at if is_activity(state, event) else state.seat(event.seat).acted_at)


@evolves
def vote_cast(state: State, event: e.CallConfirmed | e.CallChallenged, at: int) -> State:
    call, *waiting = state.open_calls
    vote = Vote(event.seat, event.pile if isinstance(event, e.CallChallenged) else None)
    call = replace(call, votes=(*call.votes, vote))
    return replace(acted(state, event, at), open_calls=(call, *waiting))


@evolves
def call_upheld(state: State, event: e.CallUpheld, at: int) -> State:
    state = _settle(state, "upheld")
    return finish(state, "call", event.seat, at, state.calls[-1])


@evolves
def call_rejected(state: State, event: e.CallRejected, at: int) -> State:
    if event.reason == "too_late":
        return _settle(state, "too_late")
    state = _settle(state, "rejected")
    seat, mixed = state.seat(event.seat), state.calls[-1].mixed
    face_up = tuple(place not in mixed for place in range(len(seat.piles)))
    state = with_seat(state, event.seat, face_up=face_up, false_calls=seat.false_calls + 1)
    return enter(state, "verifying" if state.open_calls else "playing", at)


def _call(state: State, event: e.PilesCalled | e.ActionRefused, at: int) -> Call:
    seat = state.seat(event.seat)
    distrusted = seat.false_calls >= state.ruleset.false_calls_allowed
    automatic = state.options.verification == "automatic" or distrusted
    return Call(state.seq, event.seat, at, seat.piles, automatic, event.rival, event.margin_ms)


def _settle(state: State, outcome: CallOutcome) -> State:
    call = replace(state.open_calls[0], outcome=outcome)
    if winning := state.result and state.result.call:
        call = replace(call, rival=winning.seat, margin_ms=call.at - winning.at)
    return replace(state, open_calls=state.open_calls[1:], calls=(*state.calls, call))
