"""A review in words that a child can act on. Pictures show the cards, so no sentence names one."""

# ruff: noqa: E501 (a sentence stays in one piece, so that it can be searched for)

from collections.abc import Callable, Mapping
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.timing import SECOND

from .advice import Advice
from .figures import Measures
from .moments import KeyMoment


class Text(NamedTuple):
    title: str
    body: str


def advice_text(advice: Advice) -> Text:
    return {
        "check_look_alikes": Text(
            _("Look twice before you turn a pile up"),
            _(
                "Some clothes are nearly the same. Check the stripes, spots and pockets on all four."
            ),
        ),
        "keep_pairs": Text(
            _("Keep the cards that match"),
            _("You gave away cards that you were collecting. Give away one that matches nothing."),
        ),
        "remember_piles": Text(
            _("Remember what each pile needs"),
            _(
                "Say it to yourself: socks, hats, boots. Then look at the middle, and go straight to the right pile."
            ),
        ),
        "turn_sets_up": Text(
            _("Turn a set up straight away"),
            _("When all four cards match, turn the pile up. Then you can forget about it."),
        ),
        "let_go": Text(
            _("Let a stuck pair go"),
            _("If the other two never come, someone else has them. Collect something else."),
        ),
        "speed_up": Text(
            _("Choose a little faster"),
            _("Find your card in the middle before you pick up a pile. Then swap at once."),
        ),
        "take_matches": Text(
            _("Take the card that matches"),
            _("Is a card in the middle like two in your pile? Give away an odd card, and take it."),
        ),
        "keep_it_up": Text(
            _("Keep playing like this"),
            _("You played well. Next time, see if you can make a few more moves a minute."),
        ),
    }[advice]


def moment_text(moment: KeyMoment, names: Mapping[int, str]) -> Text:
    seconds = moment.ms // SECOND
    blanks = {"count": seconds, "name": "" if moment.rival is None else names[moment.rival]}
    match moment.kind:
        case "missed_card":
            body = ngettext(
                "This card would have finished your set. It lay in the middle for %(count)s second.",
                "This card would have finished your set. It lay in the middle for %(count)s seconds.",
                seconds,
            )
            if moment.rival is not None:
                body += " " + _("Then %(name)s took it.")
            return Text(_("Your card was waiting"), body % blanks)
        case "gift":
            body = (
                _("%(name)s had taken one like it before. Your card finished their last set.")
                if moment.decisive
                else _("%(name)s had taken one like it before. Your card finished their set.")
            )
            return Text(_("You gave a set away"), body % blanks)
        case "standoff":
            body = ngettext(
                "You kept these two for %(count)s second, while %(name)s kept the other two.",
                "You kept these two for %(count)s seconds, while %(name)s kept the other two.",
                seconds,
            )
            return Text(_("Half a set each"), body % blanks)
        case "face_down":
            body = ngettext(
                "This set was ready, but it lay face down for %(count)s second.",
                "This set was ready, but it lay face down for %(count)s seconds.",
                seconds,
            )
            return Text(_("A set was left face down"), body % blanks)
        case "look_alike":
            body = _("You turned this pile up, but the marked card is not quite the same.")
            return Text(_("Tricked by a look-alike"), body)
        case "lost_race":
            body = _("You both went for this card. %(name)s was quicker by %(time)s s.")
            time = number_format(max(round(moment.ms / SECOND, 2), 0.01), 2)
            return Text(_("Just too late"), body % (blanks | {"time": time}))


class Measure(NamedTuple):
    label: str
    value: Callable[[Measures], float | None]
    unit: Callable[[float], str]

    def shown(self, measures: Measures | None) -> str:
        value = None if measures is None else self.value(measures)
        return "–" if value is None else self.unit(value)  # noqa: RUF001


def trend_measures() -> list[Measure]:
    """Those that mean the same at a table of any size."""
    return [
        Measure(_("Moves a minute"), lambda each: each.pace, _count),
        Measure(
            _("Swaps that helped, when one could"), lambda each: each.helpful_percent, _percent
        ),
        Measure(_("Time looking at each pile"), lambda each: each.look_ms, _seconds),
    ]


def all_measures() -> list[Measure]:
    return [
        *trend_measures(),
        Measure(_("Races for a card won"), lambda each: each.races_won, _count),
        Measure(_("Races for a card lost"), lambda each: each.races_lost, _count),
        Measure(_("Look-alike mistakes"), lambda each: each.look_alike_mistakes, _count),
    ]


def _count(value: float) -> str:
    return number_format(value, 1 if value % 1 else 0)


def _percent(value: float) -> str:
    return _("%(number)s%%") % {"number": _count(value)}


def _seconds(ms: float) -> str:
    return _("%(number)s s") % {"number": number_format(round(ms / SECOND, 1), 1)}
