import os

from piles_backend.errors import SetupError


def variable(name: str) -> str:
    """An environment variable without stray spaces or line ends. Unset and blank are the same."""
    return os.environ.get(name, "").strip()


def is_on(name: str) -> bool:
    """A switch that is on until it is turned off."""
    value = variable(name).lower() or "on"
    if value not in ("on", "off"):
        raise SetupError(f"{name} must be on or off.")
    return value == "on"
