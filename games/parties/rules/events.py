"""What happens in a party. People appear by pseudonym: no event holds a name or free text."""

from typing import ClassVar

from msgspec import Struct

from ...rules.kinds import kinds_of
from ...rules.options import Help

MAX_MEMBERS = 200
MAX_ROUNDS = 50
MAX_ROUND_MINUTES = 30


class PartyOptions(Struct, frozen=True):
    table_size: int = 4
    round_minutes: int = 5
    rounds: int | None = None
    """The party ends by itself after this many. With None, it waits for the organiser's word."""
    nicknames: bool = False
    locked: bool = False
    few_look_alikes: bool = False


class Table(Struct, frozen=True):
    game: str
    players: tuple[str, ...]
    """In the order of their seats. A bot joins whoever is alone."""


class Event(Struct, frozen=True):
    kind: ClassVar[str]


class Act(Event, frozen=True):
    """Something that a person did."""

    by: str


class PartyCreated(Act, frozen=True):
    kind = "party_created"
    options: PartyOptions


class OptionsChanged(Act, frozen=True):
    kind = "options_changed"
    options: PartyOptions


class MemberJoined(Act, frozen=True):
    kind = "member_joined"


class MemberRemoved(Act, frozen=True):
    kind = "member_removed"
    member: int


class MemberReadmitted(Act, frozen=True):
    kind = "member_readmitted"
    member: int


class HelpChanged(Act, frozen=True):
    """It holds from the next seating on."""

    kind = "help_changed"
    member: int
    help: Help | None


class RoundSeated(Act, frozen=True):
    """Logged before any of its tables is made, so that anyone can finish making them."""

    kind = "round_seated"
    round: int
    tables: tuple[Table, ...]


class RoundPaused(Act, frozen=True):
    kind = "round_paused"


class RoundResumed(Act, frozen=True):
    kind = "round_resumed"


class RoundStopped(Act, frozen=True):
    """The organiser has ended every table early."""

    kind = "round_stopped"


class RoundFinished(Event, frozen=True):
    """The server has found that the round's last game is over."""

    kind = "round_finished"
    round: int


class PartyEnded(Act, frozen=True):
    kind = "party_ended"


KINDS = {event.kind: event for event in kinds_of(Event)}
