"""Checking recorded events against the rules, by deciding their command again."""

from collections.abc import Sequence
from itertools import zip_longest

import msgspec

from . import actions as a
from . import commands as c
from . import events as e
from .deal import is_fair
from .decide import decide
from .refusals import Refused
from .state import State

MADE_UP_CARD = "unknown:card"

_decode_action = msgspec.json.Decoder(a.AnyAction).decode


class Breach(Exception):
    """The event at `index`, among those of one command, is not what the rules give."""

    def __init__(self, index: int, why: str) -> None:
        super().__init__(why)
        self.index = index


def check(state: State, events: Sequence[e.Event], at: int) -> None:
    """Raises `Breach` unless one command, decided at that time, gives exactly these events."""

    def recorded_deal(seats: Sequence[int], variant: bool) -> e.CardsDealt:
        for index, event in enumerate(events):
            if isinstance(event, e.CardsDealt):
                if not is_fair(event, seats, variant):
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
    event = events[1] if isinstance(events[0], e.PlayerReturned) else events[0]
    if isinstance(event, e.Move):
        action = _well_formed(_action(event))
        if event.by:
            return c.BotPlay(event.seat, action, event.hold_ms)
        socket = state.seat(event.seat).socket or ""
        return c.Play(event.seat, socket, 0, action, event.rtt_ms, event.hold_ms)
    match event:
        case e.Answer():
            return msgspec.structs.replace(_request(state, event, events), request=event.request)
        case e.PlayerDisconnected(seat=seat):
            return c.Disconnect(seat, state.seat(seat).socket or "", event.stranded)
        case e.LinkMeasured(seat=seat, rtt_ms=rtt_ms):
            return c.MeasureLink(seat, state.seat(seat).socket or "", rtt_ms)
        case e.OutageNoted(ms=ms, ended=ended):
            return c.NoteOutage(ended - ms, ended)
        case _:
            return c.Tick()


def _well_formed(frame: object) -> a.AnyAction:
    return _decode_action(msgspec.json.encode(frame))


def _action(event: e.Move) -> a.AnyAction:
    id = event.id
    match event:
        case e.PilePickedUp():
            return a.PickUp(event.pile, id=id)
        case e.CardDiscarded():
            return a.Discard(event.card, id=id)
        case e.CardTaken():
            return a.Take(event.card, id=id)
        case e.PilePutDown():
            return a.PutDown(id=id)
        case e.PileTurnedUp():
            return a.TurnUp(id=id)
        case e.PilesRearranged():
            return a.Rearrange(event.order, id=id)
        case e.PlayerReady():
            return a.Ready(id=id) if event.ready else a.Unready(id=id)
        case e.PilesCalled():
            return a.CallPiles(id=id)
        case e.CallConfirmed():
            return a.Confirm(id=id)
        case e.CallChallenged():
            return a.Challenge(event.pile, id=id)
        case e.GamePaused():
            return a.Pause(id=id)
        case e.GameResumed():
            return a.Resume(id=id)
        case e.ActionRefused():
            card = event.card or MADE_UP_CARD
            frame = {"type": event.action, "card": card, "pile": event.pile, "order": event.order}
            return _well_formed({"id": id, "call": event.call, **frame})
    raise LookupError(f"no action causes {event.kind}")


def _request(state: State, event: e.Answer, events: Sequence[e.Event]) -> c.Request:
    def player(seat: int | None) -> str:
        return "" if seat is None else state.seat(seat).player or ""

    match event:
        case e.GameCreated():
            joined = (each.player for each in events if isinstance(each, e.PlayerJoined))
            return c.CreateGame(event.options, next(joined, None), event.ruleset)
        case e.PlayerJoined():
            return c.Join(event.player)
        case e.BotAdded():
            return c.AddBot(player(state.host), event.level)
        case e.SeatRemoved():
            return c.RemoveSeat(player(state.host), event.seat)
        case e.PlayerReadmitted():
            return c.Readmit(player(state.host), event.removal)
        case e.OptionsChanged():
            return c.SetOptions(player(state.host), event.options)
        case e.PlayerConnected():
            return c.Connect(player(event.seat))
        case e.PlayerLeft():
            return c.Leave(player(event.seat))
        case e.RematchOffered():
            return c.OfferRematch(player(event.seat))
        case e.DisputeOpened():
            return c.OpenDispute(event.dispute, event.seat, event.call, event.digest)
        case e.DisputeClaimed():
            return c.ClaimDispute(event.dispute, event.moderator)
        case e.DisputeReleased():
            return c.ReleaseDispute(event.dispute, event.moderator)
        case e.DisputeRuled():
            return c.RuleOnDispute(
                event.dispute, event.moderator, event.decision, event.winner, event.digest
            )
        case e.RulingAppealed():
            return c.AppealRuling(event.dispute, event.seat, event.digest)
    raise LookupError(f"no request causes {event.kind}")
