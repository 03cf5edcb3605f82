"""`decide` turns a command into events. It gets the time and the dealer as arguments."""

from msgspec.structs import replace

from .. import actions as a
from .. import commands as c
from .. import events as e
from ..cards import GARMENT_OF
from ..deal import Dealer
from ..disputes import decide as _disputes  # noqa: F401 (it registers a handler)
from ..evolve import evolve
from ..evolve.seats import is_activity
from ..handlers import decides, judges
from ..refusals import Refused
from ..state import Seat, State
from . import calls, clock, lobby, moves, presence, seating  # noqa: F401 (they register handlers)


def decide(state: State, command: c.Command, at: int, dealer: Dealer) -> list[e.Event]:
    """The events that a command causes. A repeat, or a command that is void, causes none.

    An action that the rules do not allow causes `action_refused`. Such a request raises `Refused`.
    """
    if type(command) is c.Play:
        if not awaits(state, command, at):
            return []
        seat = state.seat(command.seat)
        if command.after > seat.last_id:
            return []
        event = replace(
            _judge(state, seat, command.action, at),
            id=command.action.id,
            rtt_ms=command.rtt_ms,
            hold_ms=command.hold_ms,
        )
        absent = seat.warned or seat.stand_in or seat.left
        back = absent and not state.result and is_activity(state, event)
        events: list[e.Event] = [e.PlayerReturned(seat.number), event] if back else [event]
    elif type(command) is c.BotPlay:
        seat = state.seat(command.seat)
        if not seat.machine or (seat.stand_in and type(command.action) is a.CallPiles):
            return []
        event = _judge(state, seat, command.action, at)
        event = replace(event, by=seat.machine, hold_ms=command.hold_ms)
        events = [event]
    elif isinstance(command, c.Request):
        return _answer(state, command, at, dealer)
    elif type(command) is c.Tick:
        return _with_consequences(state, [], at, dealer)
    else:
        notice = decides.of[type(command)](state, command, at)
        return [notice] if notice else []

    if event.has_consequences or clock.watches_every_action(state):
        return _with_consequences(state, events, at, dealer)
    return events


def awaits(state: State, play: c.Play, at: int) -> bool:
    """Whether an action is still to be logged: new, from its seat's newest socket, and in time."""
    seat = state.seats[play.seat]
    return (
        seat is not None
        and seat.socket == play.socket
        and seat.last_id < play.action.id
        and (state.result is None or at <= state.result.at + state.ruleset.photo_finish)
    )


def _judge(state: State, seat: Seat, action: a.Action, at: int) -> e.Move:
    card = getattr(action, "card", None)
    try:
        if card and card not in GARMENT_OF:
            card = None  # What a client made up is free text, and stays out of the log.
            raise Refused("no_such_card")
        return judges.of[type(action)](state, seat, action, at)
    except Refused as refusal:
        return e.ActionRefused(
            seat=seat.number,
            action=str(action.__struct_config__.tag),
            code=refusal.code,
            card=card,
            pile=getattr(action, "pile", None),
            order=getattr(action, "order", None),
            call=getattr(action, "call", None),
            rival=refusal.rival,
            margin_ms=refusal.margin_ms,
        )


def _answer(state: State, request: c.Request, at: int, dealer: Dealer) -> list[e.Event]:
    if request.request and request.request in state.requests:
        return []
    if not state.seq and request.answer is not e.GameCreated:
        raise Refused("no_such_game")
    answer = decides.of[type(request)](state, request, at)
    if answer is None:
        return []
    events = [replace(answer, request=request.request), *seating.first_seats(request)]
    return _with_consequences(state, events, at, dealer)


def _with_consequences(
    state: State, events: list[e.Event], at: int, dealer: Dealer
) -> list[e.Event]:
    """The events, followed by all that is due once they have happened."""
    ticking = not events
    for event in events:
        state = evolve(state, event, at)
    while due := lobby.deal_if_ready(state, dealer, at, ticking) or clock.due_event(state, at):
        events.append(due)
        state = evolve(state, due, at)
    return events
