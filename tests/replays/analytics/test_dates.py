from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from replays.analytics.dates import FORM, period_of


def utc(*fields):
    return datetime(*fields, tzinfo=UTC)


@pytest.mark.parametrize(
    "typed",
    [
        "2026-09-21",
        " 2026/9/21\r\n",
        "20260921",
        "21.09.2026",
        "9/21/2026",
        "21 September 2026",
        "21-SEP-2026",
        "Sept. 21st, 2026",
        "Monday, 21st of September 2026",
        "２０２６-０９-２１",  # noqa: RUF001
    ],
)
def test_a_day(typed):
    assert period_of(typed) == (utc(2026, 9, 21), utc(2026, 9, 22))


@pytest.mark.parametrize(
    "typed",
    [
        "2026-09-21 14:30",
        "2026-09-21T14:30:00Z",
        "2026-09-21T15:30:00.000+01:00",
        "2026-09-21T15:30:00 01:00",
        "2026-09-21 09:30:00-05",
        "21 Sep 2026 09:30-05",
        "21 Sep 2026 at 2:30 pm UTC",
    ],
)
def test_an_instant(typed):
    assert period_of(typed) == (utc(2026, 9, 21, 14, 30),) * 2


def test_months_and_years():
    assert period_of("2026-12") == period_of("dec 2026") == (utc(2026, 12, 1), utc(2027, 1, 1))
    assert period_of("2026") == (utc(2026, 1, 1), utc(2027, 1, 1))


def test_days_counted_from_today(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: utc(2026, 9, 21, 14, 30))
    for typed, days in {"Today": 0, "yesterday": 1, "3 days ago": 3, "a week ago": 7}.items():
        assert period_of(typed).start == utc(2026, 9, 21) - timedelta(days)


@pytest.mark.parametrize(
    "typed",
    [
        *("2026-02-30", "2026-13-01", "2026-13", "13/2026", "21/9/26", "soon", "9999", "3 March"),
        *("March 2026 14:30", "yesterday 25:00", "9" * 20 + " days ago", "x" * 9999),
    ],
)
def test_the_rest_is_refused_with_the_form_to_use(typed):
    with pytest.raises(ValueError) as refusal:
        period_of(typed)
    assert FORM in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("03/04/2026", "either number could be the month"), ("2026-09-21 14:30 IST", "an offset")],
)
def test_an_ambiguous_date_is_refused_with_the_reason(typed, reason):
    with pytest.raises(ValueError, match=reason):
        period_of(typed)


def test_months_ago_are_days_and_last_week_is_a_week_of_the_calendar(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: utc(2026, 3, 31, 14, 30))  # A Tuesday.
    assert period_of("1 month ago") == (utc(2026, 2, 28), utc(2026, 3, 1))
    assert period_of("Last week") == (utc(2026, 3, 23), utc(2026, 3, 30))
    assert period_of("last month") == (utc(2026, 2, 1), utc(2026, 3, 1))


def test_hours_and_minutes_ago_are_instants():
    for typed, minutes in {"2 Hours ago": 120, "an hour ago": 60, "5 minutes ago": 5}.items():
        before, period, after = timezone.now(), period_of(typed), timezone.now()
        assert period.start == period.end
        assert before <= period.start + timedelta(minutes=minutes) <= after
