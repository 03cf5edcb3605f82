"""Each event in plain words, saying no more than the viewer knew at the time."""

import json
from collections.abc import Mapping
from importlib.resources import files

from games.log.measures import changed_by_ruling
from games.protocol.sentences import SENTENCES
from games.protocol.views import OPEN_CARDS, Names, Viewer, names_at
from games.rules import events as e
from games.rules.cards import GARMENT_OF, Card, odd_cards
from games.rules.options import Options
from games.rules.state import State

SeatNames = Mapping[int, str]

GARMENT_NAMES: dict[str, str] = json.loads(
    (files("games") / "static/games/cards/names.json").read_bytes()
)
CARD_NAMES = {
    card: f"{card.partition(':')[2]} {GARMENT_NAMES[garment]}"
    for card, garment in GARMENT_OF.items()
}

# `{who}` is the event's seat, `{card}` its card and `{pile}` its pile, counted from one.
WORDS: dict[type[e.Event], str] = {
    e.PlayerJoined: "{who} joins",
    e.BotAdded: "{who} joins, playing at the {event.level} level",
    e.SeatRemoved: "{who} is removed from the table",
    e.PlayerReadmitted: "The host lets a removed player come back",
    e.CardsDealt: "The cards are dealt",
    e.PlayStarted: "The middle turns face up, and play is on",
    e.PilePickedUp: "{who} picks up pile {pile}",
    e.CardDiscarded: "{who} discards the {card}",
    e.CardTaken: "{who} takes the {card}",
    e.PilePutDown: "{who} puts down pile {pile}",
    e.PileTurnedUp: "{who} turns up pile {pile}",
    e.PilesRearranged: "{who} rearranges their piles",
    e.GamePaused: "{who} pauses the game",
    e.GameResumed: "{who} resumes the game",
    e.PauseExpired: "The pause runs out",
    e.TablePaused: "The organiser pauses the game",
    e.TableResumed: "The organiser resumes the game",
    e.TimeCalled: "The organiser calls time",
    e.StalemateWarned: "Nobody is getting closer, and the table is warned of a stalemate",
    e.StalemateAverted: "Someone gets closer, so there is no stalemate",
    e.PilesCalled: "{who} calls “Piles!”",
    e.CallConfirmed: "{who} confirms the call",
    e.CallChallenged: "{who} challenges pile {pile}",
    e.CallUpheld: "The call stands: {who} wins",
    e.PlayerConnected: "{who} connects",
    e.PlayerDisconnected: "{who} disconnects",
    e.PlayerLeft: "{who} leaves",
    e.LatencyMeasured: "{who}'s round trip is now {event.rtt_ms} ms",
    e.IdleWarned: "{who} is warned for being idle",
    e.PlayerReturned: "{who} is back",
    e.HostChanged: "{who} becomes the host",
    e.OutageNoted: "The server is back after an outage, which counts against nobody",
    e.RematchOffered: "{who} offers a rematch",
    e.DisputeOpened: "{who} disputes a call",
    e.DisputeClaimed: "A moderator takes the case",
    e.DisputeReleased: "The moderator hands the case back",
    e.RulingAppealed: "{who} appeals against the ruling",
}
ATTEMPTS = {
    "ready": "get ready",
    "unready": "stop being ready",
    "pick_up": "pick up pile {pile}",
    "discard": "discard the {card}",
    "take": "take the {card}",
    "put_down": "put a pile down",
    "turn_up": "turn a pile up",
    "rearrange": "rearrange their piles",
    "call": "call “Piles!”",
    "challenge": "challenge pile {pile}",
}
ENDINGS = {
    "time_limit": "Time is up",
    "stalemate": "Stalemate",
    "abandoned": "The game is abandoned",
    "closed": "The table closes",
}
RESULTS = {
    "call": "{winner} won",
    "time_limit": "Time ran out, and {winner} won",
    "stalemate": "It ended in a stalemate, and {winner} won",
    "abandoned": "The game was abandoned",
    "closed": "The table closed before the deal",
}
ABSENCES = {"left": "has left", "away": "is disconnected", "idle": "is idle"}
REJECTIONS = {"mixed": "a pile is mixed", "too_late": "it came too late"}
RULINGS = {
    "stands": "A moderator rules that the result stands",
    "award": "A moderator awards the win to {rival}",
    "void": "A moderator rules the game void",
}


