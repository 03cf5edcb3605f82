"""Checking recorded events against the rules, by deciding their command again."""

from collections.abc import Sequence
from itertools import zip_longest

import msgspec
from msgspec.structs import asdict

from ..rules import actions as a
from ..rules import commands as c
from ..rules import events as e
from ..rules.deal import USUAL, Easing, is_fair
from ..rules.decide import decide
from ..rules.kinds import kinds_of
from ..rules.refusals import Refused
from ..rules.state import State

MADE_UP_CARD = "unknown:card"

COMMANDS = {kind.answer: kind for kind in kinds_of(c.Command) if kind.answer}
ACTION_TYPES = {kind.answer: kind.__struct_config__.tag for kind in kinds_of(a.Action)}

_decode_action = msgspec.json.Decoder(a.AnyAction).decode


class Breach(Exception):
    """The event at `index`, among those of one command, is not what the rules give."""

    def __init__(self, index: int, why: str) -> None:
        super().__init__(why)
        self.index = index


def check(state: State, events: Sequence[e.Event], at: int) -> None:
    """Raises `Breach` unless one command, decided at that time, gives exactly these events."""

    def recorded_deal(seats: Sequence[int], variant: bool, easing: Easing = USUAL) -> e.CardsDealt:
        for index, event in enumerate(events):
            if isinstance(event, e.CardsDealt):
                if not is_fair(event, seats, variant, easing):
                    raise Breach(index, "the deal is not six piles each from whole sets")
                return event
        raise Breach(len(events), "the cards should have been dealt")

    try:
        expected = decide(state, _command(state, events), at, recorded_deal)
    except (Refused, LookupError, msgspec.ValidationError) as error:
        raise Breach(0, f"the rules do not allow it ({error})") from error
    if expected == events:
        return
    for index, (found, wanted) in enumerate(zip_longest(events, expected)):
        if found != wanted:
            raise Breach(index, f"the rules give {wanted!r}" if wanted else "nothing causes it")


def _command(state: State, events: Sequence[e.Event]) -> c.Command:
    """The command that would have caused these events."""
    event = events[1] if isinstance(events[0], e.PlayerReturned) else events[0]
    if isinstance(event, e.Move):
        if event.by:
            return c.BotPlay(event.seat, _action(event), event.hold_ms)
        socket = state.seat(event.seat).socket or ""
        return c.Play(event.seat, socket, 0, _action(event), event.rtt_ms, event.hold_ms)
    if isinstance(event, e.GameCreated):
        return _creation(event, events)
    kind = COMMANDS.get(type(event))
    if kind is None or (kind is c.AddBot and state.gathers):  # A tick adds those bots.
        return c.Tick()
    facts = _unlogged(state, kind, event) | asdict(event)
    return _made_from(kind, facts)


def _creation(event: e.GameCreated, events: Sequence[e.Event]) -> c.Command:
    sitters = tuple(
        c.Sitter(each.player, script=each.script, level=each.level, help=each.help)
        if isinstance(each, e.PlayerJoined)
        else c.Sitter(bot=each.level, help=each.help)
        for each in events
        if isinstance(each, e.PlayerJoined | e.BotAdded)
    )
    first = sitters[0] if sitters else c.Sitter()
    facts = asdict(event) | {"sitters": sitters, "player": first.player, "help": first.help}
    return _made_from(c.SeatTable if event.origin else c.CreateGame, facts)


def _made_from(kind: type[c.Command], facts: dict[str, object]) -> c.Command:
    return kind(**{name: facts[name] for name in kind.__struct_fields__ if name in facts})


def _unlogged(state: State, kind: type[c.Command], event: e.Event) -> dict[str, object]:
    """The fields of a command that its event leaves out, because they follow from the state."""
    if isinstance(event, e.OutageNoted):
        return {"began": event.ended - event.ms}
    number = state.host if issubclass(kind, c.HostRequest) else e.seat_of(event)
    sender = None if number is None else state.seats[number]
    return {"player": sender and sender.player, "socket": sender and sender.socket}


def _action(event: e.Move) -> a.AnyAction:
    """It is decoded as a client's frame would be, so a value that no frame can hold is caught."""
    frame = asdict(event)
    if isinstance(event, e.ActionRefused):
        frame |= {"type": event.action, "card": event.card or MADE_UP_CARD}
    elif isinstance(event, e.PlayerReady):
        frame["type"] = "ready" if event.ready else "unready"
    else:
        frame["type"] = ACTION_TYPES[type(event)]
    return _decode_action(msgspec.json.encode(frame))
