"""What falls due without anyone acting: a pure function of the state."""

from collections.abc import Callable, Iterator
from functools import partial

from .. import events as e
from ..places import leader
from ..state import Seat, State
from . import calls, gathering, seating

Timer = tuple[int, Callable[[], e.Event]]
AT_ONCE = 0


def due_at(state: State) -> int | None:
    """When the clock next has something to do."""
    times = [when for when, _ in _timers(state)]
    if (deal := seating.deals_at(state)) is not None:
        times.append(deal)
    return min(times, default=None)


def due_event(state: State, at: int) -> e.Event | None:
    due = [timer for timer in _timers(state) if timer[0] <= at]
    return min(due, key=lambda timer: timer[0])[1]() if due else None


def phase_ends_at(state: State) -> int | None:
    """When the gathering, the countdown, the verification, the pause or the game's time ends."""
    match state.phase:
        case "lobby":
            return gathering.ends_at(state)
        case "playing":
            return state.clock_zero + state.ruleset.time_limit
        case "countdown":
            return state.phase_at + state.ruleset.countdown
        case "verifying":
            return state.phase_at + state.ruleset.verification
        case "paused":
            return state.phase_at + state.ruleset.pause_limit
    return None


def stalemate_at(state: State) -> int | None:
    """When the game will end in a stalemate, once the table has been warned of one."""
    warned_at = state.stalemate_warned_at
    return warned_at and warned_at + state.ruleset.stalemate_notice


def watches_every_action(state: State) -> bool:
    """Whether even an ordinary move, or a refusal, can make something fall due at once."""
    ruleset = state.ruleset
    nearly_full = state.seq + 2 >= ruleset.max_events  # An action logs two events at most.
    return state.stalemate_warned_at is not None or (nearly_full and ruleset.caps_every_action)


def _timers(state: State) -> Iterator[Timer]:
    ends_at = phase_ends_at(state) or AT_ONCE
    if state.open_calls:
        call = state.open_calls[0]
        when = AT_ONCE if calls.is_settled(state, call) else ends_at
        yield when, partial(calls.verdict, state, call)
    if state.result or not state.seq:
        return

    if state.seq >= state.ruleset.max_events and not state.open_calls:
        yield AT_ONCE, partial(e.GameEnded, "closed" if state.phase == "lobby" else "abandoned")
    if state.time_called and not state.open_calls:
        yield AT_ONCE, partial(_end_unfinished, state, "time_limit" if state.dealt_at else "closed")
    if state.phase == "playing":
        yield ends_at, partial(_end_unfinished, state, "time_limit")
    elif state.phase == "countdown":
        yield ends_at, e.PlayStarted
    elif state.phase == "paused":
        yield ends_at, e.PauseExpired
    elif gathering.is_open(state) and any(state.people()):
        yield ends_at, partial(gathering.next_bot, state)
    if not state.simulated:
        yield from _absences(state)
    if not (state.simulated or state.origin):
        yield from _succession(state)
    if state.phase == "playing" and state.options.idle_rule:
        yield from _stalemate(state)


def _stalemate(state: State) -> Iterator[Timer]:
    limit, warned_at = state.ruleset.stalemate, state.stalemate_warned_at
    if limit is None:
        return
    if warned_at is None:
        yield state.progress_at + limit - state.ruleset.stalemate_notice, e.StalemateWarned
    elif state.progress_at >= warned_at:
        yield AT_ONCE, e.StalemateAverted
    else:
        yield stalemate_at(state) or AT_ONCE, partial(_end_unfinished, state, "stalemate")


def _absences(state: State) -> Iterator[Timer]:
    if state.phase == "lobby":
        expected = any(not seat.left for seat in state.people())
        when = state.phase_at + state.ruleset.lobby_limit if expected else AT_ONCE
        yield when, partial(e.GameEnded, "closed")
    elif state.phase == "playing":
        if state.empty_at is not None:
            yield state.empty_at + state.ruleset.abandonment, partial(e.GameEnded, "abandoned")
        for seat in state.people():
            yield from _stand_in(state, seat)


def _stand_in(state: State, seat: Seat) -> Iterator[Timer]:
    if seat.stand_in:
        return
    ruleset = state.ruleset
    if seat.left:
        yield AT_ONCE, partial(e.StandInStarted, seat.number, "left")
    if gathering.never_came(state, seat):  # Their piles hold cards that the others need.
        yield AT_ONCE, partial(e.StandInStarted, seat.number, "away")
    if seat.away_at is not None:
        yield seat.away_at + ruleset.away_limit, partial(e.StandInStarted, seat.number, "away")
    if state.options.idle_rule and seat.warned:
        yield seat.acted_at + ruleset.idle_limit, partial(e.StandInStarted, seat.number, "idle")
    elif state.options.idle_rule:
        yield seat.acted_at + ruleset.idle_warning, partial(e.IdleWarned, seat.number)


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
        yield host.away_at + state.ruleset.away_limit, partial(e.HostChanged, here[0].number)


def _end_unfinished(state: State, ending: e.Ending) -> e.Event:
    return e.GameEnded(ending, leader(state))
