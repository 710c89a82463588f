"""Which matches of a knockout to show, and on which row."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.brackets.model import BYE, Pairing, Part
from bot.charts.brackets.sheet import Sheet

COLUMNS = 3
_SECTIONS: Sequence[Sequence[Part]] = (("main",), ("third",), ("losers",), ("final", "reset"))


@dataclass(frozen=True)
class Section:
    """A part of the bracket, drawn under headings of its own."""

    columns: Sequence[Sequence[Pairing]]
    rows: Mapping[str, float]
    """By slot, from 0. A match is level with the middle of those that feed it."""

    @property
    def depth(self) -> float:
        return max(self.rows.values()) + 1


type View = Sequence[Section]


def is_bye(pairing: Pairing) -> bool:
    return BYE in (pairing.first, pairing.second)


def worth_showing(sheet: Sheet) -> list[Pairing]:
    """Not the losers' byes, which are only plumbing, nor a second final that may not be needed."""
    return [
        pairing
        for pairing in sheet.pairings
        if (pairing.part != "losers" or not is_bye(pairing))
        and (pairing.part != "reset" or pairing.fixture)
    ]


def overviews(sheet: Sheet) -> Iterable[list[Pairing]]:
    """The rounds being played and those next to them: fullest first, then with less and less."""
    pairings = worth_showing(sheet)
    shown = [*_current(pairings, "main"), *_current(pairings, "losers")]
    if any(p.part == "main" and p.round == sheet.rounds["main"] for p in shown):
        shown += [p for p in pairings if p.part not in ("main", "losers")]
    yield shown
    begun = {p.part for p in shown if p.first or p.second}
    yield [p for p in shown if p.part in begun]
    yield [p for p in shown if p.part in begun and p.verdict is None]
    playing = {p.part for p in shown if p.ready}
    yield [p for p in shown if p.part in playing and p.verdict is None]


def _current(pairings: Sequence[Pairing], part: Part) -> list[Pairing]:
    own = [p for p in pairings if p.part == part]
    rounds = _window(own, min((p.round for p in own if p.verdict is None), default=len(pairings)))
    return [p for p in own if p.round in rounds]


def _window(part: Sequence[Pairing], start: int) -> list[int]:
    """As many rounds as there are columns: from `start`, or else the last."""
    rounds = sorted({p.round for p in part})
    later = [round for round in rounds if round >= start]
    return later[:COLUMNS] if len(later) >= COLUMNS else rounds[-COLUMNS:]


def path(sheet: Sheet) -> list[Pairing]:
    """The focus's latest match, then those that it leads to, won or lost."""
    pairings = worth_showing(sheet)
    own = [p for p in pairings if sheet.focus and sheet.focus in (p.first, p.second)]
    if not own:
        return []
    latest = next((p for p in own if p.verdict is None), own[-1])
    if latest.verdict:
        return [latest]
    onward = {latest.slot}
    for pairing in sheet.pairings:
        if is_bye(pairing) and _fed_by(pairing) & onward:
            onward.add(pairing.slot)
    return [latest, *(p for p in pairings if _fed_by(p) & onward)]


def neighbourhood(sheet: Sheet) -> list[Pairing]:
    """The focus's branch of the bracket, and the matches that decide whom they meet next."""
    pairings = worth_showing(sheet)
    latest, *onward = path(sheet)
    part = [p for p in pairings if p.part == latest.part]
    rounds = _window(part, latest.round if latest.ready else latest.round - 1)
    part = [p for p in part if p.round in rounds]
    branch = {latest.slot}
    for pairing in part:
        if _fed_by(pairing) & branch:
            branch.add(pairing.slot)
    for pairing in reversed(part):
        if pairing.slot in branch:
            branch |= _fed_by(pairing)
    feeders = {slot for p in (latest, *onward) for slot in _fed_by(p)}
    deciders = [p for p in pairings if p.slot in feeders and p.ready]
    return [p for p in part if p.slot in branch] + [
        p for p in pairings if p.part != latest.part and (p in onward or p in deciders)
    ]


def _fed_by(pairing: Pairing) -> set[str]:
    return {source.slot for source in pairing.sources if source}


def without_empty_columns(sheet: Sheet, shown: Sequence[Pairing]) -> list[Pairing]:
    """Gives names the room of a third column that nobody has reached, unless it is a final."""
    spare: list[Pairing] = []
    for section in arrange(shown):
        last = section.columns[-1]
        empty = not any(p.first or p.second for p in last)
        if empty and len(section.columns) == COLUMNS and last[0].round < sheet.rounds[last[0].part]:
            spare += last
    return [pairing for pairing in shown if pairing not in spare]


def arrange(shown: Sequence[Pairing]) -> View:
    sections = ([p for p in shown if p.part in parts] for parts in _SECTIONS)
    return [_section(pairings) for pairings in sections if pairings]


def _section(pairings: Sequence[Pairing]) -> Section:
    by_slot = {pairing.slot: pairing for pairing in pairings}
    columns: dict[tuple[Part, int], list[Pairing]] = {}
    for pairing in sorted(pairings, key=lambda p: (p.part, p.round)):
        columns.setdefault((pairing.part, pairing.round), []).append(pairing)
    rows: dict[str, float] = {}

    def place(pairing: Pairing) -> float:
        if pairing.slot not in rows:
            feeders = [place(by_slot[s.slot]) for s in pairing.sources if s and s.slot in by_slot]
            free = max(rows.values(), default=-1) + 1
            rows[pairing.slot] = sum(feeders) / len(feeders) if feeders else free
        return rows[pairing.slot]

    for column in reversed(columns.values()):
        for pairing in column:
            place(pairing)
    return Section(list(columns.values()), rows)
