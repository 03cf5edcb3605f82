"""What a host chooses for a table."""

from typing import Literal

from msgspec import Struct

Level = Literal["beginner", "easy", "medium", "hard", "expert"]
Verification = Literal["automatic", "players"]

HeadStart = Literal[0, 1, 2, 3]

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
    """The date of the daily deal whose cards it uses, directly or through another game."""


class Options(Struct, frozen=True, gc=False):
    variant: bool = False
    verification: Verification = "automatic"
    public: bool = False
    idle_rule: bool = True
    few_look_alikes: bool = False


class Help(Struct, frozen=True, gc=False):
    """What evens up a game for one seat. A seat that gets none has None, which is not stored."""

    head_start: HeadStart = 0
    """How many of its piles are dealt as sets, face up."""
    sees_piles: bool = False
    """Whether it is shown its own face-down piles."""

    def __bool__(self) -> bool:
        return bool(self.head_start or self.sees_piles)
