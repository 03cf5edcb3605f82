"""The events that a viewer was told of, as lines to read and filter."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from games.protocol.messages import is_told
from games.protocol.views import OPEN_CARDS, Names, Viewer
from games.rules import events as e

from .captions import caption, seat_names
from .recording import Recording

Topic = Literal[e.Topic, "mixed", "grab"]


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


def told(
    recording: Recording, viewer: Viewer, seqs: Iterable[int]
) -> Iterator[tuple[int, e.Event]]:
    for seq in seqs:
        if knows_of(event := recording.events[seq], viewer):
            yield seq, event


def moments(recording: Recording, viewer: Viewer, names: Names, page: range) -> Iterator[Moment]:
    seats = seat_names(recording.state(page.start - 1), names)
    for seq, event in told(recording, viewer, page):
        if type(event) is e.PlayerJoined or type(event) is e.BotAdded:
            seats = seat_names(recording.state(seq), names)
        moment = Moment(
            seq,
            recording.tape_ms[seq],
            recording.clock_ms[seq],
            _topic(event, viewer),
            caption(event, seats, viewer),
            e.seat_of(event),
        )
        if isinstance(event, e.Move) and viewer in (OPEN_CARDS, event.seat):
            moment.rtt_ms, moment.hold_ms = event.rtt_ms, event.hold_ms
        yield moment


def _topic(event: e.Event, viewer: Viewer) -> Topic:
    match event:
        case e.PileTurnedUp(is_set=False) if viewer == OPEN_CARDS:
            return "mixed"
        case e.ActionRefused(code="too_late"):
            return "call"
        case e.ActionRefused(rival=int()):
            return "grab"
    return event.topic
