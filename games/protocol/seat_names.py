"""What the seats of one table are called, so that no two can be taken for each other."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from unicodedata import category

from disarm import skeleton_key
from django.utils.translation import gettext

from ..rules.options import MAX_PLAYERS

Names = Mapping[str, str]
"""By pseudonym. A seat whose name is not given goes by its number."""

BOT, NAMELESS = "Bot {number}", "Player {number}"
NAMELESS_ABROAD = "Jugador {number}", "Spieler {number}", "Joueur {number}"
"""As pages translate it. One table's viewers differ in language, so nobody may pass as any."""
NAMESAKE = "{name} ({number})"
IMPOSTOR = "Player {number} (“{name}”)"

_SAME_SHAPE = str.maketrans("1i0", "llo")


def seat_names(players: Mapping[int, str | None], names: Names) -> Mapping[int, str]:
    """By seat number, given each seat's pseudonym, or None for a bot.

    >>> seat_names({0: "a", 1: "b", 2: None, 3: "c"}, {"a": "Ada", "b": "ada", "c": "Bot 3"})
    {0: 'Ada (1)', 1: 'ada (2)', 2: 'Bot 3', 3: 'Player 4 (“Bot 3”)'}
    """
    return _told_apart(tuple((seat, who and names.get(who, "")) for seat, who in players.items()))


def translated(called: Mapping[int, str]) -> dict[int, str]:
    """What `seat_names` gave, in the active language. A socket's names stay as they are."""
    return {
        seat: re.sub(rf"^{NAMELESS.format(number=seat + 1)}(?=$| \(“)", nameless(seat), name)
        for seat, name in called.items()
    }


def nameless(seat: int) -> str:
    """In the active language."""
    return gettext("Player %(number)s") % {"number": seat + 1}


@lru_cache(maxsize=4096)  # Every view of a table asks again.
def _told_apart(seats: tuple[tuple[int, str | None], ...]) -> Mapping[int, str]:
    numbered: set[int] = set()
    while True:  # A numbered name can in turn look like one that somebody typed.
        shown = {seat: _shown(seat + 1, name, seat in numbered) for seat, name in seats}
        uses = Counter(map(look, shown.values()))
        alike = {seat for seat, name in shown.items() if uses[look(name)] > 1}
        if alike <= numbered:
            return shown
        numbered |= alike


def _shown(number: int, name: str | None, numbered: bool) -> str:
    if name is None:
        return BOT.format(number=number)
    if name in ("", own := NAMELESS.format(number=number)):
        return own
    shown = NAMESAKE.format(name=name, number=number) if numbered else name
    return IMPOSTOR.format(name=name, number=number) if look(shown) in _RESERVED else shown


def look(name: str) -> str:
    """The same for names that differ only in case, spacing, punctuation or look-alike letters."""
    skeleton = skeleton_key(name).translate(_SAME_SHAPE).replace("rn", "m")
    return "".join(each for each in skeleton if category(each)[0] not in "CPZ")


_RESERVED = {
    look(form.format(number=seat + 1))
    for form in (BOT, NAMELESS, *NAMELESS_ABROAD)
    for seat in range(MAX_PLAYERS)
}
