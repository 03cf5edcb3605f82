"""Everything that can stand in a game's queue, to be decided in order.

A `player` or `moderator` is an account's pseudonym. Deciding a command twice changes nothing.
"""

from typing import ClassVar

from msgspec import Struct

from . import events as e
from .actions import AnyAction
from .kinds import kinds_of
from .options import Help, Level, Options, Origin
from .rulesets import CURRENT


class Command(Struct, frozen=True, gc=False, tag=True, array_like=True):
    answer: ClassVar[type[e.Event] | None] = None
    """The event that it causes. An audit makes the command again from its fields, by name."""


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
    answer = e.PlayerDisconnected
    seat: int
    socket: str
    stranded: bool = False


class MeasureLatency(Command, frozen=True):
    answer = e.LatencyMeasured
    seat: int
    socket: str
    rtt_ms: int


class NoteOutage(Command, frozen=True):
    """The service was down between these times, which must count against nobody."""

    answer = e.OutageNoted
    began: int
    ended: int


class Request(Command, frozen=True, kw_only=True):
    """A command whose sender waits for an answer. If it is refused, nothing is logged."""

    request: str = ""
    """Unique to the request, so that a repeat can be recognised."""


class HostRequest(Request, frozen=True):
    """Its `player` must be the host, so its event need not say who that was."""

    player: str | None


class Connect(Request, frozen=True):
    """Its `request` is the socket's id."""

    answer = e.PlayerConnected
    player: str
    script: bool = False


class CreateGame(Request, frozen=True):
    answer = e.GameCreated
    options: Options
    player: str | None
    """None for a simulated game, which has bots alone."""
    ruleset: int = CURRENT.number
    rematch_of: str | None = None
    among_strangers: bool = False
    help: Help | None = None
    """For its maker's seat, as in `Join`."""


class Sitter(Struct, frozen=True, gc=False):
    """A person or a bot."""

    player: str | None = None
    bot: Level | None = None
    script: bool = False
    level: Level | None = None
    """As in `Join`."""
    help: Help | None = None


class SeatTable(Request, frozen=True):
    """Makes a table with these seats, numbered from 0. For the server alone."""

    answer = e.GameCreated
    options: Options
    origin: Origin
    sitters: tuple[Sitter, ...]
    ruleset: int = CURRENT.number
    among_strangers: bool = False
    """Makes everyone go by their nickname, as they do in quick play without it."""
    position: e.CardsDealt | None = None
    """What to deal, in place of a shuffle. The sitters then take its seats, in order."""


class PauseTable(Request, frozen=True):
    """This and the next three are for an organiser alone, and the sender must check that."""

    answer = e.TablePaused


class ResumeTable(Request, frozen=True):
    answer = e.TableResumed


class CallTime(Request, frozen=True):
    """Ends the game as its time limit would."""

    answer = e.TimeCalled


class HideNames(Request, frozen=True):
    answer = e.NamesHidden


class Join(Request, frozen=True):
    answer = e.PlayerJoined
    player: str
    script: bool = False
    level: Level | None = None
    """The bot level that would suit this player. Only the matchmaker sets it."""
    help: Help | None = None
    """What they had in the game before a rematch. A player never chooses it."""


class Leave(Request, frozen=True):
    answer = e.PlayerLeft
    player: str
    removed: bool = False


class AddBot(HostRequest, frozen=True):
    answer = e.BotAdded
    level: Level
    help: Help | None = None


class RemoveSeat(HostRequest, frozen=True):
    answer = e.SeatRemoved
    seat: int


class Readmit(HostRequest, frozen=True):
    answer = e.PlayerReadmitted
    removal: int


class SetOptions(HostRequest, frozen=True):
    answer = e.OptionsChanged
    options: Options


class SetHelp(HostRequest, frozen=True):
    answer = e.HelpChanged
    seat: int
    help: Help | None


class OfferRematch(Request, frozen=True):
    answer = e.RematchOffered
    player: str
    number: int = 1


class OpenDispute(Request, frozen=True):
    answer = e.DisputeOpened
    dispute: str
    seat: int
    call: int
    digest: str
    """The reason's digest. The reason itself is kept beside the log, never in it."""


class ClaimDispute(Request, frozen=True):
    answer = e.DisputeClaimed
    dispute: str
    moderator: str


class ReleaseDispute(Request, frozen=True):
    answer = e.DisputeReleased
    dispute: str
    moderator: str


class RuleOnDispute(Request, frozen=True):
    answer = e.DisputeRuled
    dispute: str
    moderator: str
    decision: e.Decision
    winner: int | None
    digest: str
    revision: int | None = None
    """The disputes' revision as the moderator read it. The ruling is refused if it is stale."""


class VoidGame(Request, frozen=True):
    answer = e.GameVoided
    moderator: str
    digest: str


class AppealRuling(Request, frozen=True):
    answer = e.RulingAppealed
    dispute: str
    seat: int
    digest: str


SEQUENCED = tuple(kind for kind in kinds_of(Command) if kind is not BotPlay)
"""All that pass through Redis."""
