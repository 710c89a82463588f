"""What set-up offers: sets of rules, time zones and tier roles."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from bot.ladder.core.settings import LadderSettings
from bot.ladder.staff.kinds import USUAL_LARGEST_TABLE, USUAL_SMALLEST_TABLE
from bot.words import Words, _


class Preset(NamedTuple):
    title: Words
    summary: Words
    rules: dict[str, Any]
    queue_panel: bool = False


def _in_house(size: int) -> Preset:
    return Preset(
        _("Team in-house, {size}v{size}", size=size),
        _("A queue panel, balanced teams, and a thread for each match."),
        {"team_size": size, "queue_minutes": 180, "ready_minutes": 5, "match_rooms": True},
        queue_panel=True,
    )


PRESETS = {
    "duels": Preset(_("Duels"), _("1 against 1. Anyone may challenge anyone."), {}),
    "club": Preset(
        _("Club ladder"),
        _("Challenge up to 3 places up, with a week to answer, agreed times and reminders."),
        {
            "challenge_reach": 3,
            "challenge_hours": 7 * 24,
            "rematch_hours": 48,
            "ignore_limit": 3,
            "match_times": True,
            "reminders": True,
        },
    ),
    "game-night": Preset(
        _("Game night"),
        _("Free-for-all tables of 3 to 8, for board games and races."),
        {"smallest_table": USUAL_SMALLEST_TABLE, "largest_table": USUAL_LARGEST_TABLE},
    ),
    **{f"in-house-{size}": _in_house(size) for size in (5, 2, 3, 4, 6)},
}


def rules_of(preset: str) -> dict[str, Any]:
    """Whatever another preset would set goes back to its default. The rest is left alone."""
    usual = LadderSettings()
    reset = {name: getattr(usual, name) for other in PRESETS.values() for name in other.rules}
    return reset | PRESETS[preset].rules


class UsualTier(NamedTuple):
    name: Words
    rating: int | None = None
    top: int | None = None


def usual_tiers(ladder: str, settings: LadderSettings) -> list[UsualTier]:
    start = round(settings.start_rating)
    return [
        UsualTier(_("{ladder} Champion", ladder=ladder), top=1),
        UsualTier(_("{ladder} Gold", ladder=ladder), rating=start + 200),
        UsualTier(_("{ladder} Silver", ladder=ladder), rating=start),
        UsualTier(_("{ladder} Bronze", ladder=ladder), rating=0),
    ]


_ZONES_BY_LOCALE = {
    "en-US": "America/New_York America/Chicago America/Denver America/Los_Angeles",
    "en-GB": "Europe/London",
    "de": "Europe/Berlin",
    "pt-BR": "America/Sao_Paulo",
    "es-419": "America/Mexico_City America/Bogota America/Argentina/Buenos_Aires",
    "hi": "Asia/Kolkata",
    "id": "Asia/Jakarta",
    "zh-CN": "Asia/Shanghai",
    "ja": "Asia/Tokyo",
    "ru": "Europe/Moscow",
    "fr": "Europe/Paris",
    "es-ES": "Europe/Madrid",
    "tr": "Europe/Istanbul",
    "ko": "Asia/Seoul",
    "it": "Europe/Rome",
    "pl": "Europe/Warsaw",
    "nl": "Europe/Amsterdam",
    "uk": "Europe/Kyiv",
    "sv-SE": "Europe/Stockholm",
    "bg": "Europe/Sofia",
    "cs": "Europe/Prague",
    "da": "Europe/Copenhagen",
    "el": "Europe/Athens",
    "fi": "Europe/Helsinki",
    "hr": "Europe/Zagreb",
    "hu": "Europe/Budapest",
    "lt": "Europe/Vilnius",
    "no": "Europe/Oslo",
    "ro": "Europe/Bucharest",
    "th": "Asia/Bangkok",
    "vi": "Asia/Ho_Chi_Minh",
    "zh-TW": "Asia/Taipei",
}


def likely_zones(locales: Iterable[str]) -> list[str]:
    """Those of these Discord locales first, then the most common."""
    theirs = (_ZONES_BY_LOCALE.get(locale, "") for locale in locales)
    zones = " ".join([*theirs, "UTC Australia/Sydney", *_ZONES_BY_LOCALE.values()])
    return list(dict.fromkeys(zones.split()))


def guessed_zone(locales: Iterable[str]) -> str:
    """UTC unless a locale points to one zone."""
    theirs = (_ZONES_BY_LOCALE.get(locale, "").split() for locale in locales)
    return next((zones[0] for zones in theirs if len(zones) == 1), "UTC")
