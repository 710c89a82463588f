"""A row for each player, in matches that may have more than two sides."""

from collections import Counter
from itertools import chain, islice

from bot.errors import LadderError
from bot.files.choices import ask
from bot.files.headers import Layout
from bot.files.placings import finishes
from bot.files.placings.figures import (
    UNFINISHED,
    is_absent,
    is_unfinished,
    place_in,
    read_place,
    read_points,
)
from bot.files.placings.finishes import SURVEYED, Finish, Written
from bot.files.shapes import players
from bot.files.shapes.doubts import Doubts
from bot.files.shapes.gathering import ABOUT_THE_WHOLE_FILE, BadRow, Gathering
from bot.files.shapes.grouping import grouped
from bot.files.tables import Row
from bot.files.vocabulary import means, remarked, word
from bot.names import name_key
from bot.scores import parse_score
from bot.words import _

type Group = list[list[str]]

_NOT_FINISHED = "retired", "dq", "walkover"


def read(found: Gathering) -> None:
    groups = grouped(found)
    top = [*islice(groups, SURVEYED)]
    kinds = Counter(_kind(found.layout, [cells for _line, cells in rows]) for rows in top)
    if found.free_for_all or _are_free_for_alls(found, kinds):
        reader = _Reader(found, level_are_mates=_level_are_mates(found, kinds))
        finishes.gather(found, chain(top, groups), reader.match)
    else:
        players.read(found, chain(top, groups))


def _kind(layout: Layout, group: Group) -> str:
    column = (layout.result or layout.place or layout.points)[0]
    said = Counter(word(cells[column]) for cells in group)
    if all(means(text, "no_result") for text in said):
        return "unplayed"
    if len(group) <= 2:
        return "duel"
    if layout.team and all(cells[layout.team[0]] for cells in group):
        teams = {name_key(cells[layout.team[0]]) for cells in group}
        if len(teams) > 2:
            return "many"
        return "clubs" if layout.place and len(said) > 2 else "named teams"
    if len(said) == 1:
        return "level"
    if len({*said.values()}) > 1 or len(said) == len(group):
        return "many"
    # 1, 1, 3, 3 is how ties are written, and 1, 1, 2, 2 how doubles are.
    skips_places = column in layout.place and 2 not in map(place_in, said)
    return "level groups" if len(said) > 2 or skips_places else "halves"


def _are_free_for_alls(found: Gathering, kinds: Counter[str]) -> bool:
    """A few odd matches among two-sided ones may be slips, and are asked about when they come."""
    many, against = kinds["many"] + kinds["level groups"], kinds["halves"]
    if kinds["clubs"] > kinds["named teams"]:
        many += kinds["clubs"]
    if not against:
        many += kinds["level"]
    if found.layout.result:
        against += kinds["duel"] + kinds["named teams"]
    return many > against or found.choices.answers.get("sides") == "many"


def _level_are_mates(found: Gathering, kinds: Counter[str]) -> bool:
    if found.layout.exported or kinds["level groups"] + kinds["halves"] <= kinds["many"]:
        return False
    question = _("In most matches, players finish level in equal groups. Are those teams?")
    options = {"teams": _("They are team-mates"), "ties": _("They tied")}
    return ask(found.choices.answers, question, "level", options) == "teams"


