"""A bar chart's geometry, in percentages, so that the SVG fits any width with its text unscaled."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Any, NamedTuple

MOST_LABELS = 11
LABEL_ROOM = 40
"""How many characters of labels fit under a chart on a phone."""


class Bar(NamedTuple):
    label: str
    value: float
    """What the bar's length shows."""
    text: str
    """The value in words."""
    tick: str = ""
    """The label, short enough for the axis."""
    mark: float | None = None
    """A value to compare with."""
    garments: tuple[str, ...] = ()


@dataclass
class Chart:
    id: str
    title: str
    note: str
    bars: list[Bar]
    headings: tuple[str, str]
    across: bool = False
    """Whether the bars lie one under another, each with its own label."""
    whole: int = 0
    """What fills a row, where the bars are shares of it. Otherwise the longest does."""
    unit: str = ""
    ticks_at_start: bool = False
    """A histogram's ticks name where each bar starts."""

    @property
    def is_empty(self) -> bool:
        return not any(bar.value for bar in self.bars)

    @property
    def summary(self) -> str:
        highest = max(self.bars, key=lambda bar: bar.value)
        return f"Bar chart: {self.title}. Highest is {highest.label}, with {highest.text}."

    @property
    def top(self) -> float:
        """A round number at or above every bar, whose half is whole."""
        highest = max(max(bar.value, bar.mark or 0, 2) for bar in self.bars)
        power = 10 ** floor(log10(highest))
        steps = (1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10)
        return next(top for n in steps if (top := round(n * power)) >= highest and top % 2 == 0)

    def grid(self) -> Iterator[dict[str, Any]]:
        for share in (0, 0.5, 1):
            yield {"y": 100 - 100 * share, "label": short(self.top * share) + self.unit}

    def shapes(self) -> Iterator[dict[str, Any]]:
        step = 100 / len(self.bars)
        top = (self.whole or max(bar.value for bar in self.bars)) if self.across else self.top
        room = sum(len(bar.tick) + 1 for bar in self.bars) / LABEL_ROOM
        every = ceil(max(room, len(self.bars) / MOST_LABELS))
        for place, bar in enumerate(self.bars):
            size = 100 * bar.value / top
            tick_x = step * (place + (0 if self.ticks_at_start else 0.5))
            width = min(step * 0.84, 16)
            x = step * (place + 0.5) - width / 2
            yield {
                "bar": bar,
                "x": round(x, 2),
                "end": round(x + width, 2),
                "width": round(width, 2),
                "y": round(100 - size, 2),
                "size": round(size, 2),
                "tick": bar.tick if place % every == 0 else "",
                "tick_x": round(tick_x, 2),
                "mark_y": None if bar.mark is None else round(100 - 100 * bar.mark / top, 2),
            }


def short(number: float) -> str:
    for size, suffix in ((1e9, "bn"), (1e6, "m"), (1e3, "k")):
        if number >= size:
            return f"{number / size:g}{suffix}"
    return f"{number:g}"
