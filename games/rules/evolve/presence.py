"""Who is at the table, and who plays for them when they are not."""

from msgspec.structs import replace

from .. import events as e
from ..handlers import evolves
from ..state import State
from .lobby import vacate
from .seats import with_seat


@evolves
def player_connected(state: State, event: e.PlayerConnected, at: int) -> State:
    state = with_seat(
        state, event.seat, socket=event.request, away_at=None, stranded_at=None, rtt_ms=0
    )
    script = event.script or state.seat(event.seat).script
    state = with_seat(state, event.seat, script=script, has_connected=True)
    return replace(state, empty_at=None)


@evolves
def player_disconnected(state: State, event: e.PlayerDisconnected, at: int) -> State:
    stranded_at = at if event.stranded else None
    state = with_seat(state, event.seat, socket=None, away_at=at, stranded_at=stranded_at)
    return state if any(seat.socket for seat in state.people()) else replace(state, empty_at=at)


@evolves
def player_left(state: State, event: e.PlayerLeft, at: int) -> State:
    if state.phase == "lobby" and (state.gathers or not state.origin):
        return vacate(state, event.seat)
    if event.removed and state.seat(event.seat).socket:  # Or its next action would bring them back.
        state = player_disconnected(state, e.PlayerDisconnected(event.seat), at)
    return with_seat(state, event.seat, left=True)


@evolves
def latency_measured(state: State, event: e.LatencyMeasured, at: int) -> State:
    return with_seat(state, event.seat, rtt_ms=event.rtt_ms)


@evolves
def idle_warned(state: State, event: e.IdleWarned, at: int) -> State:
    return with_seat(state, event.seat, warned=True)


@evolves
def stand_in_started(state: State, event: e.StandInStarted, at: int) -> State:
    return with_seat(state, event.seat, stand_in=True, helped=True, warned=False, acted_at=at)


@evolves
def player_returned(state: State, event: e.PlayerReturned, at: int) -> State:
    return with_seat(state, event.seat, stand_in=False, warned=False, left=False)


@evolves
def host_changed(state: State, event: e.HostChanged, at: int) -> State:
    return replace(state, host=event.seat)
