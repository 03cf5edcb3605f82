"""The name that others see, and the username that signs in."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_NAME = 30
MAX_USERNAME = 64

_JOINERS = "\u200c\u200d"
"""Emoji and several scripts are spelt with these."""

_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
"""Unicode counts these as letters or symbols, but they draw nothing."""

_PASTED = str.maketrans("", "", "\u00ad\u200b\ufeff")
"""Soft hyphens, zero-width spaces and byte-order marks come along unseen with copied text."""

_BLACK_FLAG = "\U0001f3f4"


def clean_name(typed: str) -> str:
    """The name in its stored form, or a ValidationError that says what is wrong with it.

    >>> clean_name("  Zoe\\u0308   B ")
    'Zoë B'
    """
    name = " ".join(typed.translate(_PASTED).split())
    # Normalising is quadratic in a run of accents, and shortens no text to under a quarter.
    if len(name) <= 4 * MAX_NAME:
        name = unicodedata.normalize("NFC", name)
    if not name:
        raise ValidationError(_("Type a name first."), "blank")
    if len(name) > MAX_NAME:
        raise ValidationError(
            _("A name can have %(most)s characters at most.") % {"most": MAX_NAME}, "max_length"
        )
    for character in name:
        if _is_hidden(character) and not (_is_tag(character) and _BLACK_FLAG in name):
            raise ValidationError(
                _("A name can't contain hidden or control characters (%(code)s).")
                % {"code": f"U+{ord(character):04X}"},
                "hidden",
            )
    if not any(map(_is_visible, name)):
        raise ValidationError(_("A name needs something that people can see."), "invisible")
    return name


def clean_username(typed: str) -> str:
    """A new account's username in its stored form, or a ValidationError."""
    username = fold_username(typed)
    if not 1 <= len(username) <= MAX_USERNAME:
        raise ValidationError(
            _("A username has 1 to %(most)s characters.") % {"most": MAX_USERNAME}, "length"
        )
    letters = "".join(each for each in username if unicodedata.category(each)[0] != "M")
    if not re.fullmatch(r"[\w.@+-]+", letters) or not all(map(_is_visible, letters)):
        raise ValidationError(
            _("A username can have letters, numbers and . _ - + @, but no spaces."), "invalid"
        )
    return username


def fold_username(typed: str) -> str:
    """The one form in which a username is stored and looked up.

    >>> fold_username(" Ada ")
    'ada'
    """
    # Cut far above any real length, for the same reason as in `clean_name`.
    plain = unicodedata.normalize("NFKC", typed.strip()[: 8 * MAX_USERNAME])
    return unicodedata.normalize("NFKC", plain.casefold())


def _is_hidden(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs") and character not in _JOINERS


def _is_tag(character: str) -> bool:
    """After a black flag, tags spell the flags of England, Scotland and Wales."""
    return "\U000e0020" <= character <= "\U000e007f"


def _is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    is_new_emoji = category == "Cn" and "\U0001f000" <= character <= "\U0001faff"
    return is_new_emoji or (category[0] in "LNPS" and character not in _BLANK_LETTERS)
