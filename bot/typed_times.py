"""Times to come, as people type them: `tomorrow 8pm`, `friday 20:00 CET`, `in 2 weeks`."""

import re
from datetime import datetime, timedelta
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import get_day_names, get_month_names

from bot.errors import LadderError
from bot.words import _, spoken

if TYPE_CHECKING:
    from dateparser.date import DateData

_PASTED = re.compile(r"<t:(\d{1,11})(?::\w)?>")
_ZONE = re.compile(r"[A-Za-z]+(?:/[A-Za-z_-]+)+")
_DAY_AND_MONTH = re.compile(r"(?<![\d.:/-])(0?[1-9]|1[0-2])[/.](0?[1-9]|1[0-2])(?![\d:]|\s*[ap]m)")
_EITHER_HALF = re.compile(
    r"(?<![\d:.+-])([1-9]|1[01])(:\d\d|(?<=at \d)|(?<=at 1\d))(?![\d:.]|\s*[ap]\.?m)"
)
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|sday|nesday|rs|rsday|urday|day)?\b")
_HOURS = re.compile(
    r"\b(?P<within>(?:in|dans|en|em|dentro de) )?(?P<hour>\d{1,2})(?:[.:](?P<before>\d\d))?"
    r" ?(?:h|hr?s|uhr|heures?|horas?)(?:(?P<after>\d\d| \d\d(?= ?min|$))(?: ?min)?)?\b"
)
_UNKNOWN_TO_THE_PARSER = {
    r"\b(?:heute abend|ce soir|esta noche|hoje [àa] noite)\b": "tonight",
    r"\bheute (?:morgen|früh)\b": "heute",
    r"\bdaqui a\b": "em",
    r"\bapr[èe]s demain\b": "après-demain",
    r"\bpasado ma[ñn]ana\b": "en 2 días",
    r"\bdepois de amanh[ãa]\b": "em 2 dias",
    r"^(?:am|el|le|dia) |(?<=\d)(?:º|er\b)": "",
    r"\b(?:um|à|às|a las?) (\d{1,2})(?=$| de la | da )": r"\1:00",
    r"\b(?:um|à|às|a las?) (?=\d)": "",
}
_EVENING = re.compile(r" ?\b(?:abends?|soir|de la (?:noche|tarde)|da (?:noite|tarde))\b")
_DOTTED_DATE = re.compile(r"(?<![\d.:])(\d{1,2})\.(0?[1-9]|1[0-2])\.(\d{4}|\d\d(?![\d:]))?")
_TUESDAY = {"es": "martes", "fr": "mardi"}
"""Where its short form is also that of March."""
_TWELVE_HOUR_LANGUAGES = "en", "es"
_SHORTHAND = {
    r"\b(?:tmrw?|tomoz)\b": "tomorrow",
    r"\bnoon\b": "12:00",
    r"\b(\d+)w\b": r"\1 weeks",
}


def moment(typed: str, zone: ZoneInfo, now: int, *, needs_hour: bool = True) -> int:
    """`zone` applies unless the text names one."""
    typed = typed.strip()[:80]
    pasted = _PASTED.fullmatch(typed)
    time = int(pasted[1]) if pasted else int(_read(typed, zone, now, needs_hour).timestamp())
    if time <= now:
        raise LadderError(
            _("“{typed}” has passed. Give a time that is still to come.", typed=typed)
        )
    return time


def _read(typed: str, zone: ZoneInfo, now: int, needs_hour: bool) -> datetime:
    text = typed
    if (named := _ZONE.search(text)) and named[0] in available_timezones():
        text, zone = text.replace(named[0], ""), ZoneInfo(named[0])
    if not needs_hour and re.fullmatch(r"\d{1,2}\.\d{1,2}", text):
        text += "."  # A date, then.
    text = _unambiguous(_in_the_parsers_words(text.lower()))
    today = datetime.fromtimestamp(now, zone)
    found = _parse(text, today)
    if not found.date_obj or text.isdigit() or (needs_hour and found.period != "time"):
        raise LadderError(
            _(
                "I can't read a day and an hour in “{typed}”. Try tomorrow 8pm, or in 2 hours.",
                typed=typed,
            )
            if needs_hour
            else _("I can't read a date in “{typed}”. Try 14 March, or in 2 weeks.", typed=typed)
        )
    time = found.date_obj
    # To the parser, today's weekday is a week away, even if the hour is yet to come.
    sooner = _parse(text, today - timedelta(days=1)).date_obj
    if sooner and sooner > today and (time - sooner).days > 5 and "next" not in text:
        time = sooner
    if _names_another_day(text, time):
        raise LadderError(_("The day and the date in “{typed}” don't agree.", typed=typed))
    return time


def _in_the_parsers_words(text: str) -> str:
    for words, known in _UNKNOWN_TO_THE_PARSER.items():
        text = re.sub(words, known, text)
    text = re.sub(r"^mar\b\.?", _TUESDAY.get(spoken().code, "mar"), text)
    months = get_month_names(locale=spoken().locale)
    return _DOTTED_DATE.sub(lambda d: f"{d[1]} {months[int(d[2])].lower()} {d[3] or ''}", text)


def _unambiguous(text: str) -> str:
    is_evening, is_by_24_hours = "tonight" in text or _EVENING.search(text), _HOURS.search(text)
    text = _HOURS.sub(_clock_or_length, _EVENING.sub("", text))
    if is_evening:
        text = _EITHER_HALF.sub(r"\g<0>pm", text).replace("tonight", "today")
    hour = None if is_by_24_hours else _EITHER_HALF.search(text)
    if hour and spoken().code in _TWELVE_HOUR_LANGUAGES:
        raise LadderError(_("Is {hour} in the morning or the evening? Add am or pm.", hour=hour[0]))
    if re.search(r"midnight|\b12 ?am", text):
        raise LadderError(_("Midnight could be either end of the day. Write 23:59, or 00:01."))
    if (both := _DAY_AND_MONTH.search(text)) and int(both[1]) != int(both[2]):
        raise LadderError(
            _("“{typed}” could be either of two dates. Name the month.", typed=both[0])
        )
    for short, in_full in _SHORTHAND.items():
        text = re.sub(short, in_full, text)
    return text.strip()


def _clock_or_length(found: re.Match[str]) -> str:
    """The parser takes `20h` for twenty hours from now, wherever it stands."""
    hour, minutes = found["hour"], found["before"] or (found["after"] or "00").strip()
    if not found["within"]:
        return f"{hour}:{minutes}"
    return f"in {hour} hours {minutes} minutes" if found["after"] else found[0]


def _names_another_day(text: str, time: datetime) -> bool:
    if day := _WEEKDAY.search(text):
        return not f"{time:%a}".lower().startswith(day[1])
    names = get_day_names(locale=spoken().locale)
    named = [day for day, name in names.items() if name.lower().partition("-")[0] in text]
    return bool(named) and time.weekday() not in named


def _parse(text: str, now: datetime) -> DateData:
    from dateparser import DateDataParser  # 20 MB, which most servers never need.

    parser = DateDataParser(
        languages=[*dict.fromkeys([spoken().locale.language, "en"])],
        settings={
            "RELATIVE_BASE": now.replace(tzinfo=None),
            "TIMEZONE": str(now.tzinfo),
            "RETURN_AS_TIMEZONE_AWARE": True,
            "RETURN_TIME_AS_PERIOD": True,
            "PREFER_DATES_FROM": "future",
        },
    )
    return parser.get_date_data(text)
