"""Filling the table, and the deal."""

from msgspec.structs import replace

from .. import events as e
from ..cards import PILES_EACH
from ..handlers import evolves
from ..position import slots_for
from ..rulesets import RULESETS
from ..state import Removal, Seat, State
from .seats import acted, put, with_seat


@evolves
def game_created(state: State, event: e.GameCreated, at: int) -> State:
    if event.ruleset not in RULESETS:
        raise LookupError(f"this release does not know ruleset {event.ruleset}")
    ruleset = RULESETS[event.ruleset]
    if event.origin and event.origin.time_limit:
        ruleset = replace(ruleset, time_limit=event.origin.time_limit)
    is_matched = event.origin is not None and event.origin.kind == "quick_play"
    return replace(
        state,
        ruleset=ruleset,
        origin=event.origin,
        position=event.position,
        seated_at=at,
        options=event.options,
        among_strangers=event.among_strangers or event.options.public or is_matched,
        simulated=event.simulated,
        rematch_of=event.rematch_of,
        created_at=at,
        empty_at=at,
    )


@evolves
def player_joined(state: State, event: e.PlayerJoined, at: int) -> State:
    seat = Seat(
        event.seat,
        player=event.player,
        script=event.script,
        level=event.level,
        help=event.help,
        away_at=at,
    )
    state = replace(state, seats=put(state.seats, event.seat, seat))
    if state.founder or state.origin:
        return state
    return replace(state, founder=event.player, host=event.seat)


@evolves
def bot_added(state: State, event: e.BotAdded, at: int) -> State:
    seat = Seat(event.seat, bot=event.level, help=event.help, ready=True)
    return replace(state, seats=put(state.seats, event.seat, seat))


@evolves
def seat_removed(state: State, event: e.SeatRemoved, at: int) -> State:
    player = state.seat(event.seat).player
    if player and (state.options.public or state.ruleset.bars_at_private_tables):
        state = replace(state, removals=(*state.removals, Removal(state.seq, player)))
    return vacate(state, event.seat)


@evolves
def player_readmitted(state: State, event: e.PlayerReadmitted, at: int) -> State:
    return replace(state, removals=tuple(r for r in state.removals if r.seq != event.removal))


def vacate(state: State, number: int) -> State:
    state = replace(state, seats=put(state.seats, number, None))
    if state.host != number:
        return state
    # If the others stayed ready, the host's leaving would start the game.
    return replace(_unready(state) if state.ruleset.host_leaving_unreadies else state, host=None)


@evolves
def options_changed(state: State, event: e.OptionsChanged, at: int) -> State:
    """People said that they were ready for other options, so they are asked again."""
    among_strangers = state.among_strangers or event.options.public
    return replace(_unready(state), options=event.options, among_strangers=among_strangers)


@evolves
def help_changed(state: State, event: e.HelpChanged, at: int) -> State:
    return with_seat(_unready(state), event.seat, help=event.help)


@evolves
def names_hidden(state: State, event: e.NamesHidden, at: int) -> State:
    return replace(state, among_strangers=True)


def _unready(state: State) -> State:
    seats = tuple(seat and replace(seat, ready=bool(seat.bot)) for seat in state.seats)
    return replace(state, seats=seats)


@evolves
def player_ready(state: State, event: e.PlayerReady, at: int) -> State:
    return replace(with_seat(acted(state, event, at), event.seat, ready=event.ready), phase_at=at)


@evolves
def cards_dealt(state: State, event: e.CardsDealt, at: int) -> State:
    for dealt in event.seats:
        away_at = state.seat(dealt.seat).away_at and at
        state = with_seat(
            state,
            dealt.seat,
            piles=dealt.piles,
            seen=tuple(place in dealt.seen for place in range(PILES_EACH)),
            face_up=tuple(place in dealt.face_up for place in range(PILES_EACH)),
            holding=dealt.holding,
            discarded=dealt.discarded,
            gap=dealt.gap,
            acted_at=at,
            away_at=away_at,
        )
        state = with_seat(state, dealt.seat, best=state.seat(dealt.seat).cards_in_place)
    slots = slots_for(event)
    return replace(
        state,
        phase="countdown",
        phase_at=at,
        dealt_at=at,
        clock_zero=at,
        progress_at=at,
        empty_at=None if any(seat.socket for seat in state.people()) else at,
        centre=event.centre,
        slots=slots,
        landed_at=(at,) * slots,
    )


@evolves
def rematch_offered(state: State, event: e.RematchOffered, at: int) -> State:
    return with_seat(state, event.seat, rematch=event.number)
