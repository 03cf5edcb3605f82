"""The bots' ratings. They never move, so they anchor everybody else's."""

from ..rules.options import Level

RATINGS: dict[Level, int] = {
    "beginner": 400,
    "easy": 850,
    "medium": 1200,
    "hard": 1550,
    "expert": 2000,
}
"""As measured by `benchmarks.bot_ratings`. Measure again after changing how a bot plays."""


def level_for(rating: float) -> Level:
    """The level that gives a player of this rating the closest game."""
    return min(RATINGS, key=lambda level: abs(RATINGS[level] - rating))
