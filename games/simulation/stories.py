"""Games with something to dispute. Each is dealt again until its story comes about. No I/O."""

from collections.abc import Callable
from random import Random
from typing import get_args
from uuid import uuid4

from msgspec import Struct
from msgspec.structs import replace

from ..bots.pace import acts_at, wants_to_call
from ..bots.ticks import action_of
from ..rules import actions as a
from ..rules import commands as c
from ..rules.decide.calls import yet_to_vote
from ..rules.options import Level, Options
from ..rules.state import Call, Seat
from ..rules.timing import DAY, MINUTE, SECOND
from .match import Match
from .series import Series, options

RECENTLY = 2 * DAY

HESITATION = 6 * SECOND
"""The longest that a bot with six piles up waits for a rival to make it a photo finish."""

Deal = Callable[[list[Level], Options], Match]


class Story(Struct, frozen=True):
    match: Match
    seat: int
    call: Call
    reason: str

    def open(self, digest: str) -> None:
        """Logs the dispute, a few minutes after the game."""
        at = self.match.state.at + self.match.rng.randrange(MINUTE, 10 * MINUTE)
        self.match.send(c.OpenDispute(str(uuid4()), self.seat, self.call.seq, digest), at)


def play_story(series: Series, number: int) -> Story:
    rng = series.rng(number)
    size, at = series.size(rng), series.start(rng, RECENTLY)

    def deal(levels: list[Level], chosen: Options) -> Match:
        return Match(levels, chosen, at - rng.randrange(MINUTE), rng)

    while not (story := STORIES[number % len(STORIES)](deal, size, rng)):
        pass
    return story


def _false_call_that_stood(deal: Deal, size: int, rng: Random) -> Story | None:
    match = deal(["easy"] * size, replace(options(rng), verification="players"))
    _play_to_a_call(match)
    while match.state.phase == "verifying":
        voter = rng.choice(yet_to_vote(match.state, match.state.open_calls[0]))
        match.send(c.BotPlay(voter.number, a.Confirm()), match.state.at + rng.randint(600, 1300))
    call = next((call for call in match.state.calls if call.mixed), None)
    reason = "One of those piles has a look-alike in it. We confirmed too quickly."
    return Story(match, _rival(match, call), call, reason) if call else None


def _rejected_call(deal: Deal, size: int, rng: Random) -> Story | None:
    match = deal(["easy"] * size, options(rng)).finish()
    lost = (call for call in match.state.calls if call.seat != match.state.winner)
    call = next((call for call in lost if call.outcome == "rejected"), None)
    reason = "All six of my piles matched, but my call was rejected."
    return Story(match, call.seat, call, reason) if call else None


def _photo_finish(deal: Deal, size: int, rng: Random) -> Story | None:
    match = deal(["hard"] * size, options(rng))
    while not _callers(match) and match.tick():
        pass
    gives_up_at = match.state.at + HESITATION
    while len(callers := _callers(match)) == 1 and match.state.at < gives_up_at:
        _move_a_rival(match, callers[0])
    if len(callers) < 2:
        return None
    match.send(c.BotPlay(callers[0].number, a.CallPiles()), match.state.at + SECOND)
    match.send(c.BotPlay(callers[1].number, a.CallPiles()), match.state.at + rng.randint(5, 250))
    call = match.finish().state.calls[-1]
    return Story(match, call.seat, call, "I am sure that I called first. The win should be mine.")


def _fair_win(deal: Deal, size: int, rng: Random) -> Story | None:
    match = deal(rng.choices(get_args(Level), k=size), options(rng)).finish()
    call = match.state.result.call if match.state.result else None
    reason = "Nobody can be that quick. Please check the winner's piles."
    return Story(match, _rival(match, call), call, reason) if call else None


STORIES = (_false_call_that_stood, _photo_finish, _rejected_call, _fair_win)


def _play_to_a_call(match: Match) -> None:
    while not match.state.open_calls and match.tick():
        pass


def _callers(match: Match) -> list[Seat]:
    return [seat for seat in match.state.seated() if wants_to_call(match.state, seat)]


def _move_a_rival(match: Match, waiting: Seat) -> None:
    state = match.state
    rivals = (seat for seat in state.seated() if seat is not waiting)
    at, number = min((acts_at(state, seat) or state.at, seat.number) for seat in rivals)
    match.send(c.BotPlay(number, action_of(state, state.seat(number), at, match.rng)), at)


def _rival(match: Match, call: Call) -> int:
    return match.rng.choice([s.number for s in match.state.seated() if s.number != call.seat])
