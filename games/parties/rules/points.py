"""What a game is worth, and the order of the standings."""

from collections.abc import Mapping
from typing import NamedTuple

from ...rules.places import places
from ...rules.state import State as Game

FIRST_PLACE = 100


class Total(NamedTuple):
    """It sorts as the standings do: the tie-breaks follow the points."""

    points: int = 0
    wins: int = 0
    cards_in_place: int = 0


def points_by_place(placed: Mapping[int, int]) -> dict[int, int]:
    """Each seat's percentage of rivals beaten, a draw counting half. So every table averages 50.

    >>> list(points_by_place({0: 1, 1: 2, 2: 2, 3: 4}).values())
    [100, 50, 50, 0]
    """

    def beaten(own: int) -> float:
        return sum((own < other) + (own == other) / 2 for other in placed.values()) - 1 / 2

    return {
        seat: round(FIRST_PLACE * beaten(place) / (len(placed) - 1))
        for seat, place in placed.items()
    }


def scores(game: Game) -> dict[int, Total]:
    """By seat, after any ruling. A void game has none, and a stand-in earns nobody anything."""
    awarded = game.overruling and game.overruling.winner
    placed = places(game)
    absent = {
        seat.number
        for seat in game.people()
        if (seat.left or seat.stand_in) and seat.number != awarded
    }
    last = len(placed) + 1
    points = points_by_place({seat: last if seat in absent else placed[seat] for seat in placed})
    return {
        seat: Total(points[seat], int(seat == game.winner), game.seat(seat).cards_in_place)
        for seat in placed
        if seat not in absent
    }


def ranks(totals: Mapping[str, Total]) -> dict[str, int]:
    """From 1, best first. Equals share a rank, and keep the order in which they were given."""
    first_with: dict[Total, int] = {}
    best_first = sorted(totals, key=totals.__getitem__, reverse=True)
    return {
        player: first_with.setdefault(totals[player], rank)
        for rank, player in enumerate(best_first, 1)
    }
