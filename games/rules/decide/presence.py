"""Connecting, disconnecting, leaving and pausing."""

from .. import actions as a
from .. import commands as c
from .. import events as e
from ..handlers import decides, judges
from ..refusals import Refused
from ..state import Seat, State
from .lobby import require_seat
from .moves import require_play


@decides
def connect(state: State, request: c.Connect, at: int) -> e.Answer | None:
    seat = state.seat_of(request.player)
    if seat is None or state.result:
        return None
    if request.script and state.gathers and not seat.script:
        raise Refused("people_only")  # The others were matched with a person.
    return e.PlayerConnected(seat.number, request.script)


@decides
def disconnect(state: State, notice: c.Disconnect, at: int) -> e.Event | None:
    return e.PlayerDisconnected(notice.seat, notice.stranded) if _seat_on(state, notice) else None


@decides
def measure_latency(state: State, notice: c.MeasureLatency, at: int) -> e.Event | None:
    seat = _seat_on(state, notice)
    if seat and seat.rtt_ms != notice.rtt_ms:
        return e.LatencyMeasured(seat.number, notice.rtt_ms)
    return None


@decides
def note_outage(state: State, notice: c.NoteOutage, at: int) -> e.Event | None:
    if state.result or notice.ended <= max(state.outage_ended, state.at) or not state.seq:
        return None
    return e.OutageNoted(ms=notice.ended - max(notice.began, state.at), ended=notice.ended)


@decides
def leave(state: State, request: c.Leave, at: int) -> e.Answer | None:
    if state.phase == "lobby" and not state.seat_of(request.player):
        return None
    seat = require_seat(state, request.player)
    is_gone = seat.left and not (request.removed and seat.socket)
    return None if is_gone or state.result else e.PlayerLeft(seat.number, request.removed)


@judges
def pause(state: State, seat: Seat, action: a.Pause, at: int) -> e.Move:
    require_play(state)
    if seat.number != state.host:
        raise Refused("not_host")
    if state.options.public:
        raise Refused("private_only")
    return e.GamePaused(seat=seat.number)


@judges
def resume(state: State, seat: Seat, action: a.Resume, at: int) -> e.Move:
    if state.phase != "paused":
        raise Refused("not_paused")
    if seat.number != state.host:
        raise Refused("not_host")
    return e.GameResumed(seat=seat.number)


def _seat_on(state: State, notice: c.Disconnect | c.MeasureLatency) -> Seat | None:
    seat = state.seats[notice.seat]
    return seat if seat and seat.socket == notice.socket and not state.result else None
