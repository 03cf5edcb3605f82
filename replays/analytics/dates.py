"""Dates as people type them. Each names a stretch of time: a year, a month, a day or an instant."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

FORM = "Write it as 2026-03-31, 31 March 2026, 2026-03-31 14:30, yesterday or 7 days ago."
LONGEST = 60
DAY = timedelta(days=1)

_SPELLED = [
    layout.replace("%b", month)
    for layout in ("%d %b %Y", "%b %d %Y", "%Y %b %d")
    for month in ("%b", "%B")
]
_CLOCK = re.compile(
    r"(?:[ t]|, | at )(\d\d?(?:(?::\d\d){1,2}(?:\.\d+)?(?: ?[ap]m)?| ?[ap]m))"
    r" ?(z|utc|gmt|(?:[+-]|(?<= ))\d\d(?::?\d\d)?)?$"
)


class Period(NamedTuple):
    start: datetime
    end: datetime
    """The first instant after it. An instant ends where it starts."""


def period_of(typed: str) -> Period:
    """Raises ValueError with the form to use. A time without a zone is in UTC."""
    text = " ".join(unicodedata.normalize("NFKC", typed[: LONGEST * 2]).lower().split())
    try:
        if len(text) <= LONGEST:
            return _period(text)
    except _Ambiguous:
        raise ValueError(f"In “{text}”, either number could be the month. {FORM}") from None
    except (ValueError, OverflowError):
        pass
    raise ValueError(f"“{typed.strip()[:LONGEST]}” is not a date. {FORM}")


class _Ambiguous(Exception):
    pass


def _period(text: str) -> Period:
    if text == "now":
        return Period(now := timezone.now(), now)
    if span := _ago(text, "minute|hour"):
        return Period(then := timezone.now() - span, then)
    if clock := _CLOCK.search(text):
        instant = _at(_day(text[: clock.start()]), clock[1], clock[2])
        return Period(instant, instant)
    with suppress(ValueError):
        year = _read(text, ["%Y"])
        return Period(year, year.replace(year=year.year + 1))
    with suppress(ValueError):
        month = _read(text, ["%Y %m", "%m %Y", "%b %Y", "%B %Y"])
        return Period(month, (month + 31 * DAY).replace(day=1))
    day = _day(text)
    return Period(day, day + DAY)


def _day(text: str) -> datetime:
    today = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    if text in ("today", "yesterday", "tomorrow"):
        return today + DAY * {"today": 0, "yesterday": -1, "tomorrow": 1}[text]
    if (span := _ago(text, "day|week")) is not None:
        return today - span
    with suppress(ValueError):
        return _read(text, ["%Y %m %d", *_SPELLED, *["%Y%m%d"] * (len(text) == 8)])
    readings = set()
    for layout in ("%d %m %Y", "%m %d %Y"):
        with suppress(ValueError):
            readings.add(_read(text, [layout]))
    if len(readings) > 1:
        raise _Ambiguous
    [day] = readings
    return day


def _ago(text: str, units: str) -> timedelta | None:
    ago = re.fullmatch(rf"(?:(\d+)|an?) ({units})s? ago", text)
    return ago and timedelta(**{f"{ago[2]}s": int(ago[1] or 1)})


def _read(text: str, layouts: list[str]) -> datetime:
    bare = re.sub(
        r"(?<=\d)(st|nd|rd|th)\b|\bof\b|(?<=\bsep)t\b|^(mon|tue|wed|thu|fri|sat|sun)\w*", "", text
    )
    words = " ".join(re.findall(r"[^\s,./-]+", bare))
    for layout in layouts:
        with suppress(ValueError):
            return datetime.strptime(words, layout).replace(tzinfo=UTC)
    raise ValueError(text)


def _at(day: datetime, clock: str, zone: str | None) -> datetime:
    if clock.endswith("m"):
        layout = ":".join(["%I", "%M", "%S"][: clock.count(":") + 1]) + "%p"
        clock = datetime.strptime(clock.replace(" ", ""), layout).strftime("%H:%M:%S")
    if not zone or zone.isalpha():
        zone = "+00"
    elif zone[0].isdigit():
        zone = f"+{zone}"  # A plus sign that was not escaped in a URL arrives as a space.
    hour, _, rest = clock.partition(":")
    return datetime.fromisoformat(f"{day.date()}T{hour:0>2}:{rest}{zone}").astimezone(UTC)
