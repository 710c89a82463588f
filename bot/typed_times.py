"""Times to come, as people type them: `tomorrow 8pm`, `friday 20:00 CET`, `in 2 weeks`."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.errors import LadderError
from bot.words import _, spoken

_DAY_AND_MONTH = re.compile(r"(?<![\d.:/-])(0?[1-9]|1[0-2])[/.](0?[1-9]|1[0-2])(?![\d:]|\s*[ap]m)")


def moment(typed: str, zone: ZoneInfo, now: int, *, needs_hour: bool = True) -> int:
    """`zone` applies unless the text names one."""
    from dateparser import DateDataParser  # 20 MB, which most servers never need.

    typed = typed.strip()[:80]
    if (both := _DAY_AND_MONTH.search(typed)) and int(both[1]) != int(both[2]):
        raise LadderError(
            _("“{typed}” could be either of two dates. Name the month.", typed=both[0])
        )
    parser = DateDataParser(
        languages=[*dict.fromkeys([spoken().locale.language, "en"])],
        settings={
            "RELATIVE_BASE": datetime.fromtimestamp(now, zone).replace(tzinfo=None),
            "TIMEZONE": zone.key,
            "RETURN_AS_TIMEZONE_AWARE": True,
            "RETURN_TIME_AS_PERIOD": True,
            "PREFER_DATES_FROM": "future",
        },
    )
    found = parser.get_date_data(typed)
    if needs_hour and (not found.date_obj or found.period != "time"):
        raise LadderError(
            _(
                "I can't read a day and an hour in “{typed}”. Try tomorrow 8pm, friday 20:00 or"
                " in 2 hours.",
                typed=typed,
            )
        )
    if not found.date_obj or typed.isdigit():
        raise LadderError(
            _("I can't read a date in “{typed}”. Try 14 March, or in 2 weeks.", typed=typed)
        )
    if (time := int(found.date_obj.timestamp())) <= now:
        raise LadderError(
            _("“{typed}” has passed. Give a time that is still to come.", typed=typed)
        )
    return time
