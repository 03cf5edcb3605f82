"""The timings and switches that the rules consult. Times are in milliseconds.

A game's first event names its ruleset, and the game keeps it for ever, because `piles verify`
decides old games again. So never edit a released ruleset: add one that differs from the last.
"""

from msgspec import Struct
from msgspec.structs import replace

from .timing import DAY, MINUTE, SECOND


class Ruleset(Struct, frozen=True, gc=False, kw_only=True):
    """Every default is that of ruleset 1."""

    number: int = 1

    countdown: int = 3 * SECOND
    verification: int = 10 * SECOND
    away_limit: int = 20 * SECOND
    idle_warning: int = 75 * SECOND
    idle_limit: int = 90 * SECOND
    pause_limit: int = 60 * MINUTE
    time_limit: int = 30 * MINUTE
    abandonment: int = 2 * MINUTE
    lobby_limit: int = 30 * MINUTE
    seating_wait: int = 6 * SECOND
    """How long a table that the server seated waits for its people to connect."""
    gathering: int = 8 * SECOND
    """How long a table of quick play takes in more people, before bots fill it."""
    gathering_limit: int = 10 * SECOND
    """When it deals at the latest, which leaves the last to join some time to connect."""
    photo_finish: int = 2 * SECOND
    """An action this soon after the end is still logged, and takes this close are a race."""
    dispute_window: int = 7 * DAY
    claim_limit: int = 15 * MINUTE

    stalemate: int | None = None
    """The game ends when no seat has passed its own best cards in place for this long."""
    stalemate_notice: int = 0
    """How long before that the table is warned."""
    ranks_by_cards_in_place: bool = False
    """Who wins a game that nobody finishes. Otherwise it is by sets face up."""

    false_calls_allowed: int = 3
    """After this many, a seat's calls are checked at once, so it cannot keep freezing play."""
    false_call_interval: int = 0
    """From then on, a false call this soon after its last is refused, and disturbs nobody."""
    checks_unconfirmed_calls: bool = False
    """Whether the server checks a call unless every other seat confirms it."""
    late_call_piles: int = 0
    """The face-up piles that a call after the end needs, to be recorded as late."""

    refusals_are_activity: bool = True
    host_leaving_unreadies: bool = False
    bars_at_private_tables: bool = False
    one_case: bool = False
    """Whether a ruling settles all of a game's disputes, with one appeal between them."""

    max_events: int = 200_000
    """Far more than people can cause. Without it, a script could make a game too long to load."""
    caps_every_action: bool = False
    """Otherwise the cap waits for the next tick."""


RULESET_1 = Ruleset()
RULESET_2 = replace(
    RULESET_1,
    number=2,
    stalemate=2 * MINUTE,
    stalemate_notice=30 * SECOND,
    ranks_by_cards_in_place=True,
    false_call_interval=30 * SECOND,
    checks_unconfirmed_calls=True,
    late_call_piles=5,
    refusals_are_activity=False,
    host_leaving_unreadies=True,
    bars_at_private_tables=True,
    one_case=True,
    caps_every_action=True,
)

RULESETS = {ruleset.number: ruleset for ruleset in (RULESET_1, RULESET_2)}
CURRENT = RULESETS[max(RULESETS)]
"""For new games."""
