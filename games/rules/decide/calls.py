"""Calling "Piles!" and verifying the call."""

from .. import actions as a
from .. import events as e
from ..cards import PILES_EACH
from ..handlers import judges
from ..refusals import Refused
from ..state import Call, Seat, State
from .moves import require_play


@judges
def call(state: State, seat: Seat, action: a.CallPiles, at: int) -> e.Move:
    winning = state.result and state.result.call
    if winning and winning.seat != seat.number and _is_late_call(state, seat):
        raise Refused("too_late", rival=winning.seat, margin_ms=at - winning.at)
    if state.phase != "verifying":
        require_play(state)
    if not all(seat.face_up):
        raise Refused("piles_not_up")
    if any(call.seat == seat.number for call in state.open_calls):
        raise Refused("already_called")
    if _is_pestering(state, seat, at):
        raise Refused("still_mixed")
    if not state.open_calls:
        return e.PilesCalled(seat=seat.number)
    first = state.open_calls[0]
    return e.PilesCalled(seat=seat.number, rival=first.seat, margin_ms=at - first.at)


@judges
def vote(state: State, seat: Seat, action: a.Confirm | a.Challenge, at: int) -> e.Move:
    if state.phase != "verifying":
        raise Refused("game_over" if state.result else "no_call")
    call = state.open_calls[0]
    if action.call not in (None, call.seq):
        raise Refused("call_settled")
    if call.seat == seat.number:
        raise Refused("own_call")
    if seat not in yet_to_vote(state, call):
        raise Refused("already_voted")
    if isinstance(action, a.Challenge):
        return e.CallChallenged(seat=seat.number, call=call.seq, pile=action.pile)
    return e.CallConfirmed(seat=seat.number, call=call.seq)


def yet_to_vote(state: State, call: Call) -> list[Seat]:
    done = {call.seat, *(vote.seat for vote in call.votes)}
    return [seat for seat in state.seated() if seat.number not in done]


def is_settled(state: State, call: Call) -> bool:
    """Whether the verdict need not wait for the verification's time to run out."""
    if state.result or call.automatic or not yet_to_vote(state, call):
        return True
    if state.ruleset.checks_unconfirmed_calls:
        return any(vote.challenged is not None for vote in call.votes)
    return _is_caught(state, call)


def is_checked(state: State, call: Call) -> bool:
    """Whether the server looks at all six piles, given the votes that the call has had."""
    if call.automatic or not state.ruleset.checks_unconfirmed_calls:
        return call.automatic
    return bool(yet_to_vote(state, call)) or any(v.challenged is not None for v in call.votes)


def verdict(state: State, call: Call) -> e.Event:
    if state.result:
        return e.CallRejected(seat=call.seat, call=call.seq, reason="too_late")
    if _is_caught(state, call):
        return e.CallRejected(seat=call.seat, call=call.seq, reason="mixed")
    return e.CallUpheld(seat=call.seat, call=call.seq)


def _is_caught(state: State, call: Call) -> bool:
    mixed = call.mixed
    challenged = any(vote.challenged in mixed for vote in call.votes)
    return challenged or (bool(mixed) and is_checked(state, call))


def _is_late_call(state: State, seat: Seat) -> bool:
    """Whether to log a call made after the end, which each seat gets once.

    Five piles are enough, because the end may have come just before its last turn-up.
    """
    return sum(seat.face_up) >= state.ruleset.late_call_piles and not any(
        call.seat == seat.number and call.outcome == "too_late" for call in state.calls
    )


def _is_pestering(state: State, seat: Seat, at: int) -> bool:
    """Whether it is yet another false call, too soon after the seat's last."""
    ruleset = state.ruleset
    if seat.false_calls < ruleset.false_calls_allowed or seat.sets == PILES_EACH:
        return False
    last = next(call for call in reversed(state.calls) if call.seat == seat.number)
    return at < last.at + ruleset.false_call_interval
