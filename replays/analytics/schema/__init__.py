"""The views of the `analytics` schema. They pick out what the fold stored, and hold no rules.

After changing one, add a migration that runs `creation()` again. New columns go last.
"""

from .games import CALLS, DISPUTES, GAMES, SEATS
from .moves import DEALS, EVENTS, GRABS, MIXUPS

VIEWS = {view.name: view for view in (GAMES, SEATS, EVENTS, DEALS, GRABS, CALLS, DISPUTES, MIXUPS)}


def creation() -> list[str]:
    return [statement for view in VIEWS.values() for statement in view.creation()]
