"""Standings, and the favourites of a knockout that is too large to draw."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.brackets.model import Entrant, Format, Placing
from bot.charts.brackets.labels import Labels
from bot.charts.brackets.page import (
    BEATEN,
    CHANCE,
    FOCUS,
    GOLD,
    LEFT,
    NOTE_HEIGHT,
    PANEL,
    RIGHT,
    SMALL,
    Page,
)
from bot.charts.brackets.sheet import Sheet, round_name
from bot.charts.canvas import INK
from bot.charts.fonts import text_width
from bot.records.phrases import percent
from bot.words import Words, _, joined, ngettext, render

TOP, MOST = 12, 16
"""Rows of a long table, and of the longest that is shown whole."""
TITLE, HEADINGS, ROW, SKIP = 66, 42, 52, 26
SIZE, PADDING, GUTTER, BAR = 32, 16, 28, 130


class Column(NamedTuple):
    heading: Words
    cells: Mapping[Entrant, str]
    colour: str = INK
    bars: Mapping[Entrant, float] | None = None
    """From 0 to 1, drawn before the text."""

    @property
    def width(self) -> float:
        cells = (text_width(cell, SIZE) for cell in self.cells.values())
        heading = min(text_width(render(self.heading), SMALL), 150)
        return max([heading, *cells]) + 1 + BAR * bool(self.bars)


def draw_standings(sheet: Sheet, labels: Labels) -> bytes:
    picked = _pick(sheet.placings, sheet.focus)
    rows = list(picked.values())
    sharing = Counter(placing.place for placing in sheet.placings)
    begun = any(p.wins or p.draws or p.losses or p.points for p in sheet.placings)

    def place(placing: Placing) -> str:
        if placing.place is None or not (begun or sheet.over):
            return "–"
        return f"={placing.place}" if sharing[placing.place] > 1 else str(placing.place)

    columns = [
        Column(_("#"), {p.entrant: place(p) for p in rows}),
        Column(_("W–D–L"), {p.entrant: f"{p.wins}–{p.draws}–{p.losses}" for p in rows}),
        Column(_("Points"), {p.entrant: render(round(p.points, 2), spec="g") for p in rows}),
        *_chances(sheet, rows),
    ]
    rest = len(sheet.placings) - len(rows)
    note = ngettext("{count:,} more not shown", "{count:,} more not shown", rest)
    return _draw(sheet, labels, _progress(sheet), picked, columns, note if rest else None)


def _progress(sheet: Sheet) -> Words:
    if sheet.over:
        return _("Final standings")
    if not sheet.pairings:
        return _("Standings")
    playing = [p.round for p in sheet.pairings if p.verdict is None]
    number = min(playing, default=sheet.pairings[-1].round)
    return _("Standings · round {number} of {rounds}", number=number, rounds=sheet.rounds["main"])


def draw_favourites(sheet: Sheet, labels: Labels) -> bytes:
    still_in = sorted(
        (placing for placing in sheet.placings if placing.alive),
        key=lambda p: (-sheet.chances.get(p.entrant, 0), labels.seeds[p.entrant]),
    )
    picked = _pick(still_in, sheet.focus)
    rows = list(picked.values())
    columns = [Column(_("Seed"), {p.entrant: str(labels.seeds[p.entrant]) for p in rows})]
    if sheet.format is Format.DOUBLE_KNOCKOUT:
        columns.append(Column(_("W–L"), {p.entrant: f"{p.wins}–{p.losses}" for p in rows}))
    best = max(sheet.chances.values(), default=0) or 1
    bars = {p.entrant: sheet.chances.get(p.entrant, 0) / best for p in rows}
    columns += [column._replace(bars=bars) for column in _chances(sheet, rows)]
    playing = [pairing for pairing in sheet.pairings if pairing.ready]
    stage = playing and round_name(sheet.format, sheet.rounds, playing[0].part, playing[0].round)
    title = joined(" · ", _("Favourites") if sheet.chances else _("Top seeds"), stage or None)
    rest = len(still_in) - len(rows)
    note = joined(
        " · ",
        ngettext("{count:,} more is still in", "{count:,} more are still in", rest)
        if rest
        else None,
        ngettext(
            "{count:,} match is being played", "{count:,} matches are being played", len(playing)
        ),
    )
    return _draw(sheet, labels, title, picked, columns, note)


def _chances(sheet: Sheet, rows: Sequence[Placing]) -> list[Column]:
    if sheet.over or not sheet.chances:
        return []
    chances = {p.entrant: sheet.chances.get(p.entrant, 0) for p in rows}
    cells = {
        p.entrant: percent(chances[p.entrant]) if p.alive or chances[p.entrant] else "–"
        for p in rows
    }
    return [Column(_("Chance"), cells, CHANCE)]


def _pick(placings: Sequence[Placing], focus: Entrant | None) -> dict[int, Placing]:
    """The top, and the focus with their neighbours, by position."""
    near = next((at for at, placing in enumerate(placings) if placing.entrant == focus), 0)
    return {
        at: placing
        for at, placing in enumerate(placings)
        if len(placings) <= MOST or at < TOP or abs(at - near) <= 1
    }


def _draw(
    sheet: Sheet,
    labels: Labels,
    title: Words,
    rows: Mapping[int, Placing],
    columns: Sequence[Column],
    note: Words | None,
) -> bytes:
    """Names go after the first column."""
    skips = {at for at in rows if at and at - 1 not in rows}
    body = ROW * len(rows) + SKIP * len(skips)
    page = Page(TITLE + HEADINGS + body + 16 + (NOTE_HEIGHT + 4) * bool(note))
    page.text(LEFT + PADDING, TITLE / 2 + 4, title, 34, INK, room=RIGHT - LEFT - PADDING)

    names_left = LEFT + PADDING + columns[0].width + GUTTER
    names_right: float = RIGHT - PADDING
    placed = [(columns[0], names_left - GUTTER)]
    for column in reversed(columns[1:]):
        placed.append((column, names_right))
        names_right -= column.width + GUTTER
    for column, right in placed:
        page.text(right, TITLE + HEADINGS / 2, column.heading, align="right", room=column.width)

    y = TITLE + HEADINGS + ROW / 2
    for count, (at, placing) in enumerate(rows.items()):
        entrant = placing.entrant
        if at in skips:
            page.text(names_left, y - ROW / 2 + SKIP / 2, "· · ·")
            y += SKIP
        if entrant == sheet.focus:
            page.box(LEFT, y - ROW / 2 + 2, RIGHT - LEFT, ROW - 4, FOCUS, INK)
        elif count % 2 == 0:
            page.box(LEFT, y - ROW / 2, RIGHT - LEFT, ROW, PANEL)
        crowned = sheet.over and placing.place == 1
        disqualified = placing.place is None and not placing.alive
        colour = GOLD if crowned else BEATEN if disqualified else INK
        name = labels.fit(entrant, SIZE, names_right - names_left - 48 * crowned)
        width = page.text(names_left, y, name, SIZE, colour)
        if crowned:
            page.crown(names_left + width + 30, y, 34)
        for column, right in placed:
            shade = column.colour if colour == INK else colour
            page.text(right, y, column.cells[entrant], SIZE, shade, "right")
            if column.bars:
                length = max(BAR * column.bars[entrant], 4)
                page.box(right - column.width, y - 8, length, 16, shade, radius=2)
        y += ROW
    if note:
        page.text(
            LEFT + PADDING, page.height - NOTE_HEIGHT / 2 - 10, note, room=RIGHT - LEFT - PADDING
        )
    return page.png()
