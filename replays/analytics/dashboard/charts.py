"""What the dashboard shows, and its words."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise
from typing import Any

from games.accounts.templatetags.accounts import stopwatch
from games.card_names import card_names
from games.rules.rulesets import CURRENT

from ..move_counts import MARGIN_BINS, REACTION_BINS
from .chart import Bar, Chart, Histogram
from .figures import LENGTH_BINS, Figures

MOST_DAYS = 92
OUTCOMES = {
    "stands": "Result stands",
    "award": "Win awarded",
    "void": "Game void",
    "open": "Waiting for a ruling",
    "appealed": "Waiting for an appeal",
}


def dashboard(figures: Figures) -> dict[str, Any]:
    totals = figures.totals()
    if not totals.games:
        return {"charts": []}
    calls = figures.calls()
    return {
        "stats": {
            "Games": f"{totals.games:,}",
            "Of them simulated": f"{totals.simulated:,}",
            "Events": f"{totals.events:,}",
            "Median length": "None"
            if totals.median_ms is None
            else stopwatch(round(totals.median_ms)),
            "Calls that were false": _share(calls.wrong, calls.calls),
            "Changed by a ruling": f"{totals.overruled:,}",
        },
        "charts": [
            _games_a_day(figures.games_by_day()),
            _lengths(figures.lengths()),
            _seats(figures.seats()),
            _reactions(figures.reactions()),
            _margins(figures.margins()),
            _false_calls(calls),
            _look_alikes(figures.look_alikes()),
            _disputes(figures.disputes()),
        ],
    }


def _share(part: float, whole: float) -> str:
    return f"{part / whole:.1%}" if whole else "None"


def _count(label: str, count: int, whole: int, **more: Any) -> Bar:
    return Bar(label, count, f"{count:,} ({count / (whole or 1):.0%})", **more)


def _games_a_day(counts: dict[date, int]) -> Chart:
    """A long period is drawn as the daily mean of several days a bar."""
    first, days = min(counts), (max(counts) - min(counts)).days + 1
    each = -(-days // MOST_DAYS)
    sums: Counter[int] = Counter()
    for day, count in counts.items():
        sums[(day - first).days // each] += count
    bars = []
    for place, start in enumerate(range(0, days, each)):
        day, mean = first + timedelta(start), sums[place] / min(each, days - start)
        tick = f"{day:%b %Y}" if days > 365 else f"{day.day} {day:%b}"
        text = f"{mean:,.1f}".removesuffix(".0")
        bars.append(Bar(f"{day.day} {day:%b %Y}", mean, text, tick))
    note = "By the day they ended, in UTC." + (each > 1) * f" Each bar is the mean of {each} days."
    return Chart("games", "Games a day", note, bars, ("Day" if each == 1 else "From", "Games"))


def _bins(edges: Sequence[int], counts: list[int], per: int, unit: str) -> list[Bar]:
    """`edges` are in milliseconds, `per` to the unit. A count after the last edge has no end."""
    numbers = [edge / per for edge in edges]
    bins = [(f"{low:g} to {high:g} {unit}", (low, high)) for low, high in pairwise(numbers)]
    last = (f"{numbers[-1]:g} {unit} or more", None)
    return [
        _count(label, count, sum(counts), span=span)
        for (label, span), count in zip([*bins, last], counts, strict=False)
    ]


def _lengths(counts: list[int]) -> Chart:
    bars = _bins(LENGTH_BINS, counts, 60_000, "min")
    note = "Games that ended with a call, by minutes of play."
    return Histogram("length", "Game length", note, bars, ("Length", "Games"), x_unit="min")


def _reactions(counts: list[int]) -> Chart:
    bars = _bins(REACTION_BINS, counts, 1000, "s")
    note = "Takes by the seconds from seeing a card to pressing it, without lag."
    return Histogram("reactions", "Reaction times", note, bars, ("Time", "Takes"), x_unit="s")


def _margins(counts: list[int]) -> Chart:
    bars = _bins((*MARGIN_BINS, CURRENT.photo_finish), counts, 1, "ms")
    note = "Races for a card, by the loser's milliseconds behind."
    return Histogram("margins", "Grab margins", note, bars, ("Margin", "Races"), x_unit="ms")


def _seats(seats: list[Any]) -> Chart:
    bars = [
        Bar(
            f"seat {seat.number}",
            100 * seat.wins / seat.games,
            f"{_share(seat.wins, seat.games)} of {seat.games:,} "
            f"(even: {_share(seat.even, seat.games)})",
            tick=str(seat.number),
            mark=100 * seat.even / seat.games,
        )
        for seat in seats
    ]
    note = "In games with a winner. Seat 0 opens the table. A line marks an even chance."
    return Chart("seats", "Win rate by seat", note, bars, ("Seat", "Games won"), unit="%")


def _false_calls(calls: Any) -> Chart:
    fates = {
        "Caught by the server": calls.by_server,
        "Caught by a player": calls.by_players,
        "Missed, and won the game": calls.stood,
        "Came too late": calls.late,
    }
    bars = [_count(label, count, calls.wrong) for label, count in fates.items()]
    note = f"{calls.wrong:,} of {calls.calls:,} calls had a mixed pile."
    return Chart(
        "calls", "False calls", note, bars, ("Fate", "Calls"), across=True, whole=calls.wrong
    )


def _look_alikes(pairs: list[Any]) -> Chart:
    names = card_names()
    bars = [
        Bar(f"{names[one]} and {names[other]}", piles, f"{piles:,}", garments=(one, other))
        for one, other, piles in pairs
    ]
    note = "Piles turned up with one of the pair in place of the other."
    title = "Look-alikes that fool most"
    return Chart("look-alikes", title, note, bars, ("Pair", "Piles"), across=True)


def _disputes(counts: dict[str, int]) -> Chart:
    whole = sum(counts.values())
    bars = [_count(label, counts.get(outcome, 0), whole) for outcome, label in OUTCOMES.items()]
    note = "By the latest ruling."
    return Chart(
        "disputes",
        "Dispute outcomes",
        note,
        bars,
        ("Outcome", "Disputes"),
        across=True,
        whole=whole,
    )
