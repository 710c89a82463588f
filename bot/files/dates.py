"""Dates as people write them. Day-first or month-first is settled for a whole column, or asked."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Literal, NamedTuple

from dateutil import parser

from bot.errors import LadderError
from bot.files import months
from bot.words import Words, _

type Order = Literal["day", "month", "year"]

YEARS = range(1800, 3000)

_NUMERIC = re.compile(r"(?<![\d:./-])(\d\d?) ?([./ -]) ?(\d\d?) ?[./ -] ?(\d{4}|\d\d)(?![\d:])")
_PACKED = re.compile(r"(\d\d)()(\d\d)(\d\d)(?=$| +\d\d?:\d\d| $)")  # The same groups.
_DATE_SHAPE = re.compile(
    r"^(?:\d{6}|\d{8}|1\d{9}(?:\d{3}|\.\d+)?)(?:$|[ T]\d)"
    r"|(?<!\d)(?:1[89]|20)\d\d(?!\d)"
    r"|^\d\d?([./-])\d\d?\1\d\d(?:$|[ ,])"
    r"|^\d\d?[ ./-]+[^\W\d]{3,}[ ./-]+\d\d(?!\d)|^\d\d[年년]"
)
_MISSING = re.compile(
    r"(?:[\W_]|(?:n[./]?[ad]|nan|nat|null|nil|none|tb[acd]|unknown|undefined|missing|no date"
    r"|not available|invalid date|0+)\b)*+",
    re.IGNORECASE,
)
# Remarks in brackets, and the end of a span such as 19:00-21:00, which is no zone's offset.
_ASIDES = re.compile(r"\s*(?:\(.*\)|Uhr|(?<=:\d\d)\s*[-–]\s*(?:1[1-9]|2\d):\d\d)$")
_UNIX_EPOCH = datetime(1970, 1, 1)  # noqa: DTZ001
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001
# Parts that a date leaves out come from the default, so two defaults expose them.
_DEFAULTS = datetime(2000, 1, 1, 12), datetime(2004, 3, 3, 13)  # noqa: DTZ001
_ZONES = {
    "UTC": 0,
    "GMT": 0,
    "Z": 0,
    "BST": 1,
    "CET": 1,
    "CEST": 2,
    "EST": -5,
    "EDT": -4,
    "PST": -8,
    "PDT": -7,
}


class AmbiguousDates(LadderError):
    def __init__(self, question: Words, orders: list[Order]) -> None:
        super().__init__(question)
        self.orders = orders


def _iso(found: re.Match[str], order: Order) -> str:
    one, two, three = found.group(1, 3, 4)
    match order:
        case "day":
            day, month, year = one, two, three
        case "month":
            month, day, year = one, two, three
        case "year":
            year, month, day = one, two, three
    return f"{months.full_year(year)}-{month:0>2}-{day:0>2}"


def is_missing(text: str) -> bool:
    """Whether a cell says that the date isn't known, wholly or, like `2025.??.??`, in part."""
    return "?" in text or bool(_MISSING.fullmatch(text))


def looks_like_date(text: str) -> bool:
    """In any order. A spreadsheet's count of days doesn't, since it could be any number."""
    text = text.strip()
    if not _DATE_SHAPE.search(text[:200]):
        return False
    orders: list[Order] = ["day", "month", "year"] if _in_numbers(text) else ["day"]
    for order in orders:
        try:
            _checked_moment(text, order)
        except months.AmbiguousMonth:
            return True
        except ValueError, ArithmeticError:
            continue
        return True
    return False


def _in_numbers(text: str) -> re.Match[str] | None:
    """The part of a date whose meaning depends on the order."""
    if text.isdigit():
        return _PACKED.match(text)
    return _NUMERIC.search(text) or _PACKED.match(text)


def settle_order(column: Iterable[str]) -> Order:
    """The one order in which the most of these are dates."""
    found = list({f[0]: f for text in column if (f := _in_numbers(text))}.values())
    orders: list[Order] = ["day", "month"]
    if found and all(len(f[1]) == len(f[4]) == 2 for f in found):
        # Days vary more than years. Without dots or slashes, the year is often first anyway.
        firsts, lasts = ({f[part] for f in found} for part in (1, 4))
        if len(firsts) < len(lasts) or all(f[2] in ("-", "") for f in found):
            orders.append("year")
    readings = {order: [_valid(_iso(f, order)) for f in found] for order in orders}
    possible = [any(dates) for dates in zip(*readings.values(), strict=True)]
    fitting = [order for order in orders if [*map(bool, readings[order])] == possible]
    if fitting and all(readings[order] == readings[fitting[0]] for order in fitting):
        return fitting[0]
    if not fitting:
        raise AmbiguousDates(_("Some dates have the day first, and some the month."), orders)
    pairs = zip(found, *(readings[order] for order in fitting), strict=True)
    example = next(f[0] for f, *dates in pairs if len(set(dates)) > 1)
    raise AmbiguousDates(_which_comes_first(fitting, example), fitting)


