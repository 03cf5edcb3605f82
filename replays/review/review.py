"""A game's review: a pure function of its log, up to the event that ended it."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from games.log.measures import clock_ms
from games.log.records import Step
from games.rules.state import State

from .advice import Advice, advice_for
from .figures import Counts
from .moments import KeyMoment, most_telling
from .observer import Observer, PileMove, Take

RACE_STEPS = 60


class SeatReview(Struct, frozen=True):
    seat: int
    counts: Counts
    moments: list[KeyMoment]
    advice: Advice | None
    """None for a seat that hardly played."""


class RaceLine(Struct, frozen=True):
    seat: int
    cards_in_place: list[int]


class Race(Struct, frozen=True):
    """Each seat's cards in place at evenly spaced times, from the start of play to the end."""

    duration_ms: int
    lines: list[RaceLine]


class Review(Struct, frozen=True):
    """It has no seats if play never began."""

    race: Race
    seats: list[SeatReview]

    def seat(self, number: int | None) -> SeatReview | None:
        return next((each for each in self.seats if each.seat == number), None)


class Findings(NamedTuple):
    """The review, with every move and take for the analysts."""

    end: Step
    review: Review
    moves: list[PileMove]
    takes: list[Take]


def review(steps: Iterable[Step]) -> Findings:
    """Of a finished game."""
    steps = iter(steps)
    step = next(each for each in steps if each.state.phase in ("playing", "finished"))
    if step.state.result:
        return Findings(step, Review(Race(0, []), []), [], [])
    start = clock = clock_ms(step.state)
    observer = Observer(step.state, clock)
    while not step.state.result:
        before, step = step.state, next(steps)
        clock = max(clock, clock_ms(step.state))  # An outage can set the clock back.
        observer.note(before, step.event, step.state, clock)
    observer.finish(clock)
    table = observer.counts
    seats = [
        SeatReview(seat, table[seat], most_telling(moments), advice_for(seat, table, moments))
        for seat, moments in observer.moments.items()
    ]
    found = Review(_race(observer, start, clock, step.state), seats)
    return Findings(step, found, observer.moves, observer.takes)


def _race(observer: Observer, start: int, end: int, last: State) -> Race:
    scores, waiting = dict(observer.opening), observer.takes[::-1]
    lines = [RaceLine(seat, [score]) for seat, score in scores.items()]
    for step in range(1, RACE_STEPS):
        while waiting and waiting[-1].clock_ms <= start + (end - start) * step // RACE_STEPS:
            take = waiting.pop()
            scores[take.seat] = take.cards_in_place
        for line in lines:
            line.cards_in_place.append(scores[line.seat])
    for line in lines:  # As on the result, which also counts a swap that was left half done.
        line.cards_in_place.append(last.seat(line.seat).cards_in_place)
    return Race(end - start, lines)
