"""The views of the `analytics` schema. They pick out what the fold stored, and hold no rules.

A changed view needs no migration: see `upkeep`.
"""

from .games import CALLS, DISPUTES, GAMES, SEATS
from .moves import DEALS, EVENTS, GRABS, MIXUPS
from .parties import PARTY_SCORES
from .reports import REPORTS
from .reviews import MOVES, REVIEWS, TAKES

VIEWS = {
    view.name: view
    for view in (
        GAMES,
        SEATS,
        EVENTS,
        DEALS,
        GRABS,
        CALLS,
        DISPUTES,
        REPORTS,
        MIXUPS,
        MOVES,
        TAKES,
        REVIEWS,
        PARTY_SCORES,
    )
}
