"""A game at one moment: only ever a fold of its events. Times are epoch milliseconds."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from .cards import PILES_EACH, Card, Pile, in_place, is_set
from .disputes.state import Disputes, Ruling
from .events import CardsDealt, Ending, Machine
from .options import MAX_PLAYERS, Help, Level, Options, Origin
from .rulesets import RULESET_1, Ruleset

Phase = Literal["lobby", "countdown", "playing", "verifying", "paused", "finished"]
CallOutcome = Literal["upheld", "rejected", "too_late"]

NO_PILES = (False,) * PILES_EACH


class Seat(Struct, frozen=True, gc=False):
    number: int
    player: str | None = None
    """A person's pseudonym. None for a bot."""
    bot: Level | None = None
    script: bool = False
    """Whether an API token asked for it, or has ever connected to it."""
    level: Level | None = None
    """In quick play, the bot level that would suit its person."""
    help: Help | None = None
    """From the host or the organiser. It has nothing to do with `helped`."""
    has_connected: bool = False
    ready: bool = False

    piles: tuple[Pile, ...] = ()
    face_up: tuple[bool, ...] = NO_PILES
    seen: tuple[bool, ...] = NO_PILES
    """The piles that this seat has looked at, and so may remember."""
    holding: int | None = None
    gap: int = 0
    """Where in the held pile the last discard was."""
    discarded: Card | None = None
    best: int = 0
    """The most cards that it has had in place."""

    last_id: int = 0
    moves: int = 0
    acted_at: int = 0
    false_calls: int = 0

    socket: str | None = None
    away_at: int | None = None
    stranded_at: int | None = None
    rtt_ms: int = 0
    warned: bool = False
    left: bool = False
    stand_in: bool = False
    helped: bool = False
    """Whether a stand-in has ever played this seat."""
    rematch: int | None = None
    """The number of the last rematch that it offered."""

    @property
    def hand(self) -> Pile | None:
        return None if self.holding is None else self.piles[self.holding]

    @property
    def machine(self) -> Machine | None:
        """What plays this seat, if not its person."""
        return "bot" if self.bot else "stand_in" if self.stand_in else None

    @property
    def sets(self) -> int:
        """How many correct piles lie face up."""
        return sum(up and is_set(pile) for pile, up in zip(self.piles, self.face_up, strict=False))

    @property
    def cards_in_place(self) -> int:
        """Face up or not. Six sets are 24."""
        return sum(map(in_place, self.piles))


class Removal(Struct, frozen=True, gc=False):
    """Keeps someone whom the host removed from joining again."""

    seq: int
    player: str


class Grab(Struct, frozen=True, gc=False):
    """A recent take, kept to tell the loser of a race who won it."""

    card: Card
    slot: int
    seat: int
    landed_at: int
    at: int


class Vote(Struct, frozen=True, gc=False):
    seat: int
    challenged: int | None
    """The pile, or None for a confirmation."""


class Call(Struct, frozen=True, gc=False):
    seq: int
    seat: int
    at: int
    piles: tuple[Pile, ...]
    automatic: bool
    rival: int | None = None
    margin_ms: int | None = None
    votes: tuple[Vote, ...] = ()
    outcome: CallOutcome | None = None

    @property
    def mixed(self) -> tuple[int, ...]:
        """The places of the piles that are not one set. A true call has none."""
        return tuple(place for place, pile in enumerate(self.piles) if not is_set(pile))


class Result(Struct, frozen=True, gc=False):
    """How the game ended at the table, before any ruling."""

    ending: Ending
    winner: int | None
    seq: int
    at: int
    duration_ms: int
    call: Call | None = None


class State(Struct, frozen=True, gc=False):
    seq: int = 0
    at: int = 0
    phase: Phase = "lobby"
    phase_at: int = 0
    """When the phase began or, in the lobby, when somebody last did something."""
    ruleset: Ruleset = RULESET_1
    options: Options = Options()
    among_strangers: bool = False
    """Whether uninvited people can join, or ever could. Once true, it stays true."""
    simulated: bool = False
    rematch_of: str | None = None
    created_at: int = 0
    dealt_at: int | None = None

    seats: tuple[Seat | None, ...] = (None,) * MAX_PLAYERS
    """By number. Nobody is renumbered when someone leaves the lobby, so there may be gaps."""
    host: int | None = None
    founder: str | None = None
    origin: Origin | None = None
    """None at a table that a host made."""
    position: CardsDealt | None = None
    """The position that is dealt in place of a shuffle, if any."""
    seated_at: int = 0
    """When the wait for its people began."""
    is_held: bool = False
    """Whether the organiser has paused it. A lobby or a check stops when it would go on to play."""
    time_called: bool = False
    paused_by: int | None = None
    """Who made the latest pause."""
    removals: tuple[Removal, ...] = ()

    centre: tuple[Card | None, ...] = ()
    slots: int = 0
    """The most cards that the centre can come to hold."""
    landed_at: tuple[int, ...] = ()
    grabs: tuple[Grab, ...] = ()
    """Newest first."""

    clock_zero: int = 0
    """When play would have begun, had it never stopped."""
    empty_at: int | None = None
    """Since when no person has been connected."""
    progress_at: int = 0
    """When a seat last passed its own best."""
    stalemate_warned_at: int | None = None
    outage_ended: int = 0
    requests: tuple[str, ...] = ()

    open_calls: tuple[Call, ...] = ()
    """The first is being verified, and the others wait."""
    calls: tuple[Call, ...] = ()
    result: Result | None = None
    disputes: Disputes = Disputes()

    @property
    def gathers(self) -> bool:
        """Whether the matchmaker fills it, one person after another."""
        return bool(self.origin and self.origin.seats)

    def seat(self, number: int) -> Seat:
        seat = self.seats[number]
        if seat is None or number < 0:
            raise LookupError(f"seat {number} is empty")
        return seat

    def has_seat(self, number: int | None) -> bool:
        return any(seat.number == number for seat in self.seated())

    def seated(self) -> Iterator[Seat]:
        return filter(None, self.seats)

    def people(self) -> Iterator[Seat]:
        return (seat for seat in self.seated() if seat.player)

    def seat_of(self, player: str | None) -> Seat | None:
        return next((seat for seat in self.people() if seat.player == player), None)

    def removal_of(self, player: str | None) -> int | None:
        """The `seq` of the removal that keeps this player out."""
        return next((each.seq for each in self.removals if each.player == player), None)

    def pseudonyms(self) -> Iterator[str]:
        """The pseudonyms of everyone whom a view may name."""
        yield from (seat.player for seat in self.seated() if seat.player)
        yield from (removal.player for removal in self.removals)

    def call(self, seq: int) -> Call | None:
        return next((call for call in self.calls if call.seq == seq), None)

    @property
    def overruling(self) -> Ruling | None:
        """The ruling that changes the result."""
        return self.disputes.overruling

    @property
    def winner(self) -> int | None:
        """After any ruling."""
        if self.result is None:
            return None
        return (self.overruling or self.result).winner
