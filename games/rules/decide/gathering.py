"""A table of quick play before its deal: the matchmaker adds people, and then bots fill it."""

from statistics import median_low
from typing import get_args

from .. import commands as c
from .. import events as e
from ..options import Level
from ..refusals import Refused
from ..state import Seat, State

LEVELS: tuple[Level, ...] = get_args(Level)


def is_open(state: State) -> bool:
    """Whether it gathers people, and has a free seat."""
    seats = state.origin and state.origin.seats
    return state.phase == "lobby" and len(list(state.seated())) < (seats or 0)


def ends_at(state: State) -> int | None:
    return state.seated_at + state.ruleset.gathering if is_open(state) else None


def admit(state: State, request: c.Join, at: int) -> e.Answer:
    if at >= (ends_at(state) or 0):
        raise Refused("table_full")
    if any(seat.script != request.script for seat in state.people()):
        raise Refused("people_only")
    return e.PlayerJoined(state.seats.index(None), request.player, request.script, request.level)


def next_bot(state: State) -> e.Event:
    """Adds a bot of the people's median level, taking the lower in a tie."""
    level = median_low(LEVELS.index(seat.level or "easy") for seat in state.people())
    return e.BotAdded(state.seats.index(None), LEVELS[level])


def never_came(state: State, seat: Seat) -> bool:
    """Whether the seat's person pressed Play, and has not connected since."""
    return state.gathers and bool(seat.player) and not seat.has_connected
