"""What has happened in a game.

Kinds, field names and defaults are storage format. A field at its default is not stored, so a
new field needs a default that is right for every older event. Events hold no names or free text.
"""

from typing import ClassVar, Literal

from msgspec import Struct

from .cards import Card, Pile
from .kinds import kinds_of
from .options import Help, Level, Options, Origin

Ending = Literal["call", "time_limit", "stalemate", "abandoned", "closed"]
Decision = Literal["stands", "award", "void"]
Machine = Literal["bot", "stand_in"]
Topic = Literal["table", "pile", "exchange", "set", "refusal", "call", "presence", "dispute"]


class Event(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """Each kind says here how it is to be treated. The defaults are right for most new ones."""

    kind: ClassVar[str]
    topic: ClassVar[Topic] = "table"
    """Its heading in a replay's list."""
    audience: ClassVar[Literal["everyone", "its_seat", "nobody"]] = "everyone"
    """Who is told of it live."""
    shown: ClassVar[tuple[str, ...]] = ()
    """The fields that they are told, besides its seat and the change to their view."""
    changes_rows: ClassVar[bool] = True
    """Whether it can change a row of the derived tables before the game has ended."""
    is_routine: ClassVar[bool] = False
    """Whether it is sure to bring no timer forward."""
    is_quick: ClassVar[bool] = False


class Move(Event, frozen=True, kw_only=True):
    """The answer to an action at the table."""

    has_consequences: ClassVar[bool] = False
    """Whether what it makes due, such as a deal or a verdict, is logged along with it."""

    seat: int
    id: int = 0
    by: Machine | None = None
    rtt_ms: int = 0
    hold_ms: int = 0


class QuickMove(Move, frozen=True):
    """A pick-up, discard, take or put-down. These are most of a game, so they get a fast path."""

    changes_rows = False
    is_routine = True
    is_quick = True


class Answer(Event, frozen=True, kw_only=True):
    """The answer to a request."""

    request: str = ""


# The lobby


class DealtPiles(Struct, frozen=True, gc=False, omit_defaults=True):
    """In a fresh deal without help, all but `seat` and `piles` are at their defaults."""

    seat: int
    piles: tuple[Pile, ...]
    seen: tuple[int, ...] = ()
    """The places of the piles that the seat knows, which include those face up or in hand."""
    face_up: tuple[int, ...] = ()
    holding: int | None = None
    discarded: Card | None = None
    """In the middle of a swap, the card that has left the hand."""
    gap: int = 0
    """Where in the hand that card was."""


class CardsDealt(Event, frozen=True):
    kind = "cards_dealt"
    seats: tuple[DealtPiles, ...]
    centre: tuple[Card | None, ...]


class GameCreated(Answer, frozen=True):
    kind = "game_created"
    options: Options
    simulated: bool = False
    ruleset: int = 1
    rematch_of: str | None = None
    """The id of the game that this one follows."""
    origin: Origin | None = None
    position: CardsDealt | None = None
    """What will be dealt, in place of a shuffle."""
    among_strangers: bool = False
    """Set where the options and origin do not imply it, as in a public table's rematch."""


class PlayerJoined(Answer, frozen=True):
    kind = "player_joined"
    seat: int
    player: str
    script: bool = False
    """Whether they asked for quick play with an API token."""
    level: Level | None = None
    """In quick play, the bot level that would suit them."""
    help: Help | None = None
    """What they bring from the game before a rematch, or from their party."""


class BotAdded(Answer, frozen=True):
    kind = "bot_added"
    seat: int
    level: Level
    help: Help | None = None


class SeatRemoved(Answer, frozen=True):
    kind = "seat_removed"
    seat: int


class PlayerReadmitted(Answer, frozen=True):
    kind = "player_readmitted"
    shown = ("removal",)
    removal: int
    """The `seq` of the event that removed them."""


class OptionsChanged(Answer, frozen=True):
    kind = "options_changed"
    options: Options


class HelpChanged(Answer, frozen=True):
    kind = "help_changed"
    seat: int
    help: Help | None = None


class NamesHidden(Answer, frozen=True):
    """An organiser has made everyone go by their nickname."""

    kind = "names_hidden"


class PlayerReady(Move, frozen=True):
    kind = "player_ready"
    has_consequences = True
    ready: bool


# Play


class PlayStarted(Event, frozen=True):
    kind = "play_started"


class PilePickedUp(QuickMove, frozen=True):
    kind = "pile_picked_up"
    topic = "pile"
    pile: int


class CardDiscarded(QuickMove, frozen=True):
    kind = "card_discarded"
    topic = "exchange"
    card: Card
    slot: int


class CardTaken(QuickMove, frozen=True):
    kind = "card_taken"
    topic = "exchange"
    card: Card
    slot: int
    reaction_ms: int | None = None
    """How long the card had lain face up. None when a player takes back their own discard."""


class PilePutDown(QuickMove, frozen=True):
    kind = "pile_put_down"
    topic = "pile"
    pile: int


class PileTurnedUp(Move, frozen=True):
    kind = "pile_turned_up"
    topic = "set"
    changes_rows = False
    pile: int
    cards: Pile
    is_set: bool


class PilesRearranged(Move, frozen=True):
    kind = "piles_rearranged"
    topic = "pile"
    changes_rows = False
    order: tuple[int, ...]


class ActionRefused(Move, frozen=True):
    kind = "action_refused"
    topic = "refusal"
    audience = "its_seat"
    shown = ("code", "rival", "margin_ms")
    changes_rows = False
    is_routine = True
    action: str
    code: str
    card: Card | None = None
    pile: int | None = None
    order: tuple[int, ...] | None = None
    call: int | None = None
    rival: int | None = None
    """Who was quicker, in a race for a card or for the call."""
    margin_ms: int | None = None


class GamePaused(Move, frozen=True):
    kind = "game_paused"


class GameResumed(Move, frozen=True):
    kind = "game_resumed"


class PauseExpired(Event, frozen=True):
    kind = "pause_expired"


class TablePaused(Answer, frozen=True):
    """An organiser paused a table that has no host."""

    kind = "table_paused"


class TableResumed(Answer, frozen=True):
    kind = "table_resumed"


class TimeCalled(Answer, frozen=True):
    kind = "time_called"


class StalemateWarned(Event, frozen=True):
    kind = "stalemate_warned"


class StalemateAverted(Event, frozen=True):
    kind = "stalemate_averted"


class GameEnded(Event, frozen=True):
    """An end other than by a call."""

    kind = "game_ended"
    ending: Ending
    winner: int | None = None


# Calls. A call is known by the `seq` of the event in which it was made.


class PilesCalled(Move, frozen=True):
    kind = "piles_called"
    topic = "call"
    shown = ("rival", "margin_ms")
    has_consequences = True
    rival: int | None = None
    """Whose call it waits behind."""
    margin_ms: int | None = None


class CallConfirmed(Move, frozen=True):
    kind = "call_confirmed"
    topic = "call"
    shown = ("call",)
    has_consequences = True
    call: int


class CallChallenged(Move, frozen=True):
    kind = "call_challenged"
    topic = "call"
    shown = ("call", "pile")
    has_consequences = True
    call: int
    pile: int


class CallUpheld(Event, frozen=True):
    kind = "call_upheld"
    topic = "call"
    shown = ("call",)
    seat: int
    call: int


class CallRejected(Event, frozen=True):
    kind = "call_rejected"
    topic = "call"
    shown = ("call", "reason")
    seat: int
    call: int
    reason: Literal["mixed", "too_late"]


# Who is there


class PlayerConnected(Answer, frozen=True):
    """Its `request` is the socket's id."""

    kind = "player_connected"
    topic = "presence"
    seat: int
    script: bool = False
    """Whether it came with an API token, and not from a browser."""


class PlayerDisconnected(Event, frozen=True):
    kind = "player_disconnected"
    topic = "presence"
    seat: int
    stranded: bool = False
    """Its worker went silent, which is not the player's doing."""


class PlayerLeft(Answer, frozen=True):
    kind = "player_left"
    topic = "presence"
    seat: int
    removed: bool = False
    """Whether the organiser took them out of the party, which ends their socket too."""


class LatencyMeasured(Event, frozen=True):
    kind = "link_measured"
    topic = "presence"
    audience = "nobody"
    changes_rows = False
    seat: int
    rtt_ms: int


class IdleWarned(Event, frozen=True):
    kind = "idle_warned"
    topic = "presence"
    seat: int


class StandInStarted(Event, frozen=True):
    kind = "stand_in_started"
    topic = "presence"
    shown = ("reason",)
    seat: int
    reason: Literal["left", "away", "idle"]


class PlayerReturned(Event, frozen=True):
    """Ends an idle warning or a stand-in's turn."""

    kind = "player_returned"
    topic = "presence"
    seat: int


class HostChanged(Event, frozen=True):
    kind = "host_changed"
    seat: int


class OutageNoted(Event, frozen=True):
    kind = "outage_noted"
    ms: int
    ended: int


# After the end


class RematchOffered(Answer, frozen=True):
    kind = "rematch_offered"
    seat: int
    number: int = 0
    """Which of the games that follow this one, from 1. Its id must not be made public."""


class DisputeOpened(Answer, frozen=True):
    kind = "dispute_opened"
    topic = "dispute"
    dispute: str
    seat: int
    call: int
    digest: str


class DisputeClaimed(Answer, frozen=True):
    kind = "dispute_claimed"
    topic = "dispute"
    dispute: str
    moderator: str


class DisputeReleased(Answer, frozen=True):
    kind = "dispute_released"
    topic = "dispute"
    dispute: str
    moderator: str


class DisputeRuled(Answer, frozen=True):
    kind = "dispute_ruled"
    topic = "dispute"
    dispute: str
    moderator: str
    decision: Decision
    digest: str
    winner: int | None = None


class GameVoided(Answer, frozen=True):
    """A ruling that needs no dispute. It does not say whether anyone reported the game."""

    kind = "game_voided"
    topic = "dispute"
    moderator: str
    digest: str


class RulingAppealed(Answer, frozen=True):
    kind = "ruling_appealed"
    topic = "dispute"
    dispute: str
    seat: int
    digest: str


KINDS: dict[str, type[Event]] = {event.kind: event for event in kinds_of(Event)}


def seat_of(event: Event) -> int | None:
    return getattr(event, "seat", None)
