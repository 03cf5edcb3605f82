"""Dates as people type them. Each names a period: a year, a month, a week, a day or an instant.

dateparser reads them. It also guesses at unclear ones, which this module refuses.
"""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, time
from functools import partial
from typing import Any, NamedTuple

from dateutil.relativedelta import MO, relativedelta
from django.utils import timezone

FORM = "Write it as 2026-03-31, 31 March 2026, 2026-03-31 14:30, yesterday or 7 days ago."
LONGEST = 60

UNITS = {  # For each: the way back to its first day, and its length.
    "day": (relativedelta(), relativedelta(days=1)),
    "week": (relativedelta(weekday=MO(-1)), relativedelta(weeks=1)),
    "month": (relativedelta(day=1), relativedelta(months=1)),
    "year": (relativedelta(month=1, day=1), relativedelta(years=1)),
}

_OFFSET = re.compile(r"(\d:\d\d(?:\.\d+)?) ?([ +-])(\d\d):?(\d\d)?$")


class Period(NamedTuple):
    start: datetime
    end: datetime
    """The first instant after it. An instant ends where it starts."""


class _Ambiguous(Exception):
    pass


def period_of(typed: str) -> Period:
    """Raises ValueError with the form to use. A time without a zone is in UTC."""
    text = " ".join(unicodedata.normalize("NFKC", typed[: LONGEST * 2]).lower().split())
    try:
        with suppress(ValueError, OverflowError):
            if len(text) <= LONGEST:
                return _period(*_read(_OFFSET.sub(_full_offset, text)))
    except _Ambiguous as reason:
        raise ValueError(f"In “{text}”, {reason}. {FORM}") from None
    raise ValueError(f"“{typed.strip()[:LONGEST]}” is not a date. {FORM}")


def _full_offset(found: re.Match[str]) -> str:
    """A plus sign that was not escaped in a URL arrives as a space."""
    clock, sign, hours, minutes = found.groups("00")
    return f"{clock}{sign.strip() or '+'}{hours}:{minutes}"


def _period(moment: datetime, unit: str) -> Period:
    moment = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    if unit == "time":
        return Period(moment, moment)
    to_start, length = UNITS[unit]
    start = datetime.combine(moment, time(), UTC) + to_start
    return Period(start, start + length)


def _read(text: str) -> tuple[datetime, str]:
    """A moment, and the unit of the period around it."""
    if re.fullmatch(r"\d{4}-?\d\d-?\d\d([t ].+)?", text):
        with suppress(ValueError):  # dateparser lacks some of ISO 8601, such as 20260331.
            return datetime.fromisoformat(text.upper()), "time" if text[10:] else "day"

    if relative := _parse(text, PARSERS=["relative-time"]):
        moment, unit = relative
        # "Last month" is a month of the calendar, but "1 month ago" is one day.
        is_whole = unit == "time" or re.fullmatch(rf"(last|this|next) {unit}", text)
        return moment, unit if is_whole else "day"

    day_first, month_first = (_absolute(text, order) for order in ("DMY", "MDY"))
    if not day_first or f"{day_first[0].year:04}" not in text:  # In 21/9/26, which is the year?
        raise ValueError(text)
    if (year_first := re.match(r"\d{4}\W+(\d+)", text)) and month_first:
        if int(year_first[1]) != month_first[0].month:  # Or 2026-13-01 would be 13 January.
            raise ValueError(text)
        return month_first
    if day_first != month_first:
        raise _Ambiguous("either number could be the month")
    return day_first


def _absolute(text: str, order: str) -> tuple[datetime, str] | None:
    """Never fills in a missing part from today's date."""
    parse = partial(_parse, text, PARSERS=["absolute-time"], DATE_ORDER=order)
    found = parse(REQUIRE_PARTS=["year"])
    return found if found and found[1] in ("month", "year") else parse(STRICT_PARSING=True)


def _parse(text: str, **options: Any) -> tuple[datetime, str] | None:
    from dateparser.date import DateDataParser  # Here, so that the server starts without it.

    now = timezone.now().replace(tzinfo=None)
    settings = {"RELATIVE_BASE": now, "RETURN_TIME_AS_PERIOD": True, **options}
    found = DateDataParser(languages=["en"], settings=settings).get_date_data(text)
    if not found.date_obj or (":" in text and found.period != "time"):  # It drops a bad time.
        return None
    if not (found.date_obj.tzname() or "UTC").upper().startswith(("UTC", "GMT", "Z")):
        raise _Ambiguous("the time zone needs an offset such as +01:00, as zones share their names")
    return found.date_obj, found.period
