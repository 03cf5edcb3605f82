"""What the operator gives a command: its variables and arguments."""

import os

from piles_backend.server.errors import SetupError


def require_utf8(text: str, what: str) -> str:
    """Python keeps other bytes as lone surrogates, which no URL, query or message can hold."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise SetupError(f"{what} is not UTF-8 text.") from None
    return text


def variable(name: str) -> str:
    """An environment variable without stray spaces or line ends. Unset and blank are the same."""
    return require_utf8(os.environ.get(name, "").strip(), name)


def is_on(name: str) -> bool:
    """A switch that is on until it is turned off."""
    value = variable(name).lower() or "on"
    if value not in ("on", "off"):
        raise SetupError(f"{name} must be on or off.")
    return value == "on"
