"""A knockout, as boxes joined by lines."""

from collections.abc import Sequence

from bot.brackets.model import BYE, Entrant, Pairing, Verdict
from bot.charts.brackets.labels import Labels
from bot.charts.brackets.page import (
    BEATEN,
    CHANCE,
    FOCUS,
    GOLD,
    LEFT,
    LINE,
    LIVE,
    NOTE_HEIGHT,
    PANEL,
    RIGHT,
    SMALL,
    WIDTH,
    Page,
)
from bot.charts.brackets.sheet import Sheet, round_name
from bot.charts.brackets.view import Section, View, is_bye, worth_showing
from bot.charts.canvas import FAINT, GROUND, INK
from bot.charts.fonts import text_width
from bot.records.phrases import percent
from bot.words import Words, _, joined, ngettext, render

HEADING, BANNER, MARGIN = 46, 92, 10
GAP, GUTTER, PADDING = 12, 28, 12
WIDEST = 560
TICK_WIDTH = 24
SIZES = ((34, 58), (30, 50), (28, 48), (SMALL, 46), (SMALL, 38))
"""Of a name, and of the line that it is on. Largest first."""


class Tree:
    def __init__(self, sheet: Sheet, view: View, labels: Labels, size: int, line: int) -> None:
        self.sheet, self.view, self.labels, self.size, self.line = sheet, view, labels, size, line
        self.pitch = 2 * line + GAP
        self.shown = [p for section in view for column in section.columns for p in column]
        self.by_slot = {pairing.slot: pairing for pairing in sheet.pairings}
        winners = [p.entrant for p in sheet.placings if sheet.over and p.place == 1]
        self.champion = winners[0] if len(winners) == 1 else None
        self.alive = {placing.entrant for placing in sheet.placings if placing.alive}
        walkovers = _("w/o = walkover") if any(map(_is_walkover, self.shown)) else None
        self.notes = [note for note in (walkovers, self._left_out()) if note]
        self.has_key = any(p.ready for p in self.shown)

    @property
    def height(self) -> float:
        sections = sum(HEADING + section.depth * self.pitch for section in self.view)
        notes = NOTE_HEIGHT * (self.has_key + len(self.notes))
        return 2 * MARGIN + BANNER * bool(self.champion) + sections + notes

    @property
    def names_fit(self) -> bool:
        return all(sum(self._needs(section)) <= _room(section) for section in self.view)

    def draw(self) -> bytes:
        page = Page(self.height)
        y: float = MARGIN
        if self.champion:
            self._banner(page, self.champion)
            y += BANNER
        for section in self.view:
            self._section(page, section, y)
            y += HEADING + section.depth * self.pitch
        y += NOTE_HEIGHT / 2
        if self.has_key:
            self._key(page, y)
            y += NOTE_HEIGHT
        for note in self.notes:
            page.text(LEFT, y, note)
            y += NOTE_HEIGHT
        return page.png()

    def _left_out(self) -> Words | None:
        slots = {pairing.slot for pairing in self.shown}
        rest = [p for p in worth_showing(self.sheet) if p.slot not in slots and not is_bye(p)]
        if not rest:
            return None
        done, live = sum(p.verdict is not None for p in rest), sum(p.ready for p in rest)
        later = len(rest) - done - live
        counts = joined(
            ", ",
            ngettext("{count:,} finished", "{count:,} finished", done) if done else None,
            ngettext("{count:,} playing", "{count:,} playing", live) if live else None,
            ngettext("{count:,} to come", "{count:,} to come", later) if later else None,
        )
        return _("Matches not shown: {counts}", counts=counts)

    def _banner(self, page: Page, champion: Entrant) -> None:
        name = self.labels.fit(champion, 44, RIGHT - LEFT - 130)
        x, y = (WIDTH - text_width(name, 44) + 72) / 2, MARGIN + BANNER / 2
        page.box(LEFT, y - 38, RIGHT - LEFT, 76, "#3A3422", GOLD)
        page.crown(x - 44, y + 1, 52)
        page.text(x, y, name, 44, GOLD)

    def _key(self, page: Page, y: float) -> None:
        page.live_badge(LEFT + 15, y)
        width = page.text(LEFT + 40, y, _("Playing now"), colour=LIVE, room=300)
        if self.sheet.chances:
            key = _("% = chance of winning the event")
            page.text(RIGHT, y, key, SMALL, CHANCE, "right", room=RIGHT - LEFT - width - 60)

    def _heading(self, column: Sequence[Pairing]) -> str:
        sheet, first = self.sheet, column[0]
        return render(round_name(sheet.format, sheet.rounds, first.part, first.round))

    def _needs(self, section: Section) -> list[float]:
        """The width at which each column would have nothing cut."""
        needs = []
        for column in section.columns:
            widths = [text_width(self._heading(column), SMALL) + 4, 150]
            for pairing in column:
                for entrant in filter(None, (pairing.first, pairing.second)):
                    name = text_width(self.labels.names[entrant], self.size)
                    ends = self._indent(section, column) + self._end_width(pairing, entrant)
                    widths.append(name + ends + 1)
            needs.append(max(widths))
        return needs

    def _widths(self, section: Section) -> list[float]:
        """Spare room is shared equally. If there is none, the widest columns give way."""
        needs, room = self._needs(section), _room(section)
        cap = room
        while sum(min(need, cap) for need in needs) > room:
            cap -= 2
        floor = 0
        while floor < WIDEST and sum(max(min(need, cap), floor + 2) for need in needs) <= room:
            floor += 2
        return [max(min(need, cap), floor) for need in needs]

    def _section(self, page: Page, section: Section, top: float) -> None:
        widths = self._widths(section)
        x = (WIDTH - sum(widths) - GUTTER * (len(widths) - 1)) / 2
        exits: dict[str, tuple[float, float]] = {}
        boxes = []
        for column, width in zip(section.columns, widths, strict=True):
            colour = INK if any(pairing.ready for pairing in column) else FAINT
            page.text(x + 2, top + HEADING / 2, self._heading(column), SMALL, colour, room=width)
            for pairing in column:
                y = top + HEADING + section.rows[pairing.slot] * self.pitch + self.line
                exits[pairing.slot] = x + width, y
                for source in pairing.sources:
                    if source and source.slot in exits:
                        from_x, from_y = exits[source.slot]
                        bend = x - GUTTER / 2
                        page.line([from_x, bend, bend, x], [from_y, from_y, y, y], LINE, 3)
                boxes.append((pairing, x, y, width, self._indent(section, column)))
            x += width + GUTTER
        for box in boxes:
            self._box(page, section, *box)

    def _seed(self, section: Section, pairing: Pairing, entrant: Entrant | None) -> str:
        """It is written only where no line leads back to it, which leaves more room for names."""
        source = pairing.sources[entrant != pairing.first]
        if not entrant or (source and source.slot in section.rows):
            return ""
        return str(self.labels.seeds[entrant])

    def _indent(self, section: Section, column: Sequence[Pairing]) -> float:
        digits = max(len(self._seed(section, p, e)) for p in column for e in (p.first, p.second))
        return PADDING + (text_width("0" * digits, SMALL) + 9 if digits else 0)

    def _remark(self, pairing: Pairing, entrant: Entrant) -> str:
        """What follows a name, unless it is a tick."""
        if pairing.verdict is Verdict.NEITHER or not (pairing.verdict or entrant in self.alive):
            return render(_("out"))
        if pairing.verdict is None and self.sheet.chances and pairing.part != "third":
            return percent(self.sheet.chances.get(entrant, 0))
        return render(_("w/o")) if _is_walkover(pairing) and entrant == pairing.winner else ""

    def _end_width(self, pairing: Pairing, entrant: Entrant) -> float:
        if remark := self._remark(pairing, entrant):
            return text_width(remark, SMALL) + 12 + self._end_padding(pairing)
        return self._end_padding(pairing) + (TICK_WIDTH + 6) * (entrant == pairing.winner)

    @staticmethod
    def _end_padding(pairing: Pairing) -> int:
        return PADDING + 4 * pairing.ready

    def _box(
        self,
        page: Page,
        section: Section,
        pairing: Pairing,
        x: float,
        y: float,
        width: float,
        indent: float,
    ) -> None:
        """y is the line between its two entrants."""
        line = self.line
        page.box(x, y - line, width, 2 * line, PANEL)
        page.line([x, x + width], [y, y], GROUND, 2)
        if pairing.ready:
            page.box(x, y - line, width, 2 * line, None, LIVE)
        for side, entrant in enumerate((pairing.first, pairing.second)):
            middle = y + (side - 0.5) * line
            if not entrant:
                room = width - indent - PADDING
                if gap := self._gap(section, pairing, side, room):
                    page.text(x + indent, middle, gap, SMALL, BEATEN, room=room)
                continue
            if entrant == self.sheet.focus:
                page.box(x, middle - line / 2, width, line, FOCUS, INK)
            if seed := self._seed(section, pairing, entrant):
                page.text(x + indent - 9, middle, seed, align="right")
            self._entrant(page, pairing, entrant, x + indent, x + width, middle)
        if pairing.ready:
            page.live_badge(x + width, y)

    def _entrant(
        self, page: Page, pairing: Pairing, entrant: Entrant, left: float, right: float, y: float
    ) -> None:
        lost = pairing.verdict is not None and entrant != pairing.winner
        crowned = entrant == self.champion and pairing is self._last_match(entrant)
        faint = FAINT if entrant == self.sheet.focus else BEATEN
        colour = GOLD if crowned else faint if lost else INK
        name = self.labels.fit(entrant, self.size, right - left - self._end_width(pairing, entrant))
        page.text(left, y, name, self.size, colour)
        right -= self._end_padding(pairing)
        if remark := self._remark(pairing, entrant):
            page.text(right, y, remark, SMALL, colour if pairing.verdict else CHANCE, "right")
        elif crowned:
            page.crown(right - TICK_WIDTH / 2, y, 28)
        elif entrant == pairing.winner:
            page.tick(right - TICK_WIDTH / 2, y, INK)

    def _last_match(self, entrant: Entrant) -> Pairing | None:
        return next((p for p in reversed(self.shown) if entrant in (p.first, p.second)), None)

    def _gap(self, section: Section, pairing: Pairing, side: int, room: float) -> str:
        """What to write where there is no entrant: nothing, if a line shows who may come."""
        if (pairing.first, pairing.second)[side] == BYE:
            return render(_("bye"))
        source = pairing.sources[side]
        if not source or source.slot in section.rows:
            return ""
        feeder = self.by_slot[source.slot]
        choices = [render(_origin(pairing, side))]
        if feeder.first and feeder.second and pairing.part != "final":
            first, second = self.labels.names[feeder.first], self.labels.names[feeder.second]
            choices.insert(0, render(_("{first} or {second}", first=first, second=second)))
        return next((text for text in choices if text_width(text, SMALL) <= room), "")


def _origin(pairing: Pairing, side: int) -> Words:
    if pairing.part == "third":
        return _("Semi-final loser")
    if pairing.part == "final":
        return _("Losers' champion") if side else _("Winners' champion")
    source = pairing.sources[side]
    return _("From winners") if source and not source.winner else _("To be decided")


def _is_walkover(pairing: Pairing) -> bool:
    unplayed = pairing.verdict in (Verdict.FIRST_UNPLAYED, Verdict.SECOND_UNPLAYED)
    return unplayed and not is_bye(pairing)


def _room(section: Section) -> float:
    return RIGHT - LEFT - GUTTER * (len(section.columns) - 1)
