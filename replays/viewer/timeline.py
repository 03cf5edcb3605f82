"""Everything that the viewer shows around the table, as one viewer may know it."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from games.protocol.messages import verdict
from games.protocol.views import OPEN_CARDS, Names, Viewer
from games.rules import events as e
from games.rules.cards import Card, Pile
from games.rules.decide.calls import is_checked
from games.rules.state import Call, CallOutcome, State

from .captions import seat_names, summary
from .journey import cards_seen
from .moments import Moment, moments, told
from .progress import Points
from .recording import Recording

Numbered = Iterable[tuple[int, e.Event]]


class NamedSeat(Struct, omit_defaults=True):
    seat: int
    name: str
    script: bool = False


class Absence(Struct):
    """A stretch of the game, from one event to another, when a seat's person was not playing."""

    seat: int
    kind: Literal["disconnected", "stand_in"]
    first: int
    last: int


class CallStory(Struct):
    """A call. `events` are those about it, disputes included; `settled` is its verdict's."""

    seq: int
    seat: int
    outcome: CallOutcome | None
    settled: int
    events: list[int]
    piles: tuple[Pile, ...] | None
    odd: list[Card] | None


class SeatProgress(Struct):
    """Each point is a `seq` and the value from then on."""

    seat: int
    points: Points


class Chart(Struct):
    measure: str
    least: int
    most: int
    lines: list[SeatProgress]


class Timeline(Struct):
    """`calls`, `absences`, `moments` and the chart's points are those that begin in this page."""

    last_seq: int
    start_seq: int
    result_seq: int
    summary: str
    seats: list[NamedSeat]
    cards: list[Card]
    calls: list[CallStory]
    absences: list[Absence]
    progress: Chart
    moments: list[Moment]
    next: str | None = None


def timeline(recording: Recording, viewer: Viewer, names: Names, page: range) -> Timeline:
    state = recording.head.state
    landmarks = [seq for seq in recording.landmarks if seq <= state.seq]
    seats = seat_names(state, names)
    end = state.result.seq if state.result else state.seq
    start = (seq for seq in landmarks if type(recording.events[seq]) is e.PlayStarted)
    measure, least, most, points = recording.progress.seen_by(viewer)
    absences = _absences(told(recording, OPEN_CARDS, (seq for seq in landmarks if seq <= end)), end)
    lines = [SeatProgress(seat, [p for p in all if p[0] in page]) for seat, all in points.items()]
    return Timeline(
        last_seq=state.seq,
        start_seq=next(start, 1),
        result_seq=end,
        summary=summary(state, seats),
        seats=[NamedSeat(seat, name, state.seat(seat).script) for seat, name in seats.items()],
        cards=sorted(cards_seen(recording, viewer)),
        calls=_calls(told(recording, viewer, landmarks), state, viewer, page),
        absences=[each for each in absences if each.first in page],
        progress=Chart(measure, least, most, lines),
        moments=list(moments(recording, viewer, names, page)),
    )


def _calls(events: Numbered, state: State, viewer: Viewer, page: range) -> list[CallStory]:
    calls = {call.seq: call for call in state.calls if call.seq in page}
    disputed = {dispute.id: dispute.call for dispute in state.disputes}
    stories: dict[int, CallStory] = {}
    for seq, event in events:
        if seq in calls:
            stories[seq] = _story(state, calls[seq], event, viewer)
        match event:
            case e.CallUpheld(call=call) | e.CallRejected(call=call) if call in stories:
                stories[call].settled = seq
            case e.CallConfirmed(call=call) | e.CallChallenged(call=call):
                pass
            case e.DisputeOpened() | e.DisputeRuled() | e.RulingAppealed():
                call = disputed.get(event.dispute, 0)
            case _:
                call = seq
        if call in stories:
            stories[call].events.append(seq)
    return list(stories.values())


def _story(state: State, call: Call, event: e.Event, viewer: Viewer) -> CallStory:
    """At the table, odd cards are pointed out only when a check finds them."""
    shown = viewer == OPEN_CARDS or isinstance(event, e.PilesCalled)
    checked = call.outcome == "rejected" or (call.outcome == "upheld" and is_checked(state, call))
    odd = verdict(call)["odd"] if checked or viewer == OPEN_CARDS else None
    piles = call.piles if shown and call.piles else None
    return CallStory(call.seq, call.seat, call.outcome, call.seq, [], piles, odd)


def _absences(events: Numbered, end: int) -> list[Absence]:
    absences: list[Absence] = []
    current: dict[tuple[int, str], Absence] = {}
    for seq, event in events:
        if isinstance(event, (e.PlayerDisconnected, e.StandInStarted)):
            away = isinstance(event, e.PlayerDisconnected)
            absence = Absence(event.seat, "disconnected" if away else "stand_in", seq, end)
            absences.append(absence)
            current[event.seat, absence.kind] = absence
        elif isinstance(event, (e.PlayerReturned, e.PlayerConnected, e.BotAdded)):
            kind = "stand_in" if isinstance(event, e.PlayerReturned) else "disconnected"
            if ended := current.pop((event.seat, kind), None):
                ended.last = seq
    return absences
