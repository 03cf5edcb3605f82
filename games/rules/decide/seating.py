"""Tables that the server seats, and what their organiser can do."""

from .. import commands as c
from .. import events as e
from ..handlers import decides
from ..options import MAX_PLAYERS, MIN_PLAYERS
from ..position import is_playable
from ..refusals import Refused
from ..state import State


@decides
def seat_table(state: State, request: c.SeatTable, at: int) -> e.Answer | None:
    if state.seq:
        return None
    if len(request.sitters) > MAX_PLAYERS:
        raise Refused("table_full")
    if request.position and not _fits(request.position, request):
        raise Refused("bad_position")
    if any(sitter.help for sitter in request.sitters) and request.origin.kind != "party":
        raise Refused("no_help_here")
    return e.GameCreated(
        request.options,
        ruleset=request.ruleset,
        origin=request.origin,
        position=request.position,
        among_strangers=request.among_strangers,
    )


def _fits(position: e.CardsDealt, request: c.SeatTable) -> bool:
    return (
        len(position.seats) == len(request.sitters)
        and all(0 <= dealt.seat < MAX_PLAYERS for dealt in position.seats)
        and is_playable(position, request.options.variant)
    )


def first_seats(request: c.Request) -> list[e.Event]:
    """The events that seat a new table's first players."""
    if isinstance(request, c.CreateGame) and request.player:
        return [e.PlayerJoined(0, request.player, help=request.help)]
    if not isinstance(request, c.SeatTable):
        return []
    position = request.position
    numbers = [dealt.seat for dealt in position.seats] if position else range(MAX_PLAYERS)
    return [
        e.BotAdded(seat, sitter.bot, sitter.help)
        if sitter.bot
        else e.PlayerJoined(seat, sitter.player or "", sitter.script, sitter.level, sitter.help)
        for seat, sitter in zip(numbers, request.sitters, strict=False)
    ]


def deals_at(state: State) -> int | None:
    """When its people have all connected, or the wait for them is over."""
    if not state.origin or state.phase != "lobby" or state.is_held or state.time_called:
        return None
    expected = [seat for seat in state.people() if not seat.left]
    if not expected or len(list(state.seated())) < (state.origin.seats or MIN_PLAYERS):
        return None
    wait = state.ruleset.gathering_limit if state.gathers else state.ruleset.seating_wait
    return state.seated_at + (0 if all(seat.socket for seat in expected) else wait)


@decides
def pause_table(state: State, request: c.PauseTable, at: int) -> e.Answer | None:
    return e.TablePaused() if _is_running(state) and not state.is_held else None


@decides
def resume_table(state: State, request: c.ResumeTable, at: int) -> e.Answer | None:
    return e.TableResumed() if _is_running(state) and state.is_held else None


@decides
def call_time(state: State, request: c.CallTime, at: int) -> e.Answer | None:
    return e.TimeCalled() if _is_running(state) and not state.time_called else None


@decides
def hide_names(state: State, request: c.HideNames, at: int) -> e.Answer | None:
    return e.NamesHidden() if state.origin and not state.among_strangers else None


def _is_running(state: State) -> bool:
    return state.origin is not None and state.result is None
