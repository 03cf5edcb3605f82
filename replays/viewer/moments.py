"""The events that a viewer was told of, as lines to read and filter."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from games.rules import events as e
from games.rules.messages import is_told
from games.rules.views import OPEN_CARDS, Names, Viewer

from .captions import caption, seat_names
from .recording import Recording

Topic = Literal[
    "exchange", "pile", "set", "mixed", "grab", "refusal", "call", "presence", "table", "dispute"
]

_KINDS: dict[Topic, tuple[type[e.Event], ...]] = {
    "exchange": (e.CardDiscarded, e.CardTaken),
    "pile": (e.PilePickedUp, e.PilePutDown, e.PilesRearranged),
    "call": (e.PilesCalled, e.CallConfirmed, e.CallChallenged, e.CallUpheld, e.CallRejected),
    "presence": (
        e.PlayerConnected,
        e.PlayerDisconnected,
        e.PlayerLeft,
        e.PlayerReturned,
        e.IdleWarned,
        e.StandInStarted,
        e.LinkMeasured,
    ),
    "dispute": (
        e.DisputeOpened,
        e.DisputeClaimed,
        e.DisputeReleased,
        e.DisputeRuled,
        e.RulingAppealed,
    ),
}
TOPICS = {kind: topic for topic, kinds in _KINDS.items() for kind in kinds}


class Moment(Struct, gc=False, omit_defaults=True):
    """An event in words. `tape_ms` is its time in playback, and `clock_ms` the game's clock."""

    seq: int
    tape_ms: int
    clock_ms: int
    topic: Topic
    text: str
    seat: int | None = None
    rtt_ms: int = 0
    hold_ms: int = 0


def knows_of(event: e.Event, viewer: Viewer) -> bool:
    """With every card open, even refusals and measurements are shown."""
    return viewer == OPEN_CARDS or is_told(event, viewer)


def told(recording: Recording, viewer: Viewer) -> Iterator[tuple[int, e.Event]]:
    for seq, event in enumerate(recording.events[1 : recording.last_seq + 1], 1):
        if knows_of(event, viewer):
            yield seq, event


def moments(recording: Recording, viewer: Viewer, names: Names) -> Iterator[Moment]:
    seats: dict[int, str] = {}
    for seq, event in told(recording, viewer):
        if type(event) is e.PlayerJoined or type(event) is e.BotAdded:
            seats = seat_names(recording.state(seq), names)
        moment = Moment(
            seq,
            recording.tape_ms[seq],
            recording.clock_ms[seq],
            TOPICS.get(type(event)) or _topic(event, viewer),
            caption(event, seats, viewer),
            e.seat_of(event),
        )
        if isinstance(event, e.Move) and viewer in (OPEN_CARDS, event.seat):
            moment.rtt_ms, moment.hold_ms = event.rtt_ms, event.hold_ms
        yield moment


def _topic(event: e.Event, viewer: Viewer) -> Topic:
    match event:
        case e.PileTurnedUp():
            return "mixed" if viewer == OPEN_CARDS and not event.is_set else "set"
        case e.ActionRefused(code="too_late"):
            return "call"
        case e.ActionRefused():
            return "refusal" if event.rival is None else "grab"
    return "table"
