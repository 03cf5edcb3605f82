"""What a finished game's log says about one call."""

from bisect import bisect_left
from collections.abc import Iterator
from statistics import median_low

from msgspec import Struct

from games.log.inhuman import is_inhuman
from games.log.measures import reaction_ms
from games.rules import events as e
from games.rules.cards import PILES_EACH
from games.rules.state import Call, Seat
from games.rules.timing import SECOND

from ..viewer.recording import Recording

CLIP = 10 * SECOND

ABSENCES = (
    e.PlayerDisconnected,
    e.PlayerConnected,
    e.PlayerLeft,
    e.StandInStarted,
    e.PlayerReturned,
    e.OutageNoted,
)


class Conduct(Struct):
    """How a seat played, from the deal on. A stand-in's moves are counted, but not timed."""

    seat: Seat
    reactions: list[int] = []
    inhuman: int = 0
    round_trips: list[int] = []
    longest_hold: int = 0
    stand_in_moves: int = 0

    @property
    def fastest(self) -> int | None:
        return min(self.reactions, default=None)

    @property
    def median(self) -> int | None:
        return median_low(self.reactions) if self.reactions else None

    @property
    def round_trip(self) -> int | None:
        return median_low(self.round_trips) if self.round_trips else None


def conduct(game: Recording) -> list[Conduct]:
    seats = {seat.number: Conduct(seat) for seat in game.head.state.seated()}
    for _, event in _since_the_deal(game):
        if isinstance(event, e.Move):
            _note_move(seats[event.seat], event)
    return list(seats.values())


def moves(game: Recording, seat: int | None = None, only: str | None = None) -> list[int]:
    """The events of play, or one seat's. `only` is `takes`, `flagged` or `absences`."""
    is_wanted = {
        None: lambda event: isinstance(event, (e.Move, *ABSENCES)),
        "takes": lambda event: isinstance(event, e.CardTaken),
        "flagged": is_inhuman,
        "absences": lambda event: isinstance(event, ABSENCES),
    }[only]
    return [
        seq
        for seq, event in _since_the_deal(game)
        if is_wanted(event) and seat in (None, e.seat_of(event))
    ]


def answers(game: Recording, call: Call) -> dict[int, int]:
    """By seat, the event in which it confirmed or challenged the call."""
    return {
        event.seat: seq
        for seq, event in enumerate(game.events[call.seq :], call.seq)
        if isinstance(event, e.CallConfirmed | e.CallChallenged) and event.call == call.seq
    }


def is_true(game: Recording, call: Call) -> bool:
    """Whether six sets lay face up. A call that came too late may have had piles still down."""
    return not call.mixed and game.state(call.seq).seat(call.seat).sets == PILES_EACH


def clip(game: Recording, call: Call) -> tuple[int, int]:
    """The first and last events of the seconds before a call, up to its verdict."""
    dealt, _ = next(_since_the_deal(game))
    first = max(dealt, bisect_left(game.tape_ms, game.tape_ms[call.seq] - CLIP) - 1)
    verdicts = (
        seq
        for seq, event in enumerate(game.events[call.seq :], call.seq)
        if isinstance(event, e.CallUpheld | e.CallRejected) and event.call == call.seq
    )
    return first, next(verdicts, call.seq)


def _since_the_deal(game: Recording) -> Iterator[tuple[int, e.Event]]:
    dealt = next(seq for seq, event in enumerate(game.events) if isinstance(event, e.CardsDealt))
    return enumerate(game.events[dealt:], dealt)


def _note_move(conduct: Conduct, move: e.Move) -> None:
    if move.by == "stand_in":
        conduct.stand_in_moves += 1
        return
    if move.rtt_ms:
        conduct.round_trips.append(move.rtt_ms)
    conduct.longest_hold = max(conduct.longest_hold, move.hold_ms)
    if (ms := reaction_ms(move)) is not None:
        conduct.reactions.append(ms)
        conduct.inhuman += is_inhuman(move)
