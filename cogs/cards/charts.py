"""The card around a chart."""

from collections.abc import Iterator
from math import isnan
from typing import Any, NamedTuple

from discord import SelectOption, ui

from bot.charts.curve import SWATCHES, Ranks, banded, by_match
from bot.ladder.views.charts import Chart
from bot.records.standings import shown_rd
from bot.words import Words, _, joined, ngettext, render
from cogs.common import text
from cogs.common.card import Card, Row, button, embed, route
from cogs.common.text import Text, lines, md


class Span(NamedTuple):
    weeks: int | None
    name: Words


SPANS = {
    "month": Span(5, _("Past month")),
    "3 months": Span(13, _("Past 3 months")),
    "6 months": Span(26, _("Past 6 months")),
    "year": Span(52, _("Past year")),
    "season": Span(0, _("This season")),
    "all time": Span(None, _("All time")),
}


def chart_card(chart: Chart, ranks: Ranks | None, span: str, viewer_id: int) -> Card:
    """The key is text, so that Discord draws every name in full, whatever fonts the host has."""
    if ranks:
        title, key, notes = _("Rank by week"), _rank_key(ranks), _rank_notes(ranks)
    else:
        title = _("Rating by match") if by_match(chart.curves) else _("Rating by week")
        key, notes = _rating_key(chart), _rating_notes(chart)
    left_out = (
        _("{name} has no matches on this ladder yet.", name=name) for name in chart.left_out
    )
    shown = embed(title, lines(*key, *left_out), footer=joined(" · ", chart.ladder.name, *notes))
    if len(chart.players) == 1 and not chart.players[0].hidden:
        shown.url = chart.ladder.link(f"players/{chart.players[0].id}")
    return Card(shown, _controls(chart, "rank" if ranks else "rating", span, viewer_id))


def _rating_key(chart: Chart) -> Iterator[Text]:
    size = chart.ladder.settings.team_size
    for swatch, curve in zip(SWATCHES, chart.curves, strict=False):
        rating, rd = curve.latest
        shown = text.rating(rating, rd, size)
        yield md(t"{swatch} **{curve.name}** {shown} ± {shown_rd(rating, rd):g}")
    if len(chart.curves) == 1 and (best := chart.curves[0].best):
        yield _("Best weekly close: {rating:.0f}.", rating=best.rating)


def _rating_notes(chart: Chart) -> Iterator[Words]:
    if banded(chart.curves):
        yield _("the true rating is very likely inside the band")
    if any(
        rd > curve.provisional_rd
        for curve in chart.curves
        for rd in (*curve.rd[curve.rated], *(match.rd for match in curve.matches or ()))
    ):
        yield _("a faint line is provisional: too few recent matches to be sure")


def _rank_key(ranks: Ranks) -> Iterator[Text]:
    for swatch, name, row in zip(SWATCHES, ranks.names, ranks.rows, strict=False):
        place = _("no rank now")
        if not isnan(row[-1]):
            place = _("rank {rank:,} of {ranked:,}", rank=int(row[-1]), ranked=ranks.ranked)
        yield md(t"{swatch} **{name}** {place}")


def _rank_notes(ranks: Ranks) -> Iterator[Words]:
    yield ngettext(
        "the leaderboard at each weekly close, and now",
        "the leaderboard every {count:,} weeks, and now",
        ranks.every,
    )
    if any(isnan(rank) for row in ranks.rows for rank in row):
        yield _("no line means no rank")


def _controls(chart: Chart, show: str, span: str, viewer_id: int) -> list[Row]:
    whose = chart.ladder.id, ",".join(str(player.id) for player in chart.players)
    menu: ui.Select[Any] = ui.Select(
        custom_id=route("chart-range", *whose, show),
        options=[
            SelectOption(label=render(option.name), value=value, default=value == span)
            for value, option in SPANS.items()
        ],
    )
    other, label = ("rating", _("Show rating")) if show == "rank" else ("rank", _("Show rank"))
    buttons = [button(label, route("chart-show", *whose, other, span))]
    if len(chart.players) < len(SWATCHES) and all(p.user_id != viewer_id for p in chart.players):
        buttons.append(button(_("Add me"), route("chart-me", *whose, show, span)))
    return [[menu], buttons]
