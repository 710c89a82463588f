"""Holding a layout up to the first rows, and saying or asking what looks wrong."""

import re
from collections.abc import Mapping
from typing import NoReturn

from bot.files.choices import Choices, ask
from bot.files.columns import UnknownColumns, sample
from bot.files.headers import Layout, cells_in, mirrored, mostly
from bot.files.outcomes import number, result_word, stated
from bot.files.shapes import codes, unsupported
from bot.files.shapes.long_layout import row_for_each_player
from bot.files.tables import Row
from bot.files.vocabulary import ending_in, hints, means, plain, remarked, role_of
from bot.names import name_key
from bot.words import Words, _, joined

MOST_WORDS_ASKED = 5


def settle(layout: Layout, top: list[Row], choices: Choices) -> None:
    checks = _Checks(layout, top, choices.answers)
    if layout.match:
        checks.numbers_for_results()
    elif not layout.across:
        if choices.columns.first:
            checks.sides_hold_names()
            checks.points_are_these_sides()
            checks.headed_winners()
        codes.settle(layout, checks.rows, choices.answers)
        checks.one_sides_points(named=bool(choices.columns.first))
        if choices.columns.first:
            checks.only_draws_marked()
        checks.other_players()
        checks.score_from_both_sides()
    checks.unknown_words()
    checks.find_remarks()


