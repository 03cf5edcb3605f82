"""A game's disputes at one moment. Times are epoch milliseconds.

A *dispute* is one seat's complaint about one call. A *case* is what a moderator claims and rules
on, and what can be appealed: all of a game's disputes or, in ruleset 1, a single one.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ..events import Decision

Status = Literal["open", "ruled", "appealed", "final"]


class Dispute(Struct, frozen=True, gc=False):
    id: str
    seq: int
    at: int
    seat: int
    call: int
    digest: str


class Claim(Struct, frozen=True, gc=False):
    moderator: str
    until: int


class Ruling(Struct, frozen=True, gc=False):
    seq: int
    at: int
    moderator: str
    decision: Decision
    winner: int | None
    digest: str


class Appeal(Struct, frozen=True, gc=False):
    at: int
    seat: int
    digest: str


class Case(Struct, frozen=True, gc=False):
    disputes: tuple[Dispute, ...]
    claim: Claim | None = None
    """It stays here after it expires."""
    rulings: tuple[Ruling, ...] = ()
    """A second one is the appeal's, and replaces the first."""
    appeal: Appeal | None = None

    @property
    def status(self) -> Status:
        if self.appeal is None:
            return "ruled" if self.rulings else "open"
        return "final" if len(self.rulings) > 1 else "appealed"

    def holder(self, at: int) -> str | None:
        """The moderator whose claim has not expired at that time."""
        return self.claim.moderator if self.claim and at < self.claim.until else None


class Disputes(Struct, frozen=True, gc=False):
    cases: tuple[Case, ...] = ()
    revision: int = 0
    """The `seq` of the latest dispute, ruling or appeal. A claim does not change it."""
    voidings: tuple[Ruling, ...] = ()
    """Rulings that void the game outside any case."""

    def __iter__(self) -> Iterator[Dispute]:
        return (dispute for case in self.cases for dispute in case.disputes)

    def case_of(self, dispute: str) -> Case | None:
        cases = (case for case in self.cases if any(each.id == dispute for each in case.disputes))
        return next(cases, None)

    @property
    def rulings(self) -> list[Ruling]:
        return [*(ruling for case in self.cases for ruling in case.rulings), *self.voidings]

    @property
    def overruling(self) -> Ruling | None:
        """The award or voiding that is in force. Among several, it is the latest."""
        last = (case.rulings[-1] for case in self.cases if case.rulings)
        changes = (ruling for ruling in last if ruling.decision != "stands")
        return max((*changes, *self.voidings), key=lambda ruling: ruling.seq, default=None)
