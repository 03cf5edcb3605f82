"""Comparing names that were typed in different ways."""

import re
import unicodedata

from ..protocol.seat_names import look

_FOR_LETTERS = str.maketrans("34578@$!€", "eastbasle")
_SHORTEST_WORD = 4


def plain(name: str) -> str:
    """Without letter case, accents and spaces.

    >>> plain(" ZOË  b")
    'zoeb'
    """
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(each for each in letters if not (unicodedata.combining(each) or each.isspace()))


def spelling(name: str) -> str:
    """The same for names that read alike, also by look-alike letters, digits and punctuation.

    >>> spelling("B.4.d") == spelling("bád")
    True
    """
    return look(plain(name).translate(_FOR_LETTERS)) or plain(name)


def is_respelling(name: str, old: str) -> bool:
    """Whether a name is the old one again, with letters doubled or something put around it.

    >>> is_respelling("xX Stiiinky Xx", "stinky"), is_respelling("Adam", "Ada")
    (True, False)
    """
    new, old = (re.sub(r"(.)\1+", r"\1", spelling(each)) for each in (name, old))
    return new == old or (len(old) >= _SHORTEST_WORD and old in new)
