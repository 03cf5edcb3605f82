"""What a projection is given."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db import connection

from ...rules.events import Event
from ...rules.state import State
from .. import history
from ..records import DECODERS, DamagedLog, Step, time_of


class LoggedEvent(NamedTuple):
    seq: int
    at: datetime
    event: Event


@dataclass
class GameResult:
    """A game as it stood when it ended, or when a ruling changed its result.

    It shows nothing after `seq`, so a rebuild sees what the first run saw. The log is read only on
    demand, because a projection shares its process with requests.
    """

    position: int
    """Its place in the order of all results."""
    game: str
    seq: int

    @cached_property
    def state(self) -> State:
        """The projections that are given this result together share one fold."""
        return next(step.state for step in self.steps() if step.record.seq == self.seq)

    def steps(self) -> Iterator[Step]:
        for step in history.steps(self.game):
            yield step
            if step.record.seq == self.seq:
                return
        raise DamagedLog(self.game, self.seq, "it is missing")

    def events(self, *kinds: type[Event]) -> list[LoggedEvent]:
        """Only those kinds, in order. It folds nothing, so it is much quicker than `steps`."""
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT seq, ticket, kind, data FROM games_event "
                "WHERE game_id = %s AND seq <= %s AND kind = ANY(%s) ORDER BY seq",
                [self.game, self.seq, [event.kind for event in kinds]],
            )
            return [
                LoggedEvent(seq, time_of(ticket), DECODERS[kind](data))
                for seq, ticket, kind, data in cursor.fetchall()
            ]