def _which_comes_first(orders: list[Order], example: str) -> Words:
    match orders:
        case ["day", "month"]:
            return _("In dates like {date}, does the day or the month come first?", date=example)
        case ["day", "year"]:
            return _("In dates like {date}, does the day or the year come first?", date=example)
        case ["month", "year"]:
            return _("In dates like {date}, does the month or the year come first?", date=example)
    return _(
        "In dates like {date}, does the day or the month or the year come first?", date=example
    )


def _valid(iso: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(iso)
    return None


class Time(NamedTuple):
    instant: int
    on_the_clock: int | None
    """If it named no zone: the instant that it would be in UTC."""


def parse_time(text: str, zone: tzinfo) -> int:
    return read_time(text, zone).instant


def in_zone(on_the_clock: int, zone: tzinfo) -> int:
    return int((_UNIX_EPOCH + timedelta(seconds=on_the_clock)).replace(tzinfo=zone).timestamp())


def read_time(text: str, zone: tzinfo, order: Order | None = None) -> Time:
    """A date with no time is noon, and a time with no zone is in `zone`."""
    if len(text) == 10 and text.isdecimal():  # Unix seconds, as in the largest files.
        return Time(int(text), None)
    try:
        moment = _checked_moment(text, order or settle_order([text]))
        if moment.tzinfo:
            return Time(int(moment.timestamp()), None)
        on_the_clock = int((moment - _UNIX_EPOCH).total_seconds())
        return Time(int(moment.replace(tzinfo=zone).timestamp()), on_the_clock)
    except AmbiguousDates:
        raise LadderError(
            _("“{text}” could be two dates. Write it like 2026-03-31.", text=text[:40])
        ) from None
    except months.AmbiguousMonth:
        raise LadderError(
            _(
                "The month in “{text}” depends on the language. Write it like 2026-03-31.",
                text=text[:40],
            )
        ) from None
    except ValueError, ArithmeticError:
        raise LadderError(
            _("“{text}” is not a whole date, like 2026-03-31.", text=text[:40])
        ) from None


def _checked_moment(text: str, order: Order) -> datetime:
    moment = _moment(_ASIDES.sub("", text.strip()[:200]), order)
    if moment.year not in YEARS:
        raise ValueError(text)
    return moment


def _moment(text: str, order: Order) -> datetime:
    if text[4:5] != "-":
        if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{13}", text):  # Unix seconds or milliseconds.
            return datetime.fromtimestamp(float(text) / (1000 if float(text) > 1e11 else 1), UTC)
        if re.fullmatch(r"[2-6]\d{4}([.,]\d+)?", text):  # A spreadsheet's count of days.
            days = float(text.replace(",", "."))
            if days.is_integer():
                days += 0.5  # Noon.
            return _SPREADSHEET_EPOCH + timedelta(seconds=round(days * 86400))
        if found := _in_numbers(text):
            text = text[: found.start()] + _iso(found, order) + text[found.end() :]
        text = re.sub(r"(?<=\d )(\d\d?)\.(\d\d)$", r"\1:\2", text)
    if moment := _valid(text):
        return moment.replace(hour=12) if len(text) <= 10 else moment
    if len(text) > 60 or text.isdigit() or re.search(r"\d{4}\W(1[3-9]|[23]\d)[-/.]\d", text):
        raise ValueError(text)  # dateutil would find a way to read these, by guessing.
    try:
        return _in_english(text)
    except ValueError:
        text = months.in_figures(text)
        return _valid(text if len(text) > 10 else f"{text} 12:00") or _in_english(text)


def _in_english(text: str) -> datetime:
    # dateutil reads GMT+1 as POSIX does, an hour behind; people mean an hour ahead.
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text)
    one, other = (parser.parse(text, default=default, tzinfos=_offset) for default in _DEFAULTS)
    year = re.search(r"(?<![\d+:.])(?:1[89]|20)\d\d(?!\d)", text)
    if one.date() != other.date() or (year and int(year[0]) != one.year):
        raise ValueError(text)
    return one


def _offset(name: str | None, offset: int | None) -> int | None:
    if offset is None and name is not None:
        if name not in _ZONES:
            raise ValueError(name)
        return _ZONES[name] * 3600
    return offset


def day_of(time: int, zone: tzinfo) -> str:
    return datetime.fromtimestamp(time, zone).date().isoformat()


def iso(time: int) -> str:
    return f"{datetime.fromtimestamp(max(time, -(2**33)), UTC).isoformat()[:19]}Z"
