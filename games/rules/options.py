"""What a host chooses for a table."""

from typing import Literal

from msgspec import Struct

Level = Literal["beginner", "easy", "medium", "hard", "expert"]
Verification = Literal["automatic", "players"]

MIN_PLAYERS = 2
MAX_PLAYERS = 8


class Options(Struct, frozen=True, gc=False):
    variant: bool = False
    verification: Verification = "automatic"
    public: bool = False
    idle_rule: bool = True
