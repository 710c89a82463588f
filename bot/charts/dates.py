"""Dates along the bottom of a chart, and at its head."""

from datetime import datetime, tzinfo
from math import ceil

from babel.dates import format_date

from bot.words import _, render, spoken

DAY = 86400


def date_ticks(start: int, end: int, zone: tzinfo) -> list[tuple[float, str]]:
    """At most five labels, on days, months or years."""
    days = (end - start) // DAY
    if days < 85:
        step = next(step for step in (2, 4, 7, 14, 21) if days < 5 * step) * DAY
        moments = (datetime.fromtimestamp(time, zone) for time in range(start, end + 1, step))
        return [(moment.timestamp(), day_label(moment)) for moment in moments]
    step = next(step for step in (1, 2, 3, 6, 12, 24, 60, 120, 300, 600, 6000) if days < 165 * step)
    first, last = (datetime.fromtimestamp(time, zone) for time in (start, end))
    months = range(
        ceil((first.year * 12 + first.month) / step) * step, last.year * 12 + last.month, step
    )
    firsts = (datetime(month // 12, month % 12 + 1, 1, tzinfo=zone) for month in months)
    return [(day.timestamp(), _month_label(day)) for day in firsts]


def day_label(day: datetime) -> str:
    return render(_("{day} {month}", day=day.day, month=format_date(day, "MMM", spoken().locale)))


def _month_label(day: datetime) -> str:
    return str(day.year) if day.month == 1 else format_date(day, "LLL", spoken().locale)


def date_range(start: int, end: int, zone: tzinfo) -> str:
    first, last = (datetime.fromtimestamp(time, zone) for time in (start, end))
    if end - start < 200 * DAY:
        since = day_label(first)
        until = render(_("{date} {year}", date=day_label(last), year=str(last.year)))
        if first.date() == last.date():
            return until
    else:
        since, until = (format_date(day, "LLL y", spoken().locale) for day in (first, last))
    return render(_("{since} – {until}", since=since, until=until))
