"""The short join code of a game or a party, which follows from its id."""

import re
import unicodedata
from collections.abc import Callable
from uuid import UUID

ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
"""No vowels, so that no code spells a word, and nothing that looks like something else."""

LENGTH = 6
PARTY_LENGTH = 7
"""So that no party's code is ever a table's."""

PARTY_FINDERS: list[Callable[[str], UUID | None]] = []
"""The parties' app adds the function that gives the id for a code."""


def code_of(id: str | UUID, length: int = LENGTH) -> str:
    number = UUID(str(id)).int >> 80
    return "".join(ALPHABET[number // len(ALPHABET) ** n % len(ALPHABET)] for n in range(length))


def party_with_code(typed: str) -> UUID | None:
    code = tidy(typed)
    found = (find(code) for find in PARTY_FINDERS if len(code) == PARTY_LENGTH)
    return next(filter(None, found), None)


def tidy(typed: str) -> str:
    """A code as somebody typed it, in capitals and without spaces or dashes."""
    return re.sub(r"[^0-9A-Z]", "", unicodedata.normalize("NFKC", typed).upper())
