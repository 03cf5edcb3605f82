"""The profile's trend: a player's measures over their latest fresh deals."""

from collections.abc import Sequence
from typing import Any, cast

from django import template

from ..advice import Advice
from ..figures import measures
from ..reading import counts_of, recent_games
from ..words import advice_text, trend_measures

register = template.Library()


@register.inclusion_tag("review/trend.html")
def review_trend(player: Any) -> dict[str, object]:
    games = recent_games(player.pseudonym)
    if not games:
        return {}
    counts = [counts_of(game) for game in games]
    half = len(counts) // 2
    earlier, lately = measures(*counts[:half]) if half else None, measures(*counts[half:])
    trends = [
        {
            "label": measure.label,
            "lately": measure.shown(lately),
            "earlier": earlier and measure.shown(earlier),
            "line": _line([measure.value(measures(each)) for each in counts]),
        }
        for measure in trend_measures()
    ]
    advice = advice_text(cast(Advice, games[-1].advice))
    return {"trends": trends, "games": len(games), "latest": games[-1], "advice": advice}


def _line(values: Sequence[float | None]) -> str:
    """The points of a line across a square of 100, whose foot is 0.

    >>> _line([10, None, 20, 5])
    '0,50 50,0 100,75'
    """
    known = [value for value in values if value is not None]
    if len(known) < 2:
        return ""
    top = max(known) or 1
    return " ".join(
        f"{100 * at / (len(known) - 1):.0f},{100 - 100 * value / top:.0f}"
        for at, value in enumerate(known)
    )
