"""Filling the table, and the deal."""

from msgspec.structs import replace

from .. import events as e
from ..rulesets import RULESETS
from ..state import Seat, State
from .seats import acted, put, with_seat


def game_created(state: State, event: e.GameCreated, at: int) -> State:
    if event.ruleset not in RULESETS:
        raise LookupError(f"this release does not know ruleset {event.ruleset}")
    return replace(
        state,
        ruleset=RULESETS[event.ruleset],
        options=event.options,
        simulated=event.simulated,
        created_at=at,
        empty_at=at,
    )


def player_joined(state: State, event: e.PlayerJoined, at: int) -> State:
    seat = Seat(event.seat, player=event.player, away_at=at)
    state = replace(state, seats=put(state.seats, event.seat, seat))
    return state if state.founder else replace(state, founder=event.player, host=event.seat)


def bot_added(state: State, event: e.BotAdded, at: int) -> State:
    seat = Seat(event.seat, bot=event.level, ready=True)
    return replace(state, seats=put(state.seats, event.seat, seat))


def seat_removed(state: State, event: e.SeatRemoved, at: int) -> State:
    """Someone removed from a public table cannot come back to it."""
    player = state.seat(event.seat).player
    if player and state.options.public:
        state = replace(state, barred=(*state.barred, player))
    return vacate(state, event.seat)


def vacate(state: State, number: int) -> State:
    host = None if state.host == number else state.host
    return replace(state, seats=put(state.seats, number, None), host=host)


def options_changed(state: State, event: e.OptionsChanged, at: int) -> State:
    """People said that they were ready for other options, so they are asked again."""
    seats = tuple(seat and replace(seat, ready=bool(seat.bot)) for seat in state.seats)
    return replace(state, options=event.options, seats=seats)


def player_ready(state: State, event: e.PlayerReady, at: int) -> State:
    return replace(with_seat(acted(state, event, at), event.seat, ready=event.ready), phase_at=at)


def cards_dealt(state: State, event: e.CardsDealt, at: int) -> State:
    for dealt in event.seats:
        away_at = state.seat(dealt.seat).away_at and at
        state = with_seat(state, dealt.seat, piles=dealt.piles, acted_at=at, away_at=away_at)
    slots = len(event.centre) + len(event.seats)
    return replace(
        state,
        phase="countdown",
        phase_at=at,
        dealt_at=at,
        clock_zero=at,
        empty_at=None if any(seat.socket for seat in state.people()) else at,
        centre=event.centre,
        slots=slots,
        landed_at=(at,) * slots,
    )


def rematch_offered(state: State, event: e.RematchOffered, at: int) -> State:
    return with_seat(state, event.seat, wants_rematch=True)
