"""Each event in plain words, saying no more than the viewer knew at the time."""

from collections.abc import Mapping

from babel.lists import format_list
from django.utils.translation import get_language, gettext, ngettext, to_locale

from games.card_names import card_names
from games.log.measures import changed_by_ruling
from games.protocol.seat_names import nameless, translated
from games.protocol.sentences import gettext_noop as _
from games.protocol.sentences import sentence_for
from games.protocol.views import OPEN_CARDS, Names, Viewer, names_at
from games.rules import events as e
from games.rules.cards import GARMENT_OF, Card, odd_cards
from games.rules.options import Help, Options
from games.rules.state import State

SeatNames = Mapping[int, str]

# `{who}` is the event's seat, `{card}` its card and `{pile}` its pile, counted from one.
WORDS: dict[type[e.Event], str] = {
    e.PlayerJoined: _("{who} joins"),
    e.BotAdded: _("{who} joins, playing at the {level} level"),
    e.SeatRemoved: _("{who} is removed from the table"),
    e.PlayerReadmitted: _("The host lets a removed player come back"),
    e.CardsDealt: _("The cards are dealt"),
    e.PlayStarted: _("The middle turns face up, and play is on"),
    e.PilePickedUp: _("{who} picks up pile {pile}"),
    e.CardDiscarded: _("{who} discards the {card}"),
    e.CardTaken: _("{who} takes the {card}"),
    e.PilePutDown: _("{who} puts down pile {pile}"),
    e.PileTurnedUp: _("{who} turns up pile {pile}"),
    e.PilesRearranged: _("{who} rearranges their piles"),
    e.GamePaused: _("{who} pauses the game"),
    e.GameResumed: _("{who} resumes the game"),
    e.PauseExpired: _("The pause runs out"),
    e.TablePaused: _("The organiser pauses the game"),
    e.TableResumed: _("The organiser resumes the game"),
    e.TimeCalled: _("The organiser calls time"),
    e.NamesHidden: _("The organiser switches to nicknames"),
    e.StalemateWarned: _("Nobody is getting closer, and the table is warned of a stalemate"),
    e.StalemateAverted: _("Someone gets closer, so there is no stalemate"),
    e.PilesCalled: _("{who} calls “Piles!”"),
    e.CallConfirmed: _("{who} confirms the call"),
    e.CallChallenged: _("{who} challenges pile {pile}"),
    e.CallUpheld: _("The call stands: {who} wins"),
    e.PlayerConnected: _("{who} connects"),
    e.PlayerDisconnected: _("{who} disconnects"),
    e.PlayerLeft: _("{who} leaves"),
    e.LatencyMeasured: _("{who}'s round trip is now {ms} ms"),
    e.IdleWarned: _("{who} is warned for being idle"),
    e.PlayerReturned: _("{who} is back"),
    e.HostChanged: _("{who} becomes the host"),
    e.OutageNoted: _("The server is back after an outage, which counts against nobody"),
    e.RematchOffered: _("{who} offers a rematch"),
    e.DisputeOpened: _("{who} disputes a call"),
    e.DisputeClaimed: _("A moderator takes the case"),
    e.DisputeReleased: _("The moderator hands the case back"),
    e.GameVoided: _("A moderator rules the game void"),
    e.RulingAppealed: _("{who} appeals against the ruling"),
}
ATTEMPTS = {
    "ready": _("{who} cannot get ready"),
    "unready": _("{who} cannot stop being ready"),
    "pick_up": _("{who} cannot pick up pile {pile}"),
    "discard": _("{who} cannot discard the {card}"),
    "take": _("{who} cannot take the {card}"),
    "put_down": _("{who} cannot put a pile down"),
    "turn_up": _("{who} cannot turn a pile up"),
    "rearrange": _("{who} cannot rearrange their piles"),
    "call": _("{who} cannot call “Piles!”"),
    "challenge": _("{who} cannot challenge pile {pile}"),
    "confirm": _("{who} cannot confirm"),
    "pause": _("{who} cannot pause"),
    "resume": _("{who} cannot resume"),
}
ENDINGS = {
    "time_limit": _("Time is up"),
    "stalemate": _("Stalemate"),
    "abandoned": _("The game is abandoned"),
    "closed": _("The table closes"),
}
RESULTS = {
    "call": _("{winner} won"),
    "time_limit": _("Time ran out, and {winner} won"),
    "time_called": _("The organiser ended the round, and {winner} won"),
    "stalemate": _("It ended in a stalemate, and {winner} won"),
    "abandoned": _("The game was abandoned"),
    "closed": _("The table closed before the deal"),
}
ABSENCES = {
    "left": _("A stand-in plays for {who}, who has left"),
    "away": _("A stand-in plays for {who}, who is disconnected"),
    "idle": _("A stand-in plays for {who}, who is idle"),
}
REJECTIONS = {
    "mixed": _("{who}'s call is rejected: a pile is mixed"),
    "too_late": _("{who}'s call is rejected: it came too late"),
}
NOBODY_WON = {
    "time_limit": _("Time ran out, and nobody won"),
    "time_called": _("The organiser ended the round, and nobody won"),
    "stalemate": _("It ended in a stalemate, and nobody won"),
}
LEVELS = {
    "beginner": _("beginner"),
    "easy": _("easy"),
    "medium": _("medium"),
    "hard": _("hard"),
    "expert": _("expert"),
}
RULINGS = {
    "stands": _("A moderator rules that the result stands"),
    "award": _("A moderator awards the win to {rival}"),
    "void": _("A moderator rules the game void"),
}


