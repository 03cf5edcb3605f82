"""What is counted of a seat's own play, and the measures that follow from the counts."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple

from games.rules.timing import MINUTE


class Counts(Struct):
    """None of them includes a stand-in's moves, or time in which the player was away."""

    played_ms: int = 0
    moves: int = 0
    """Pick-ups, discards, takes, put-downs and turn-ups."""
    swaps: int = 0
    helpful_swaps: int = 0
    """Those that left more cards in place than there were before the discard."""
    spare_swaps: int = 0
    """Of the others, those begun with no card in the centre for a pair or three in the hand."""
    looks: int = 0
    looking_ms: int = 0
    """From picking up a pile to the next move."""
    races_won: int = 0
    races_lost: int = 0
    look_alike_mistakes: int = 0
    """Piles turned up with a look-alike of their commonest garment in them."""
    chances: int = 0
    """Pick-ups made while a card in the centre matched two or three in a pile already seen."""
    wrong_piles: int = 0
    """Those of them that went back to a pile which nothing in the centre matched."""
    pairs_broken: int = 0
    """Discards from a pile's largest group, other than those that another of its pairs needed."""


class Measures(Struct, frozen=True):
    """What a player is shown. One is None where there was nothing to measure."""

    pace: int | None
    """Moves a minute."""
    helpful_percent: int | None
    """Without spare swaps, of which a quick player makes many while waiting for a card."""
    look_ms: int | None
    """The mean time from picking up a pile to the next move."""
    races_won: float
    races_lost: float
    look_alike_mistakes: float


def measures(*games: Counts) -> Measures:
    """Of one game, or the usual over several."""
    total = _total(games)
    return Measures(
        _ratio(total.moves * MINUTE, total.played_ms),
        _ratio(total.helpful_swaps * 100, total.swaps - total.spare_swaps),
        _ratio(total.looking_ms, total.looks),
        round(total.races_won / len(games), 1),
        round(total.races_lost / len(games), 1),
        round(total.look_alike_mistakes / len(games), 1),
    )


def _total(games: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*map(astuple, games), strict=True)))


def _ratio(part: int, whole: int) -> int | None:
    return round(part / whole) if whole else None
