"""Who sits with whom. No I/O."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

SEATS = 4
CLOSE_RATINGS = 200
"""On a busy server, someone further than this from a table's rating waits for a better match."""


class Entrant(NamedTuple):
    player: str
    rating: int
    script: bool


class Gathering(NamedTuple):
    game: str | None
    """None for a table that has yet to be made."""
    seated: list[Entrant]
    joining: list[Entrant]

    @property
    def everyone(self) -> list[Entrant]:
        return self.seated + self.joining

    def has_room_for(self, entrant: Entrant) -> bool:
        return len(self.everyone) < SEATS and self.everyone[0].script == entrant.script

    def gap_to(self, entrant: Entrant) -> float:
        return abs(entrant.rating - fmean(each.rating for each in self.everyone))


def match(
    gathering: dict[str, list[Entrant]], entrants: Sequence[Entrant], *, busy: bool
) -> list[Gathering]:
    """Seats every entrant, scripts apart from people, and returns the tables that gain someone.

    Those who are waiting already get the closest entrants. The rest sit in order of rating.
    """
    limit = CLOSE_RATINGS if busy else float("inf")
    tables = [Gathering(game, seated, []) for game, seated in gathering.items()]
    standing = set(entrants)
    pairs = [(table, entrant) for table in tables for entrant in entrants]
    for table, entrant in sorted(pairs, key=lambda pair: pair[0].gap_to(pair[1])):
        if entrant in standing and table.has_room_for(entrant) and table.gap_to(entrant) <= limit:
            table.joining.append(entrant)
            standing.remove(entrant)

    new: list[Gathering] = []
    for entrant in sorted(standing, key=lambda each: (each.script, each.rating, each.player)):
        if not (new and new[-1].has_room_for(entrant) and new[-1].gap_to(entrant) <= limit):
            new.append(Gathering(None, [], []))
        new[-1].joining.append(entrant)
    return [table for table in tables if table.joining] + new