class _Reader:
    def __init__(self, found: Gathering, *, level_are_mates: bool) -> None:
        self._found, self._layout, self._answers = found, found.layout, found.choices.answers
        self._level_are_mates, self._doubts = level_are_mates, Doubts(found)
        self._said = self._layout.place or self._layout.result or self._layout.points

    def match(self, rows: list[Row]) -> Written | str:
        try:
            return self._match(rows)
        except ABOUT_THE_WHOLE_FILE:
            raise
        except LadderError:
            for row in rows:
                self._check_alone(row, [cells for _line, cells in rows])
            raise

    def _check_alone(self, row: Row, group: Group) -> None:
        """To name the line that needs mending, which may be far from its match's first."""
        try:
            if self._took_part(row[1]):
                self._side([row[1]], group, [], with_points=not self._layout.exported)
        except ABOUT_THE_WHOLE_FILE:
            raise
        except LadderError as problem:
            raise BadRow(row[0], problem.words) from None

    def _match(self, rows: list[Row]) -> Written | str:
        found, layout = self._found, self._layout
        group = [cells for _line, cells in rows if self._took_part(cells)]
        if why := self._no_match(group):
            return why
        found.left_out["absent"] += len(rows) - len(group)
        if len(group) == 1 < len(rows):
            return "walkover"
        teams = self._teams(group)
        score = self._score(teams)
        stopped = self._stopped(group)
        sides = [self._side(team, group, stopped, with_points=not score) for team in teams]
        if layout.result and not layout.place and all(side.place == 0 for side in sides):
            question = _("In some matches, nobody won. What does that mean?")
            if not self._doubts.is_draw(question, "none"):
                return "unplayed"
        # Whichever row comes first, the match has the same time.
        row = min(rows, key=lambda row: found.date_cell(row[1]))
        return Written((rows[0][0], row[1]), sides, score)

    def _took_part(self, cells: list[str]) -> bool:
        if self._layout.exported:
            return True
        text = cells[self._said[0]]
        if self._layout.place and place_in(text) == 0:
            return read_place(text, self._answers) is not None
        return not (is_absent(text) or means(cells[self._layout.players[0]], "bye"))

    def _no_match(self, group: Group) -> str | None:
        layout = self._layout
        said = {layout.words.get(text, text) for text in (c[self._said[0]] for c in group)}
        if all(means(text, "no_result") or remarked(text) == "unplayed" for text in said):
            return "unplayed"
        if not self._found.marks.exist:
            return None
        marks = [self._found.marks.of(cells) for cells in group]
        if any("unplayed" in own for own in marks):
            return "unplayed"
        # A forfeit in only some of the rows is those players' own.
        return next((why for why in ("bye", "walkover") if all(why in own for own in marks)), None)

    def _stopped(self, group: Group) -> Group:
        """Those who didn't finish, going by a status or a note."""
        marks = self._found.marks
        if not marks.exist:
            return []
        marked = [cells for cells in group if not {*marks.of(cells)}.isdisjoint(_NOT_FINISHED)]
        return marked if len(marked) < len(group) else []

    def _teams(self, group: Group) -> list[Group]:
        layout = self._layout
        column = self._said if self._level_are_mates else layout.team
        if not column or "alone" in (self._answers.get("mates"), self._answers.get("add")):
            return [[cells] for cells in group]
        teams: dict[str | int, Group] = {}
        for position, cells in enumerate(group):
            teams.setdefault(name_key(cells[column[0]]) or position, []).append(cells)
        return [*teams.values()]

    def _score(self, teams: list[Group]) -> str | None:
        """An export has a two-sided score in place of points, from each side."""
        if not (self._layout.exported and self._layout.points and len(teams) == 2):
            return None
        text = teams[0][0][self._layout.points[0]]
        score = None if "e-" in text else parse_score(text)
        return str(score) if score else None

    def _side(self, team: Group, group: Group, stopped: Group, *, with_points: bool) -> Finish:
        layout = self._layout
        seated = [self._found.entrants.side(cells, layout.players) for cells in team]
        if not all(seated):
            raise self._found.player_missing(layout.players)
        places = {self._place(cells, group) for cells in team}
        if len(places) > 1:
            self._mates_differ()
        place = UNFINISHED if all(cells in stopped for cells in team) else places.pop()
        points = self._points(team) if with_points and layout.points else None
        return Finish([*chain.from_iterable(seated)], place, points)

    def _place(self, cells: list[str], group: Group) -> float:
        layout, text = self._layout, cells[self._said[0]]
        if layout.place:
            place = read_place(text, self._answers)
            return UNFINISHED if place is None else place
        if is_unfinished(text) and not any(text == row[layout.players[0]] for row in group):
            return UNFINISHED
        return -players.standing(layout, cells, group) if layout.result else 0

    def _mates_differ(self) -> None:
        question = _(
            "Players with the same “{column}” finished in different places. Did each play alone?",
            column=self._layout.title(self._layout.team[0]),
        )
        options = {"alone": _("Each played alone"), "slips": _("No, those are mistakes")}
        ask(self._answers, question, "mates", options)
        raise LadderError(_("Team-mates in its match have different results."))

    def _points(self, team: Group) -> float | None:
        layout = self._layout
        own = [
            read_points(cells[layout.points[0]], self._answers, exported=layout.exported)
            for cells in team
        ]
        given = [points for points in own if points is not None]
        if len({*given}) <= 1 and self._answers.get("add") != "yes":
            return given[0] if given else None
        if layout.place or layout.result:
            return None  # They are each player's own, and not the side's.
        options = {"yes": _("Yes"), "alone": _("No, each played alone")}
        ask(self._answers, players.whether_to_add(layout), "add", options)
        return sum(given) if given else None
