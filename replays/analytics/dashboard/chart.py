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
    span: tuple[float, float] | None = None
    """In a histogram, where the bin starts and ends. None for a last bin that has no end."""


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

    @property
    def is_empty(self) -> bool:
        return not any(bar.value for bar in self.bars)

    @property
    def summary(self) -> str:
        highest = max(self.bars, key=lambda bar: bar.value)
        return f"Bar chart: {self.title}. Highest is {highest.label}, with {highest.text}."

    def heights(self) -> list[float]:
        return [max(bar.value, bar.mark or 0) for bar in self.bars]

    @property
    def top(self) -> float:
        """A round number at or above every bar, whose half is whole."""
        highest = max(*self.heights(), 2)
        power = 10 ** floor(log10(highest))
        steps = (1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10)
        return next(top for n in steps if (top := round(n * power)) >= highest and top % 2 == 0)

    def grid(self) -> Iterator[dict[str, Any]]:
        for share in (0, 0.5, 1):
            yield {"y": 100 - 100 * share, "label": short(self.top * share) + self.unit}

    def ticks(self) -> Iterator[dict[str, Any]]:
        room = sum(len(bar.tick) + 1 for bar in self.bars) / LABEL_ROOM
        every = ceil(max(room, len(self.bars) / MOST_LABELS))
        for place in range(0, len(self.bars), every):
            x = 100 * (place + 0.5) / len(self.bars)
            yield {"x": round(x, 2), "label": self.bars[place].tick}

    def shapes(self) -> Iterator[dict[str, Any]]:
        step = 100 / len(self.bars)
        top = (self.whole or max(bar.value for bar in self.bars)) if self.across else self.top
        width = min(step * 0.84, 16)
        for place, bar in enumerate(self.bars):
            mark_y = None if bar.mark is None else round(100 - 100 * bar.mark / top, 2)
            yield _shape(bar, step * (place + 0.5) - width / 2, width, bar.value / top, mark_y)


@dataclass
class Histogram(Chart):
    """Each bar is as wide as its bin, and its area is its count. So bins may be unequal."""

    x_unit: str = ""

    @property
    def bins(self) -> list[tuple[Bar, float, float]]:
        return [(bar, *bar.span) for bar in self.bars if bar.span]

    @property
    def narrowest(self) -> float:
        return min(end - start for _, start, end in self.bins)

    @property
    def scale(self) -> str:
        """What the heights mean, and what could not be drawn."""
        text = f"Height is {self.headings[1].lower()} per {self.narrowest:g} {self.x_unit}."
        last = self.bars[-1]
        return (
            text
            if last.span or not last.value
            else f"{text} Not drawn: {last.text} at {last.label}."
        )

    @property
    def summary(self) -> str:
        heights = self.heights()
        highest = self.bars[heights.index(max(heights))]
        return f"Histogram: {self.title}. Highest is {highest.label}, with {highest.text}."

    def heights(self) -> list[float]:
        return [bar.value * self.narrowest / (end - start) for bar, start, end in self.bins]

    def ticks(self) -> Iterator[dict[str, Any]]:
        _, _, right = self.bins[-1]
        for x in range(0, 101, 25):
            yield {"x": x, "label": f"{right * x / 100:g}"}

    def shapes(self) -> Iterator[dict[str, Any]]:
        _, _, right = self.bins[-1]
        for (bar, start, end), height in zip(self.bins, self.heights(), strict=True):
            yield _shape(bar, 100 * start / right, 100 * (end - start) / right, height / self.top)


def _shape(
    bar: Bar, x: float, width: float, share: float, mark_y: float | None = None
) -> dict[str, Any]:
    edges = {"x": x, "end": x + width, "width": width, "y": 100 - 100 * share, "size": 100 * share}
    return {"bar": bar, "mark_y": mark_y, **{name: round(n, 2) for name, n in edges.items()}}


def short(number: float) -> str:
    for size, suffix in ((1e9, "bn"), (1e6, "m"), (1e3, "k")):
        if number >= size:
            return f"{number / size:g}{suffix}"
    return f"{number:g}"
