"""What a worker counts. Its pulse stores the counts, so that any worker can report on all."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec import Struct, field

from ..rules.commands import Command, Play

LATENCY_BOUNDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0)
ROUND_BOUNDS = (1, 2, 5, 10, 25, 50, 100, 250, 500, 1000)


class Spread(Struct):
    """A histogram, with one count for each bound and one for what is above them all."""

    counts: list[int] = field(default_factory=lambda: [0] * 11)
    total: float = 0.0


class Tally(Struct):
    tables: int = 0
    sockets: int = 0
    recoveries: int = 0
    set_aside: int = 0
    held: int = 0
    latency: Spread = field(default_factory=Spread)
    round_size: Spread = field(default_factory=Spread)
    crowds: dict[str, int] = {}
    """Open sockets, for each address that has many. An address is known by a keyed digest."""

    def count_round(self, lines: Sequence[Sequence[tuple[Command, float]]], ended: float) -> None:
        size, counts, total = 0, self.latency.counts, 0.0
        for line in lines:
            size += len(line)
            for command, since in line:
                if type(command) is Play:
                    total += ended - since
                    counts[bisect_left(LATENCY_BOUNDS, ended - since)] += 1
        self.latency.total += total
        self.round_size.counts[bisect_left(ROUND_BOUNDS, size)] += 1
        self.round_size.total += size
