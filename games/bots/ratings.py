"""The bots' ratings. They never move, so they anchor everybody else's."""

from ..rules.options import Level

RATINGS: dict[Level, int] = {
    "beginner": 690,
    "easy": 950,
    "medium": 1200,
    "hard": 1410,
    "expert": 1730,
}
"""As measured by `benchmarks.bot_ratings`. Measure again after changing how a bot plays."""


def level_for(rating: float) -> Level:
    """The level that gives a player of this rating the closest game."""
    return min(RATINGS, key=lambda level: abs(RATINGS[level] - rating))
