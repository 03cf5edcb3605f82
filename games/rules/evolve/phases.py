"""Changing phase. Clocks run only during play: after any stop, every time is moved on."""

from msgspec.structs import replace

from .. import events as e
from ..handlers import evolves
from ..state import Call, Phase, Result, State
from .seats import acted


def enter(state: State, phase: Phase, at: int) -> State:
    if state.phase != "playing":
        state = _move_times_on(state, at - state.phase_at, at)
    held = state.is_held and phase == "playing"
    return replace(state, phase="paused" if held else phase, phase_at=at)


def finish(
    state: State, ending: e.Ending, winner: int | None, at: int, call: Call | None = None
) -> State:
    state = enter(state, "finished", at)
    duration_ms = at - state.clock_zero if state.dealt_at is not None else 0
    result = Result(ending, winner, state.seq, at, duration_ms, call)
    return replace(state, result=result, stalemate_warned_at=None)


@evolves
def play_started(state: State, event: e.PlayStarted, at: int) -> State:
    return enter(state, "playing", at)


@evolves
def game_paused(state: State, event: e.GamePaused, at: int) -> State:
    return replace(enter(acted(state, event, at), "paused", at), paused_by=event.seat)


@evolves
def game_resumed(state: State, event: e.GameResumed, at: int) -> State:
    return enter(acted(state, event, at), "countdown", at)


@evolves
def pause_expired(state: State, event: e.PauseExpired, at: int) -> State:
    return enter(replace(state, is_held=False), "countdown", at)


@evolves
def table_paused(state: State, event: e.TablePaused, at: int) -> State:
    state = replace(state, is_held=True)
    return enter(state, "paused", at) if state.phase in ("countdown", "playing") else state


@evolves
def table_resumed(state: State, event: e.TableResumed, at: int) -> State:
    state = replace(state, is_held=False)
    return enter(state, "countdown", at) if state.phase == "paused" else state


@evolves
def time_called(state: State, event: e.TimeCalled, at: int) -> State:
    return replace(state, time_called=True)


@evolves
def stalemate_warned(state: State, event: e.StalemateWarned, at: int) -> State:
    return replace(state, stalemate_warned_at=at)


@evolves
def stalemate_averted(state: State, event: e.StalemateAverted, at: int) -> State:
    return replace(state, stalemate_warned_at=None)


@evolves
def game_ended(state: State, event: e.GameEnded, at: int) -> State:
    return finish(state, event.ending, event.winner, at)


@evolves
def outage_noted(state: State, event: e.OutageNoted, at: int) -> State:
    return replace(_move_times_on(state, event.ms, at), outage_ended=event.ended)


def _move_times_on(state: State, ms: int, now: int) -> State:
    def later(time: int) -> int:
        return min(time + ms, now)

    return replace(
        state,
        phase_at=later(state.phase_at),
        clock_zero=later(state.clock_zero),
        empty_at=state.empty_at and later(state.empty_at),
        seated_at=later(state.seated_at),
        progress_at=later(state.progress_at),
        stalemate_warned_at=state.stalemate_warned_at and later(state.stalemate_warned_at),
        landed_at=tuple(map(later, state.landed_at)),
        seats=tuple(
            seat
            and replace(
                seat, acted_at=later(seat.acted_at), away_at=seat.away_at and later(seat.away_at)
            )
            for seat in state.seats
        ),
    )