class _Checks:
    def __init__(self, layout: Layout, top: list[Row], answers: dict[str, str]) -> None:
        self.layout, self.top, self.answers = layout, top, answers
        body = [cells for line, cells in top if line >= layout.first_line]
        self.width = max([layout.width, *map(len, body)])
        self.rows = [c + [""] * (self.width - len(c)) for c in body if c != layout.header]
        self.names = {*map(name_key, cells_in(self.rows, layout.players))}

    def _ask(self, question: Words, key: str, options: Mapping[str, Words]) -> str:
        return ask(self.answers, question, key, options)

    def _confirmed(self, question: Words, key: str) -> bool:
        return self._ask(question, key, {"yes": _("Yes"), "no": _("No")}) == "yes"

    def _refuse(self, why: Words) -> NoReturn:
        raise UnknownColumns(why, sample(self.top))

    def _spare(self) -> list[int]:
        return sorted({*range(len(self.layout.header) or self.width)} - self.layout.used)

    def _role(self, column: int) -> str | None:
        return role_of(self.layout.heading(column))

    def _names_a_player(self, column: int) -> list[bool]:
        """For each filled cell, whether it is one of its row's players."""
        return [
            name_key(row[column]) in (name_key(row[c]) for c in self.layout.players)
            for row in self.rows
            if row[column]
        ]

    def sides_hold_names(self) -> None:
        by_player = row_for_each_player(0, self.layout.header, self.rows)
        if by_player and {*self.layout.players} == {*by_player.players, *by_player.team}:
            self._refuse(
                _("This table has a row for each player. Import it without naming the columns.")
            )
        for column in self.layout.players:
            if mostly([number(cell) is not None for cell in cells_in(self.rows, [column])]):
                seen = _("The column “{column}” holds numbers.", column=self.layout.title(column))
                if hints(self.layout.heading(column), "placing"):
                    self._refuse(joined(" ", seen, unsupported.how_to_name_free_for_alls()))
                question = joined(" ", seen, _("Does each stand for a player?"))
                if not self._confirmed(question, "numbers"):
                    self._refuse(_("Name the columns that hold the players."))

    def points_are_these_sides(self) -> None:
        layout = self.layout
        for column in layout.points + layout.result:
            if hints(layout.heading(column), "not_a_score"):
                title = layout.title(column)
                self._refuse(_("The column “{column}” is not a result or a score.", column=title))
        if not layout.points:
            return
        sides = [self._role(side[0]) for side in layout.sides]
        points = [self._role(column) for column in layout.points]
        by_winner = all(hints(layout.heading(c), "of_the_winner") for c in layout.points)
        if by_winner and sides == ["first", "second"]:
            self._refuse(
                _("Those are the winner's and the loser's points. Name the winner's column.")
            )
        crossed = {"first": "second_points", "second": "first_points"}
        if by_winner:
            crossed = {"winner": "second_points", "loser": "first_points"}
        if points[0] and crossed.get(sides[0] or "") == points[0]:
            self._refuse(_("The scores are named in the opposite order to the sides."))
        pairs = [[number(row[column]) for column in layout.points] for row in self.rows]
        behind = [
            ours < theirs for ours, theirs in pairs if ours is not None and theirs is not None
        ]
        places = all(hints(layout.heading(column), "low_wins") for column in layout.points)
        if len(behind) >= 4 and all(behind) and sides[0] != "loser" and not places:
            question = _("By these scores, the second side won every match. Is that right?")
            if not self._confirmed(question, "second-won"):
                self._refuse(_("Name the first side's score first."))

    def headed_winners(self) -> None:
        """What the headers say of who won must agree with the columns named."""
        layout = self.layout
        first, second = ({*map(self._role, side)} for side in layout.sides)
        if first == {"loser"} and second == {"winner"}:
            if layout.first_won:
                self._refuse(_("With no outcome, the first side won. Name the winners first."))
        elif first == {"winner"} and second == {"loser"}:
            layout.first_won = True
        elif [*map(self._role, layout.result)] == ["loser"]:
            if mostly(self._names_a_player(layout.result[0])):
                layout.winner, layout.result, layout.names_the_loser = layout.result, [], True
        else:
            winners = [column for column in self._spare() if self._role(column) == "winner"]
            layout.winner = [c for c in winners if mostly(self._names_a_player(c))]
            if layout.first_won and not layout.winner:
                self._no_outcome_left_out()
        layout.draw = [column for column in self._spare() if self._role(column) == "draw"]

    def _no_outcome_left_out(self) -> None:
        for column in self._spare():
            results = [stated(cell) for cell in cells_in(self.rows, [column])]
            if self._role(column) == "result" and None not in results and 0 in results:
                question = _(
                    "The column “{column}” holds losses. Did the first side win every match?",
                    column=self.layout.title(column),
                )
                if not self._confirmed(question, "first-won"):
                    self._refuse(_("Name the column of results as the outcome."))

    def one_sides_points(self, *, named: bool) -> None:
        layout = self.layout
        values = [number(cell) for cell in cells_in(self.rows, layout.result)]
        numbers = {value for value in values if value is not None}
        if layout.first_won or not mostly([value is not None for value in values]):
            return
        if not named and (layout.winner or layout.sets or not numbers <= {0, 1, 2}):
            return
        above_one = [value is not None and value > 1 for value in values]
        if numbers <= {0, 0.5, 1} or (sum(above_one) == 1 and len(values) > 10):
            return
        options = {"first": _("The first side, always"), "second": _("The second side, always")}
        if numbers <= {0, 1, 2}:
            options["side"] = _("1 is the first side, 2 the second")
            if 0 in numbers:
                options["side"] = _("1 is the first side, 2 the second, 0 a draw")
            options["points"] = _("2 is a win, 1 a draw, 0 a loss")
        question = _(
            "The column “{column}” holds numbers up to {most:g}, like one side's points. Who won?",
            column=layout.title(layout.result[0]),
            most=max(numbers),
        )
        answer = self._ask(question, "won", options)
        if answer == "points":
            layout.words |= {"2": "win", "1": "draw", "0": "loss"}
            return
        if answer == "side":
            layout.winner, layout.words["0"] = layout.result, "draw"
        elif answer == "second":
            layout.sides = layout.sides[1], layout.sides[0]
        layout.result, layout.first_won = [], answer != "side"

    def only_draws_marked(self) -> None:
        layout = self.layout
        cells = cells_in(self.rows, layout.result)
        if layout.first_won or not layout.result or len(cells) == len(self.rows):
            return
        if all(remarked(cell) or result_word(cell) == 0.5 for cell in cells):
            question = _(
                "The column “{column}” never says who won. What does an empty cell mean?",
                column=layout.title(layout.result[0]),
            )
            options = {"first": _("The first side won"), "unplayed": _("Not played")}
            layout.first_won = self._ask(question, "empty", options) == "first"

    def other_players(self) -> None:
        layout = self.layout
        numbered = {re.sub(r"\d+", "#", plain(layout.heading(c))) for c in layout.players}
        for column in self._spare():
            heading, cells = layout.heading(column), cells_in(self.rows, [column])
            if hints(heading, "not_playing") or mostly(self._names_a_player(column)):
                continue
            sibling = heading and re.sub(r"\d+", "#", plain(heading)) in numbered
            known = [name_key(cell) in self.names and number(cell) is None for cell in cells]
            headed = self._role(column) in ("first", "second", "unclear")
            if cells and (sibling or (headed and not hints(heading, "club")) or mostly(known)):
                seen = _(
                    "The column “{column}” names more players, such as {name}.",
                    column=layout.title(column),
                    name=cells[0][:40],
                )
                question = joined(" ", seen, _("Did they play in these matches?"))
                if self._confirmed(question, "others"):
                    advice = _("Name the columns of all the players.")
                    self._refuse(joined(" ", seen, advice, unsupported.how_to_name_free_for_alls()))

    def score_from_both_sides(self) -> None:
        layout = self.layout
        if mirrored(self.rows, layout.sets) and self._role(layout.sets[0]) != "sets":
            question = _(
                "Two columns hold one score, from each side. Which is the one for “{side}”?",
                side=layout.title(layout.sides[0][0]),
            )
            options = {str(c + 1): joined("", layout.title(c)) for c in layout.sets}
            layout.result, layout.sets = [int(self._ask(question, "score", options)) - 1], []

    def numbers_for_results(self) -> None:
        layout = self.layout
        values = [number(cell) for cell in cells_in(self.rows, layout.result)]
        names_teams = {*cells_in(self.rows, layout.result)} <= {*cells_in(self.rows, layout.team)}
        if any(value is not None and value > 1 for value in values) and not names_teams:
            question = _(
                "Which wins in the column “{column}”?", column=layout.title(layout.result[0])
            )
            options = {"high": _("The higher number"), "low": _("The lower number")}
            if self._ask(question, "wins", options) == "high":
                layout.points, layout.place = layout.result, []
            else:
                layout.place = layout.result
            layout.result = []

    def unknown_words(self) -> None:
        layout = self.layout
        if layout.first_won or layout.winner or (layout.points and not layout.match):
            return
        cells = cells_in(self.rows, layout.result[:1])
        named = self.names | {*map(name_key, layout.header + cells_in(self.rows, layout.team))}
        unknown = [cell for cell in cells if _is_unknown(cell) and name_key(cell) not in named]
        if layout.match and all(means(cell, "yes") or means(cell, "no") for cell in cells):
            return
        if 4 * len(unknown) < len(cells) or not 0 < len({*map(plain, unknown)}) <= MOST_WORDS_ASKED:
            return
        options = {"win": _("A win"), "loss": _("A loss"), "draw": _("A draw")}
        options["unplayed"] = _("Not played")
        # Among other languages' letters, D may be a defeat.
        for text in dict.fromkeys(unknown + [cell for cell in cells if cell in ("D", "d")]):
            player = layout.title(layout.players[0])
            question = _("What does “{text}” mean for “{column}”?", text=text, column=player)
            layout.words[text] = self._ask(question, f"means-{plain(text)}", options)

    def find_remarks(self) -> None:
        """Columns that can say that a match was not played out."""
        layout = self.layout
        for column in self._spare():
            heading, cells = layout.heading(column), cells_in(self.rows, [column])
            flag = remarked(re.sub(r"(?i)^(?:is|was)[ _]?|\?$", "", heading))
            ticks = [means(cell, "yes") or means(cell, "no") for cell in cells]
            if self._role(column) == "status":
                layout.status.append(column)
            elif hints(heading, "counts") and mostly(ticks):
                layout.required.append(column)
            elif hints(heading, "struck_out"):
                layout.flags[column] = "unplayed"
            elif flag and all(ticks):
                layout.flags[column] = flag
            elif self._role(column) == "remark" or self._holds_remarks(column, cells):
                layout.remarks.append(column)

    def _holds_remarks(self, column: int, cells: list[str]) -> bool:
        draws = [cell for cell in cells if remarked(cell) == "draw"]
        # A column that is always filled in may be of something else, such as "play" or "draw".
        if draws and self.layout.first_won and len(cells) == len(self.rows):
            question = _(
                "Does “{text}” in the column “{column}” mean that the match was drawn?",
                text=draws[0][:40],
                column=self.layout.title(column),
            )
            return self._confirmed(question, f"drawn{column + 1}")
        return any(map(_is_plainly_a_remark, cells))


def _is_unknown(text: str) -> bool:
    is_word = text.isalpha() and len(text) <= 12
    return is_word and not (stated(text) is not None or ending_in(text) or means(text, "no_result"))


def _is_plainly_a_remark(text: str) -> bool:
    """Short words may be anything in a column that we don't know: a country, a map, a deck."""
    return bool(remarked(text)) and (len(text) > 5 or text.lower() in ("w/o", "w.o.", "dq", "draw"))
