"""When a bot or a stand-in acts next.

During play this depends on its own seat alone, so nothing that a rival does can hurry it or
hold it up.
"""

from ..rules.cards import PILE_SIZE, PILES_EACH
from ..rules.decide.calls import yet_to_vote
from ..rules.fairness import hold_ms
from ..rules.state import Seat, State
from ..rules.timing import SECOND
from .seeds import roll, seed_of
from .skills import skill_of

# Each is a share of the skill's pace.
REACHING = 0.9
THINKING = 1.2
TAKING = 0.8
CHECKING = 1.5

SLOWEST_VOTE = 8 * SECOND
"""Even the slowest bot must vote before the verification runs out."""


def acts_at(state: State, seat: Seat) -> int | None:
    """When a bot or a stand-in next acts, or None if it has nothing to do."""
    if state.phase == "playing":
        since = seat.acted_at
        if seat.holding is not None:
            if len(seat.piles[seat.holding]) == PILE_SIZE:
                return since + _delay(state, seat, THINKING)
            return since + _delay(state, seat, TAKING) + hold_ms(state, seat)
        if wants_to_call(state, seat):
            return _calls_at(state, seat, since)
        if seat.stand_in and seat.sets == PILES_EACH:
            return None
        return since + _delay(state, seat, REACHING)
    if state.phase == "verifying":
        if wants_to_call(state, seat):
            return _calls_at(state, seat, seat.acted_at)
        if seat in yet_to_vote(state, state.open_calls[0]):
            return state.phase_at + min(_delay(state, seat, CHECKING), SLOWEST_VOTE)
    return None


def wants_to_call(state: State, seat: Seat) -> bool:
    return (
        all(seat.face_up)
        and not seat.stand_in
        and all(call.seat != seat.number for call in state.open_calls)
    )


def _calls_at(state: State, seat: Seat, since: int) -> int:
    return since + _delay(state, seat, REACHING) + hold_ms(state, seat)


def _delay(state: State, seat: Seat, share: float) -> int:
    """Mostly a little under the usual time, and now and then well over it, as with people."""
    chance = roll(seed_of(state, seat), seat.moves)
    return int(skill_of(seat).pace_ms * share * (0.65 + 1.05 * chance * chance))
