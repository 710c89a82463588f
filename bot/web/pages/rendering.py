"""Filling in a template. A message becomes HTML there, with people's own text escaped."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from functools import lru_cache
from html import escape
from pathlib import Path
from typing import Annotated
from urllib.parse import urlencode

from babel import Locale
from babel.dates import format_date, format_time
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from pydantic import AfterValidator, Field

from bot.names import MAX_NAME, tidy
from bot.records import phrases
from bot.records.phrases import change, ordinal, record
from bot.records.players import Player
from bot.store import browsing
from bot.web.visit import Body, Visit
from bot.words import Joined, Message, Words, _, joined, ngettext, render, spoken

type PageNumber = Annotated[int, Field(ge=1, le=1_000_000)]
type Id = Annotated[int, Field(ge=1, lt=2**53)]
type Search = Annotated[str, AfterValidator(lambda typed: tidy(typed)[:MAX_NAME])]


class Html(str):
    """Safe as an argument of a message, unlike `Markup`, which escapes what it is added to."""

    __slots__ = ()

    def __html__(self) -> str:
        return self


def number(value: float, spec: str = ".0f") -> str:
    return render(value, spec=spec).replace("-", "−")


def percent(chance: float) -> Words:
    """Never a certainty."""
    shown = phrases.percent(max(chance, 0.01))
    return joined("", shown) if round(100 * chance) else _("under {percent}", percent=shown)


@lru_cache(4096)
def _day(day: date, length: str, locale: Locale) -> str:
    return format_date(day, length, locale)


class Page:
    """What every template has, as `page`."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._zone = visit, visit.ladder.calendar.zone
        self.ladder, self.base = visit.ladder, visit.base
        self.free_for_all = visit.ladder.settings.free_for_all

    @property
    def has_tournaments(self) -> bool:
        return bool(browsing.tournaments(self._visit.ctx.db, self.ladder.id, 0, 1))

    def url(self, path: str = "", kept: Mapping[str, object] = {}, **changes: object) -> str:
        query = {name: value for name, value in {**kept, **changes}.items() if value}
        return f"{self.base}{path}?{urlencode(query)}" if query else self.base + path

    def link(self, player: Player) -> Html:
        return Html(
            f'<a href="{self.base}players/{player.id}" dir="auto">{escape(player.name)}</a>'
        )

    def team(self, players: Iterable[Player]) -> Words:
        return joined(" &amp; ", *map(self.link, players))

    def date(self, time: int) -> date:
        return datetime.fromtimestamp(time, self._zone).date()

    def day(self, time: int, length: str = "medium") -> str:
        return _day(self.date(time), length, spoken().locale)

    def moment(self, time: int) -> Words:
        local = datetime.fromtimestamp(time, self._zone)
        clock = format_time(local.time(), "short", locale=spoken().locale)
        return _("{day}, {time} {zone}", day=self.day(time), time=clock, zone=local.tzname())

    def record(self, wins: int, losses: int, draws: int) -> Words:
        return record(wins, losses, draws, free_for_all=self.free_for_all)

    def filled(self, template: str, **values: object) -> Body:
        return rendered(template, page=self, **values)


def _finished(value: object) -> object:
    return Markup(render(value, escape)) if isinstance(value, (Message, Joined)) else value


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent.with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_finished,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(_=_, ngettext=ngettext, change=change)
# `plain` is for attributes, where a translation's own quotation marks must be escaped too.
_templates.filters.update(number=number, percent=percent, ordinal=ordinal, plain=render)


def rendered(template: str, **values: object) -> Body:
    locale = spoken().locale
    html = _templates.get_template(f"{template}.html").render(
        lang=str(locale).replace("_", "-"), direction=locale.text_direction, **values
    )
    return Body(html.encode())
