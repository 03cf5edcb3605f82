"""What has happened in a game.

Kinds, field names and defaults are storage format. A field at its default is not stored, so a
new field needs a default that is right for every older event. Events hold no names or free text.
"""

from typing import ClassVar, Literal

from msgspec import Struct

from .cards import Card, Pile
from .options import Level, Options

Ending = Literal["call", "time_limit", "stalemate", "abandoned", "closed"]
Decision = Literal["stands", "award", "void"]
Machine = Literal["bot", "stand_in"]


class Event(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    kind: ClassVar[str]


class Move(Event, frozen=True, kw_only=True):
    """The answer to an action at the table."""

    seat: int
    id: int = 0
    by: Machine | None = None
    rtt_ms: int = 0
    hold_ms: int = 0


class Answer(Event, frozen=True, kw_only=True):
    """The answer to a request."""

    request: str = ""


# The lobby


class GameCreated(Answer, frozen=True):
    kind = "game_created"
    options: Options
    simulated: bool = False
    ruleset: int = 1


class PlayerJoined(Answer, frozen=True):
    kind = "player_joined"
    seat: int
    player: str


class BotAdded(Answer, frozen=True):
    kind = "bot_added"
    seat: int
    level: Level


class SeatRemoved(Answer, frozen=True):
    kind = "seat_removed"
    seat: int


class PlayerReadmitted(Answer, frozen=True):
    kind = "player_readmitted"
    removal: int
    """The `seq` of the event that removed them."""


class OptionsChanged(Answer, frozen=True):
    kind = "options_changed"
    options: Options


class PlayerReady(Move, frozen=True):
    kind = "player_ready"
    ready: bool


class DealtPiles(Struct, frozen=True, gc=False):
    seat: int
    piles: tuple[Pile, ...]


class CardsDealt(Event, frozen=True):
    kind = "cards_dealt"
    seats: tuple[DealtPiles, ...]
    centre: tuple[Card, ...]


# Play


class PlayStarted(Event, frozen=True):
    kind = "play_started"


class PilePickedUp(Move, frozen=True):
    kind = "pile_picked_up"
    pile: int


class CardDiscarded(Move, frozen=True):
    kind = "card_discarded"
    card: Card
    slot: int


class CardTaken(Move, frozen=True):
    kind = "card_taken"
    card: Card
    slot: int
    reaction_ms: int | None = None
    """How long the card had lain face up. None when a player takes back their own discard."""


class PilePutDown(Move, frozen=True):
    kind = "pile_put_down"
    pile: int


class PileTurnedUp(Move, frozen=True):
    kind = "pile_turned_up"
    pile: int
    cards: Pile
    is_set: bool


class PilesRearranged(Move, frozen=True):
    kind = "piles_rearranged"
    order: tuple[int, ...]


class ActionRefused(Move, frozen=True):
    kind = "action_refused"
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
    rival: int | None = None
    """Whose call it waits behind."""
    margin_ms: int | None = None


class CallConfirmed(Move, frozen=True):
    kind = "call_confirmed"
    call: int


class CallChallenged(Move, frozen=True):
    kind = "call_challenged"
    call: int
    pile: int


class CallUpheld(Event, frozen=True):
    kind = "call_upheld"
    seat: int
    call: int


class CallRejected(Event, frozen=True):
    kind = "call_rejected"
    seat: int
    call: int
    reason: Literal["mixed", "too_late"]


# Who is there


class PlayerConnected(Answer, frozen=True):
    """Its `request` is the socket's id."""

    kind = "player_connected"
    seat: int


class PlayerDisconnected(Event, frozen=True):
    kind = "player_disconnected"
    seat: int
    stranded: bool = False
    """Its worker went silent, which is not the player's doing."""


class PlayerLeft(Answer, frozen=True):
    kind = "player_left"
    seat: int


class LinkMeasured(Event, frozen=True):
    kind = "link_measured"
    seat: int
    rtt_ms: int


class IdleWarned(Event, frozen=True):
    kind = "idle_warned"
    seat: int


class StandInStarted(Event, frozen=True):
    kind = "stand_in_started"
    seat: int
    reason: Literal["left", "away", "idle"]


class PlayerReturned(Event, frozen=True):
    """Ends an idle warning or a stand-in's turn."""

    kind = "player_returned"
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


class DisputeOpened(Answer, frozen=True):
    kind = "dispute_opened"
    dispute: str
    seat: int
    call: int
    digest: str


class DisputeClaimed(Answer, frozen=True):
    kind = "dispute_claimed"
    dispute: str
    moderator: str


class DisputeReleased(Answer, frozen=True):
    kind = "dispute_released"
    dispute: str
    moderator: str


class DisputeRuled(Answer, frozen=True):
    kind = "dispute_ruled"
    dispute: str
    moderator: str
    decision: Decision
    digest: str
    winner: int | None = None


class RulingAppealed(Answer, frozen=True):
    kind = "ruling_appealed"
    dispute: str
    seat: int
    digest: str


KINDS: dict[str, type[Event]] = {
    event.kind: event
    for base in (Event, Move, Answer)
    for event in base.__subclasses__()
    if hasattr(event, "kind")
}


def seat_of(event: Event) -> int | None:
    return getattr(event, "seat", None)