def seat_names(state: State, names: Names) -> dict[int, str]:
    """What to call each seat. Without a name, a seat goes by its number."""
    return translated(names_at(state, names))


def caption(event: e.Event, seats: SeatNames, viewer: Viewer = OPEN_CARDS) -> str:
    """One line of plain text, such as "Ada takes the red striped T-shirt"."""

    def name(seat: int | None) -> str:
        return "" if seat is None else seats.get(seat) or nameless(seat)

    who = name(e.seat_of(event))
    if getattr(event, "by", None) == "stand_in":
        who = gettext("{who}'s stand-in").format(who=who)
    pile, card = getattr(event, "pile", None), getattr(event, "card", None)
    return _wording(event, viewer).format(
        who=who,
        rival=name(getattr(event, "rival", getattr(event, "winner", None))),
        card=card_names().get(card or "") or gettext("unknown card"),
        pile=None if pile is None else pile + 1,
        ms=getattr(event, "rtt_ms" if type(event) is e.LatencyMeasured else "margin_ms", None),
        level=gettext(LEVELS[event.level]) if type(event) is e.BotAdded else None,
    )


def summary(state: State, seats: SeatNames) -> str:
    """How a game came out, such as "Ada won"."""
    result, ruling = state.result, state.overruling
    if result is None:
        return gettext("The game has not ended")
    original = None if result.winner is None else seats[result.winner]
    if not (ruling and changed_by_ruling(state)):
        called = state.time_called and result.ending == "time_limit"
        how = "time_called" if called else result.ending
        words = (RESULTS if original else RESULTS | NOBODY_WON)[how]
        return gettext(words).format(winner=original)
    before = gettext("{winner} won").format(winner=original) if original else gettext("nobody won")
    if ruling.winner is None:
        return gettext("Void by a ruling (at the table, {before})").format(before=before)
    words = gettext("{winner} won by a ruling (at the table, {before})")
    return words.format(winner=seats[ruling.winner], before=before)


def _wording(event: e.Event, viewer: Viewer) -> str:
    """A template. Names are never part of it, so a name with braces in it stays text."""
    words = WORDS.get(type(event))
    if words and not isinstance(event, (e.PileTurnedUp, e.PilesCalled)):
        return gettext(words)
    match event:
        case e.PileTurnedUp(is_set=True) if viewer == OPEN_CARDS:
            garment = card_names()[GARMENT_OF[event.cards[0]]]
            words = gettext("{who} finishes the %(garment)s set in pile {pile}")
            return words % {"garment": garment}
        case e.PileTurnedUp() if viewer == OPEN_CARDS:
            return _mixed(odd_cards(event.cards))
        case e.PilesCalled(rival=int()):
            return gettext("{who} calls “Piles!” {ms} ms after {rival}")
        case e.ActionRefused():
            return _refusal(event)
        case e.GameCreated():
            return gettext("The table opens: %(options)s") % {"options": _options(event.options)}
        case e.OptionsChanged():
            return gettext("The options change: %(options)s") % {"options": _options(event.options)}
        case e.HelpChanged():
            return _help(event.help or Help())
        case e.PlayerReady():
            return gettext("{who} is ready") if event.ready else gettext("{who} is no longer ready")
        case e.CallRejected():
            return gettext(REJECTIONS[event.reason])
        case e.StandInStarted():
            return gettext(ABSENCES[event.reason])
        case e.GameEnded():
            ending = {"ending": gettext(ENDINGS[event.ending])}
            if event.winner is None:
                return gettext("%(ending)s: nobody wins") % ending
            return gettext("%(ending)s: {rival} wins") % ending
        case e.DisputeRuled():
            return gettext(RULINGS[event.decision])
    return gettext(WORDS[type(event)])


def _refusal(event: e.ActionRefused) -> str:
    if event.code == "too_late":
        return gettext("{who} calls “Piles!” too late, {ms} ms after {rival}")
    if event.rival is not None:
        return gettext("{who} loses the {card} to {rival} by {ms} ms")
    attempt, sentence = gettext(ATTEMPTS[event.action]), sentence_for(event.code)
    return gettext("%(attempt)s: “%(sentence)s”") % {"attempt": attempt, "sentence": sentence}


def _mixed(odd: tuple[Card, ...]) -> str:
    cards = format_list(
        [card_names()[card] for card in odd], locale=to_locale(get_language() or "en")
    )
    return ngettext(
        "{who} turns up pile {pile}, which is mixed: the %(cards)s is out of place",
        "{who} turns up pile {pile}, which is mixed: the %(cards)s are out of place",
        len(odd),
    ) % {"cards": cards}


def _help(help: Help) -> str:
    sets = help.head_start
    if not sets:
        sees = gettext("{who} may see their own piles")
        return sees if help.sees_piles else gettext("{who} gets no help")
    if help.sees_piles:
        return ngettext(
            "{who} gets a head start of %(count)s set, and may see their own piles",
            "{who} gets a head start of %(count)s sets, and may see their own piles",
            sets,
        ) % {"count": sets}
    return ngettext(
        "{who} gets a head start of %(count)s set",
        "{who} gets a head start of %(count)s sets",
        sets,
    ) % {"count": sets}


def _options(options: Options) -> str:
    players = options.verification == "players"
    checks = gettext("players check calls") if players else gettext("automatic checks")
    if options.few_look_alikes:
        checks = gettext("few look-alikes, %(checks)s") % {"checks": checks}
    if options.variant:
        return gettext("eight cards in the middle, %(checks)s") % {"checks": checks}
    return checks
