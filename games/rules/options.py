"""What a host chooses for a table."""

from typing import Literal

from msgspec import Struct

Level = Literal["beginner", "easy", "medium", "hard", "expert"]
Verification = Literal["automatic", "players"]

MIN_PLAYERS = 2
MAX_PLAYERS = 8


class Origin(Struct, frozen=True, gc=False, omit_defaults=True):
    """Why the server seated a table. Such a table has no host, and nobody says they are ready."""

    kind: Literal["quick_play", "party", "retry", "position", "dare", "daily"]
    source: str | None = None
    """The party, game, dare or date that it comes from. Strangers are not told it."""
    time_limit: int | None = None
    """In milliseconds, in place of the ruleset's."""
    seats: int | None = None
    """If set, the table gathers people until it has this many, and bots take what stays free."""
    seed: int | None = None
    """If set, the bots' pace and choices follow from it: they answer the same play alike."""
    daily: str | None = None
    """The date of the daily deal whose cards it uses, at first or at second hand."""


class Options(Struct, frozen=True, gc=False):
    variant: bool = False
    verification: Verification = "automatic"
    public: bool = False
    idle_rule: bool = True
