"""Making a table, filling it and getting ready."""

from .. import actions as a
from .. import commands as c
from .. import events as e
from ..deal import Dealer, Easing
from ..handlers import decides, judges
from ..options import MIN_PLAYERS, Options
from ..refusals import Refused
from ..state import Seat, State
from . import gathering
from .seating import deals_at


@decides
def create(state: State, request: c.CreateGame, at: int) -> e.Answer | None:
    if state.seq:
        return None
    options, simulated = _checked(request.options), request.player is None
    return e.GameCreated(
        options,
        simulated,
        request.ruleset,
        request.rematch_of,
        among_strangers=request.among_strangers,
    )


@decides
def join(state: State, request: c.Join, at: int) -> e.Answer | None:
    if state.seat_of(request.player):
        return None
    if state.removal_of(request.player):
        raise Refused("barred")
    if state.gathers and request.level:
        return gathering.admit(state, request, at)
    if state.origin:
        raise Refused("game_over" if state.result else "already_started")
    return e.PlayerJoined(seat=_free_seat(state), player=request.player, help=request.help)


@decides
def add_bot(state: State, request: c.AddBot, at: int) -> e.Answer:
    if not state.simulated:
        _require_host(state, request.player)
    return e.BotAdded(seat=_free_seat(state), level=request.level, help=request.help)


@decides
def remove_seat(state: State, request: c.RemoveSeat, at: int) -> e.Answer:
    _require_host(state, request.player)
    _require_lobby(state)
    if not state.has_seat(request.seat):
        raise Refused("no_such_seat")
    if request.seat == state.host:
        raise Refused("own_seat")
    return e.SeatRemoved(seat=request.seat)


@decides
def readmit(state: State, request: c.Readmit, at: int) -> e.Answer | None:
    _require_host(state, request.player)
    _require_lobby(state)
    if all(removal.seq != request.removal for removal in state.removals):
        return None
    return e.PlayerReadmitted(removal=request.removal)


@decides
def set_options(state: State, request: c.SetOptions, at: int) -> e.Answer | None:
    _require_host(state, request.player)
    _require_lobby(state)
    if request.options == state.options:
        return None
    return e.OptionsChanged(options=_checked(request.options))


@decides
def set_help(state: State, request: c.SetHelp, at: int) -> e.Answer | None:
    _require_host(state, request.player)
    _require_lobby(state)
    if not state.has_seat(request.seat):
        raise Refused("no_such_seat")
    help = request.help or None
    return None if help == state.seat(request.seat).help else e.HelpChanged(request.seat, help)


@decides
def offer_rematch(state: State, request: c.OfferRematch, at: int) -> e.Answer | None:
    seat = require_seat(state, request.player)
    if not state.result:
        raise Refused("not_finished")
    return None if seat.rematch == request.number else e.RematchOffered(seat.number, request.number)


@judges
def get_ready(state: State, seat: Seat, action: a.Ready | a.Unready, at: int) -> e.Move:
    _require_lobby(state)
    return e.PlayerReady(seat=seat.number, ready=isinstance(action, a.Ready))


def deal_if_ready(state: State, dealer: Dealer, at: int, ticking: bool) -> e.Event | None:
    """The deal, if it is due.

    Bots are always ready, so a simulated table waits for a tick, or it would deal to the first two.
    """
    if state.phase != "lobby" or not (ticking if state.simulated else any(state.people())):
        return None
    seats = list(state.seated())
    if state.origin:
        if (due := deals_at(state)) is None or at < due:
            return None
    elif len(seats) < MIN_PLAYERS or not all(seat.ready for seat in seats):
        return None
    helps = {seat.number: seat.help for seat in seats if seat.help}
    easing = Easing(state.options.few_look_alikes, helps)
    return state.position or dealer([seat.number for seat in seats], state.options.variant, easing)


def require_seat(state: State, player: str | None) -> Seat:
    seat = state.seat_of(player)
    if seat is None:
        raise Refused("not_seated")
    return seat


def _require_host(state: State, player: str | None) -> None:
    seat = state.seat_of(player)
    if seat is None or seat.number != state.host:
        raise Refused("not_host")


def _require_lobby(state: State) -> None:
    if state.phase != "lobby":
        raise Refused("game_over" if state.result else "already_started")


def _free_seat(state: State) -> int:
    _require_lobby(state)
    if None not in state.seats:
        raise Refused("table_full")
    return state.seats.index(None)


def _checked(options: Options) -> Options:
    if options.public and not options.idle_rule:
        raise Refused("private_only")
    return options
