"""Everything that can stand in a game's line, to be decided in order.

A `player` or `moderator` is an account's pseudonym. Deciding a command twice changes nothing.
"""

from msgspec import Struct

from .actions import AnyAction
from .events import Decision
from .options import Level, Options
from .rulesets import CURRENT


class Command(Struct, frozen=True, gc=False, tag=True, array_like=True):
    pass


class Play(Command, frozen=True):
    """A person's action, as it came in on a socket."""

    seat: int
    socket: str
    after: int
    """The id of the action before it, which must be logged first."""
    action: AnyAction
    rtt_ms: int = 0
    hold_ms: int = 0


class BotPlay(Command, frozen=True):
    """The action of a bot or a stand-in, chosen when a tick is decided."""

    seat: int
    action: AnyAction
    hold_ms: int = 0


class Tick(Command, frozen=True):
    """Do whatever is due."""


class Disconnect(Command, frozen=True):
    seat: int
    socket: str
    stranded: bool = False


class MeasureLink(Command, frozen=True):
    seat: int
    socket: str
    rtt_ms: int


class NoteOutage(Command, frozen=True):
    """The service was down between these times, which must count against nobody."""

    began: int
    ended: int


class Request(Command, frozen=True, kw_only=True):
    """A command whose sender waits for an answer. If it is refused, nothing is logged."""

    request: str = ""
    """Unique to the request, so that a repeat can be told."""


class Connect(Request, frozen=True):
    """Its `request` is the socket's id."""

    player: str


class CreateGame(Request, frozen=True):
    options: Options
    player: str | None
    """None for a simulated game, which has bots alone."""
    ruleset: int = CURRENT.number


class Join(Request, frozen=True):
    player: str


class Leave(Request, frozen=True):
    player: str


class AddBot(Request, frozen=True):
    player: str | None
    level: Level


class RemoveSeat(Request, frozen=True):
    player: str
    seat: int


class Readmit(Request, frozen=True):
    player: str
    removal: int


class SetOptions(Request, frozen=True):
    player: str
    options: Options


class OfferRematch(Request, frozen=True):
    player: str


class OpenDispute(Request, frozen=True):
    dispute: str
    seat: int
    call: int
    digest: str
    """Of the reason. Words are kept beside the log, never in it."""


class ClaimDispute(Request, frozen=True):
    dispute: str
    moderator: str


class ReleaseDispute(Request, frozen=True):
    dispute: str
    moderator: str


class RuleOnDispute(Request, frozen=True):
    dispute: str
    moderator: str
    decision: Decision
    winner: int | None
    digest: str


class AppealRuling(Request, frozen=True):
    dispute: str
    seat: int
    digest: str


Sequenced = (
    Play
    | Tick
    | Disconnect
    | MeasureLink
    | NoteOutage
    | Connect
    | CreateGame
    | Join
    | Leave
    | AddBot
    | RemoveSeat
    | Readmit
    | SetOptions
    | OfferRematch
    | OpenDispute
    | ClaimDispute
    | ReleaseDispute
    | RuleOnDispute
    | AppealRuling
)
