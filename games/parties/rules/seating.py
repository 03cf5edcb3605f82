"""Who sits with whom."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, permutations
from math import ceil
from random import Random

from ...rules.options import MAX_PLAYERS, MIN_PLAYERS

REACH = 3
"""How many tables up or down the standings someone may be moved to meet new people."""

Meetings = Mapping[str, Counter[str]]


def table_sizes(people: int, wanted: int) -> list[int]:
    """As equal as they can be, and as near the wanted size. Only a crowd of one sits alone.

    >>> table_sizes(23, 4), table_sizes(5, 2)
    ([4, 4, 4, 4, 4, 3], [3, 2])
    """
    if not people:
        return []
    counts = range(max(people // MIN_PLAYERS, 1), ceil(people / MAX_PLAYERS) - 1, -1)
    count = min(counts, key=lambda count: abs(people / count - wanted))
    return [people // count + (table < people % count) for table in range(count)]


def seat(
    ranks: Mapping[str, int], wanted: int, earlier: Iterable[Sequence[str]], rng: Random
) -> list[tuple[str, ...]]:
    """Seats everyone in `ranks`, the leaders at the first table and equals at random.

    Then people change places wherever that spares a meeting of the `earlier` tables.
    """
    order = sorted(ranks)
    rng.shuffle(order)
    order.sort(key=ranks.__getitem__)
    waiting = iter(order)
    tables = [list(islice(waiting, size)) for size in table_sizes(len(order), wanted)]
    met: Meetings = defaultdict(Counter)
    for table in earlier:
        for one, other in permutations(table, 2):
            met[one][other] += 1
    _mix(tables, met, {player: place for place, player in enumerate(order)})
    return [tuple(table) for table in tables]


def _mix(tables: list[list[str]], met: Meetings, places: Mapping[str, int]) -> None:
    """Neighbouring tables first, so that nobody goes further than they must."""
    for reach in range(1, REACH + 1):
        pairs = [
            pair for step in range(reach) for pair in zip(tables, tables[step + 1 :], strict=False)
        ]
        while sum(_swap(upper, lower, met, places) for upper, lower in pairs):
            pass  # Each swap leaves fewer repeated meetings, so this ends.


def _swap(upper: list[str], lower: list[str], met: Meetings, places: Mapping[str, int]) -> bool:
    """Of the swaps that spare a meeting, makes the one between the closest in the standings."""

    def spared(player: str, own: list[str], other: list[str]) -> int:
        meetings = met[player]
        return sum(meetings[each] for each in own) - sum(meetings[each] for each in other)

    down = [spared(player, upper, lower) for player in upper]
    up = [spared(player, lower, upper) for player in lower]
    swaps = [
        (abs(places[one] - places[other]), i, j)
        for i, one in enumerate(upper)
        for j, other in enumerate(lower)
        if down[i] + up[j] + 2 * met[one][other] > 0  # The two do not meet each other.
    ]
    if swaps:
        _, i, j = min(swaps)
        upper[i], lower[j] = lower[j], upper[i]
    return bool(swaps)
