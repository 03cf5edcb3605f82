"""One simulated game, kept in memory. No I/O."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from uuid import uuid4

from ..bots import ticks
from ..log.records import Step, append, origin
from ..rules import commands as c
from ..rules.deal import shuffling
from ..rules.decide import decide
from ..rules.events import Event
from ..rules.options import Help, Level, Options
from ..rules.state import State
from ..rules.timing import SECOND


class Match:
    """A table of bots, made at the time `at` and dealt a second later."""

    def __init__(
        self,
        levels: Sequence[Level],
        options: Options,
        at: int,
        rng: Random,
        helps: Mapping[int, Help] | None = None,
    ) -> None:
        self.rng = rng
        self.head = origin(str(uuid4()))
        self.steps: list[Step] = []
        self.send(c.CreateGame(options, player=None), at)
        for seat, level in enumerate(levels):
            self.send(c.AddBot(player=None, level=level, help=(helps or {}).get(seat) or None), at)
        self.send(c.Tick(), at + SECOND)

    @property
    def state(self) -> State:
        return self.head.state

    def send(self, command: c.Command, at: int) -> None:
        ticket = self._ticket(at)
        self._log(decide(self.state, command, ticket // 1000, shuffling(self.rng)), ticket)

    def tick(self) -> bool:
        """Skips to whatever is due next and does it. False if nothing is."""
        due = ticks.due_at(self.state)
        if due is None:
            return False
        ticket = self._ticket(due)
        self._log(ticks.on_tick(self.state, ticket // 1000, self.rng), ticket)
        return True

    def finish(self) -> "Match":
        while self.tick():
            pass
        return self

    def _ticket(self, at: int) -> int:
        return max(at * 1000, self.head.record.ticket + 1)

    def _log(self, events: Iterable[Event], ticket: int) -> None:
        for event in events:
            self.head = append(self.head, event, ticket)
            self.steps.append(self.head)
