"""Changing one seat of an immutable state."""

from typing import Any, TypeVar

from msgspec.structs import replace

from ..events import ActionRefused, Move
from ..state import Seat, State

T = TypeVar("T")


def put(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[place] = item
    return tuple(changed)


def with_seat(state: State, number: int, **changes: Any) -> State:
    return replace(state, seats=put(state.seats, number, replace(state.seat(number), **changes)))


def after_move(state: State, seat: Seat, event: Move, at: int) -> tuple[Seat | None, ...]:
    """The seats, with this one in its place and its move counted."""
    seats = list(state.seats)
    seats[event.seat] = replace(
        seat, last_id=event.id or seat.last_id, moves=seat.moves + 1, acted_at=at
    )
    return tuple(seats)


def is_activity(state: State, event: Move) -> bool:
    """Whether a move resets the seat's idle timer. A bot's refusal does, since that paces it."""
    return type(event) is not ActionRefused or bool(event.by) or state.ruleset.refusals_are_activity


def acted(state: State, event: Move, at: int) -> State:
    return replace(state, seats=after_move(state, state.seat(event.seat), event, at))
