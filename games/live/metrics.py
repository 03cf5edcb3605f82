"""What a worker counts. Its heartbeat stores the counts, so that any worker can report on all."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec import Struct, field

from ..rules.commands import Command, Play

LATENCY_BOUNDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0)
ROUND_BOUNDS = (1, 2, 5, 10, 25, 50, 100, 250, 500, 1000)


class Histogram(Struct):
    """One count for each bound and one for what is above them all."""

    counts: list[int] = field(default_factory=lambda: [0] * 11)
    total: float = 0.0


class Metrics(Struct):
    tables: int = 0
    sockets: int = 0
    recoveries: int = 0
    set_aside: int = 0
    held: int = 0
    latency: Histogram = field(default_factory=Histogram)
    round_size: Histogram = field(default_factory=Histogram)
    crowds: dict[str, int] = {}
    """Open sockets, for each address that has many. An address is known by a keyed digest."""

    def set_gauges(self, tables: int, sockets: int, crowds: dict[str, int]) -> None:
        self.tables, self.sockets, self.crowds = tables, sockets, crowds

    def count_hold(self, hold_ms: int) -> None:
        self.held += bool(hold_ms)

    def count_recovery(self) -> None:
        self.recoveries += 1

    def count_set_aside(self) -> None:
        self.set_aside += 1

    def count_round(self, games: Sequence[Sequence[tuple[Command, float]]], ended: float) -> None:
        size, counts, total = 0, self.latency.counts, 0.0
        for entries in games:
            size += len(entries)
            for command, since in entries:
                if type(command) is Play:
                    total += ended - since
                    counts[bisect_left(LATENCY_BOUNDS, ended - since)] += 1
        self.latency.total += total
        self.round_size.counts[bisect_left(ROUND_BOUNDS, size)] += 1
        self.round_size.total += size