def seat_names(state: State, names: Names) -> dict[int, str]:
    """What to call each seat. Without a name, a seat goes by its number."""
    return dict(names_at(state, names))


def caption(event: e.Event, seats: SeatNames, viewer: Viewer = OPEN_CARDS) -> str:
    """One line of plain text, such as "Ada takes the red striped T-shirt"."""

    def name(seat: int | None) -> str:
        return "" if seat is None else seats.get(seat) or f"Player {seat + 1}"

    who = name(e.seat_of(event))
    pile = getattr(event, "pile", None)
    return _wording(event, viewer).format(
        event=event,
        who=f"{who}'s stand-in" if getattr(event, "by", None) == "stand_in" else who,
        rival=name(getattr(event, "rival", getattr(event, "winner", None))),
        card=CARD_NAMES.get(getattr(event, "card", None) or "", "unknown card"),
        pile=None if pile is None else pile + 1,
    )


def summary(state: State, seats: SeatNames) -> str:
    """How a game came out, such as "Ada won"."""
    result, ruling = state.result, state.overruling
    if result is None:
        return "The game has not ended"
    original = "nobody" if result.winner is None else seats[result.winner]
    if not (ruling and changed_by_ruling(state)):
        return RESULTS[result.ending].format(winner=original)
    if ruling.winner is not None:
        return f"{seats[ruling.winner]} won by a ruling (at the table, {original} won)"
    return f"Void by a ruling (at the table, {original} won)"


def _wording(event: e.Event, viewer: Viewer) -> str:
    """A template. Names are never part of it, so a name with braces in it stays text."""
    words = WORDS.get(type(event))
    if words and not isinstance(event, (e.PileTurnedUp, e.PilesCalled)):
        return words
    match event:
        case e.PileTurnedUp(is_set=True) if viewer == OPEN_CARDS:
            garment = GARMENT_NAMES[GARMENT_OF[event.cards[0]]]
            return f"{{who}} finishes the {garment} set in pile {{pile}}"
        case e.PileTurnedUp() if viewer == OPEN_CARDS:
            return f"{words}, which is mixed: the {_listed(odd_cards(event.cards))} out of place"
        case e.PilesCalled(rival=int()):
            return f"{words} {event.margin_ms} ms after {{rival}}"
        case e.ActionRefused():
            return _refusal(event)
        case e.GameCreated():
            return f"The table opens: {_options(event.options)}"
        case e.OptionsChanged():
            return f"The options change: {_options(event.options)}"
        case e.PlayerReady():
            return "{who} is ready" if event.ready else "{who} is no longer ready"
        case e.CallRejected():
            return f"{{who}}'s call is rejected: {REJECTIONS[event.reason]}"
        case e.StandInStarted():
            return f"A stand-in plays for {{who}}, who {ABSENCES[event.reason]}"
        case e.GameEnded():
            winner = "nobody" if event.winner is None else "{rival}"
            return f"{ENDINGS[event.ending]}: {winner} wins"
        case e.DisputeRuled():
            return RULINGS[event.decision]
    return WORDS[type(event)]


def _refusal(event: e.ActionRefused) -> str:
    if event.code == "too_late":
        return "{who} calls “Piles!” too late, {event.margin_ms} ms after {rival}"
    if event.rival is not None:
        return "{who} loses the {card} to {rival} by {event.margin_ms} ms"
    return (
        f"{{who}} cannot {ATTEMPTS.get(event.action, '{event.action}')}: “{SENTENCES[event.code]}”"
    )


def _listed(cards: tuple[Card, ...]) -> str:
    *others, last = (CARD_NAMES[card] for card in cards)
    return f"{', '.join(others)} and {last} are" if others else f"{last} is"


def _options(options: Options) -> str:
    checks = "players check calls" if options.verification == "players" else "automatic checks"
    return f"eight cards in the middle, {checks}" if options.variant else checks
