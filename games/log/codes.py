"""A game's short join code, which follows from its id."""

import re
import unicodedata
from uuid import UUID

ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
"""No vowels, so that no code spells a word, and nothing that looks like something else."""

LENGTH = 6


def code_of(game: str | UUID) -> str:
    number = UUID(str(game)).int >> 80
    return "".join(ALPHABET[number // len(ALPHABET) ** n % len(ALPHABET)] for n in range(LENGTH))


def tidy(typed: str) -> str:
    """A code as somebody typed it, in capitals and without spaces or dashes."""
    return re.sub(r"[^0-9A-Z]", "", unicodedata.normalize("NFKC", typed).upper())
