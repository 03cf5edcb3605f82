"""What falls due without anyone acting: a pure function of the state."""

from collections.abc import Callable, Iterator
from functools import partial

from .. import events as e
from .. import timing as t
from ..state import Seat, State
from . import calls

Timer = tuple[int, Callable[[], e.Event]]
AT_ONCE = 0

MAX_EVENTS = 200_000
"""Far more than people can cause. Without it, a script could make one game too long to load."""

PHASE_LIMITS = {"countdown": t.COUNTDOWN, "verifying": t.VERIFICATION, "paused": t.PAUSE_LIMIT}


def due_at(state: State) -> int | None:
    """When the clock next has something to do."""
    return min((when for when, _ in _timers(state)), default=None)


def due_event(state: State, at: int) -> e.Event | None:
    due = [timer for timer in _timers(state) if timer[0] <= at]
    return min(due, key=lambda timer: timer[0])[1]() if due else None


def phase_ends_at(state: State) -> int | None:
    """When the countdown, the verification, the pause or the game's time runs out."""
    if state.phase == "playing":
        return state.clock_zero + t.TIME_LIMIT
    limit = PHASE_LIMITS.get(state.phase)
    return limit and state.phase_at + limit


def _timers(state: State) -> Iterator[Timer]:
    ends_at = phase_ends_at(state) or AT_ONCE
    if state.open_calls:
        call = state.open_calls[0]
        when = AT_ONCE if calls.is_settled(state, call) else ends_at
        yield when, partial(calls.verdict, state, call)
    if state.result or not state.seq:
        return

    if state.seq >= MAX_EVENTS and not state.open_calls:
        yield AT_ONCE, partial(e.GameEnded, "closed" if state.phase == "lobby" else "abandoned")
    if state.phase == "playing":
        yield ends_at, partial(_end_on_time, state)
    elif state.phase == "countdown":
        yield ends_at, e.PlayStarted
    elif state.phase == "paused":
        yield ends_at, e.PauseExpired
    if state.simulated:
        return

    if state.phase == "lobby":
        when = state.phase_at + t.LOBBY_LIMIT if any(state.people()) else AT_ONCE
        yield when, partial(e.GameEnded, "closed")
    elif state.phase == "playing":
        if state.empty_at is not None:
            yield state.empty_at + t.ABANDONMENT, partial(e.GameEnded, "abandoned")
        for seat in state.people():
            yield from _stand_in(state, seat)
    yield from _succession(state)


def _stand_in(state: State, seat: Seat) -> Iterator[Timer]:
    if seat.stand_in:
        return
    if seat.left:
        yield AT_ONCE, partial(e.StandInStarted, seat.number, "left")
    if seat.away_at is not None:
        yield seat.away_at + t.AWAY_LIMIT, partial(e.StandInStarted, seat.number, "away")
    if state.options.idle_rule and seat.warned:
        yield seat.acted_at + t.IDLE_LIMIT, partial(e.StandInStarted, seat.number, "idle")
    elif state.options.idle_rule:
        yield seat.acted_at + t.IDLE_WARNING, partial(e.IdleWarned, seat.number)


def _succession(state: State) -> Iterator[Timer]:
    """The role passes on from a host who is gone, and back to the table's maker on their return."""
    here = [seat for seat in state.people() if seat.socket and not seat.left]
    founder = next((seat for seat in here if seat.player == state.founder), None)
    host = None if state.host is None else state.seat(state.host)
    if founder:
        if founder is not host:
            yield AT_ONCE, partial(e.HostChanged, founder.number)
    elif host is None or host.left:
        if heirs := here or [seat for seat in state.people() if not seat.left]:
            yield AT_ONCE, partial(e.HostChanged, heirs[0].number)
    elif host.away_at is not None and here:
        yield host.away_at + t.AWAY_LIMIT, partial(e.HostChanged, here[0].number)


def _end_on_time(state: State) -> e.Event:
    rivals = [seat for seat in state.seated() if not seat.stand_in]
    most = max((seat.sets for seat in rivals), default=0)
    leaders = [seat.number for seat in rivals if seat.sets == most]
    return e.GameEnded("time_limit", leaders[0] if most and len(leaders) == 1 else None)
