"""Recognising a column for each player, as in `Ann, Ben, Cat` or `Ann's place, Ben's place`."""

import re
from itertools import combinations

from bot.files.headers import Layout, cells_in, date_columns, mostly, roles_in
from bot.files.placings.figures import hold_figures, hold_names
from bot.files.placings.seats import FEWEST_SEATS, winners_among
from bot.files.vocabulary import hints, plain, role_of
from bot.names import name_key

_BETWEEN_WORDS = re.compile(r"(?:['’]s)?[\s_:(-]+")


def column_for_each_player(line: int, header: list[str], below: list[list[str]]) -> Layout | None:
    layout = Layout(header, line + 1, across=True, date=date_columns(header, below))
    roles = roles_in([*map(plain, header)], {})
    if roles["first"] or roles["second"] or any(hints(text, "player") for text in header):
        return None
    spare = [c for c, text in enumerate(header) if c not in layout.date and not role_of(text)]
    texts = [column for column in spare if not hold_figures(cells_in(below, [column]))]
    if _name_the_same_people(texts, below):
        return None
    victors = [c for c, text in enumerate(header) if role_of(text) and _starts_with_a_name(text)]
    figures = [column for column in spare if column not in texts]
    figures = sorted(figures + [c for c in victors if hold_figures(cells_in(below, [c]))])
    figures = [column for column in figures if not _is_an_extreme(column, header, figures, below)]
    if not _by_their_headers(layout, figures):
        bare = [column for column in figures if _could_be_a_name(header[column])]
        filled = [column for column in bare if cells_in(below, [column])]
        if len(filled) < (FEWEST_SEATS if texts or not layout.date else 2):
            return None
        if texts and not layout.date:
            return None  # A table of standings, or a grid of results.
        layout.sides, layout.names = (bare, []), header
    winner = [column for column in roles["winner"] if column not in layout.players][:1]
    winners = cells_in(below, winner)
    if mostly([bool(winners_among(layout, layout.names, text)) for text in winners]):
        layout.winner = winner
    return layout


def name_these(layout: Layout) -> None:
    """For the columns that the user has picked."""
    if not _by_their_headers(layout, layout.players):
        layout.names = layout.header


def _name_the_same_people(columns: list[int], below: list[list[str]]) -> bool:
    cells = [cells_in(below, [column]) for column in columns[:50]]
    names = [{*map(name_key, its)} for its in cells if hold_names(its)]
    return any(one & other for one, other in combinations(names, 2))


def _starts_with_a_name(heading: str) -> bool:
    return hints(_BETWEEN_WORDS.split(heading)[0], "also_a_name")


def _is_an_extreme(
    column: int, header: list[str], figures: list[int], below: list[list[str]]
) -> bool:
    """“Max” is a player, unless the column only ever repeats another's figure."""
    if plain(_BETWEEN_WORDS.split(header[column])[0]) not in ("max", "min"):
        return False
    others = [other for other in figures if other != column]
    return all({*cells_in([row], [column])} <= {*cells_in([row], others)} for row in below)


def _could_be_a_name(text: str) -> bool:
    if hints(text, "also_a_name"):
        return True
    kinds = "not_a_player", "match", "loose_match", "place", "own_points", "own_result"
    lettered = any(map(str.isalpha, text)) or text.startswith("<@")
    return lettered and not (role_of(text) or any(hints(text, kind) for kind in kinds))


def _by_their_headers(layout: Layout, columns: list[int]) -> bool:
    """Whether headers such as “Ann's place” give both the players and what their numbers are."""
    places, points = (
        {name: c for c in columns if (name := _owner(layout.heading(c), kind))}
        for kind in ("place", "own_points")
    )
    players = places if len(places) > 1 else points
    if len(players) < 2:
        return False
    layout.sides, layout.names = ([*players.values()], []), [""] * len(layout.header)
    for name, column in players.items():
        layout.names[column] = name
    if players is places:
        layout.place = layout.players
    if players.keys() <= points.keys():
        layout.points = [points[name] for name in players]
    return True


def _owner(heading: str, kind: str) -> str | None:
    for gap in _BETWEEN_WORDS.finditer(heading[:200]):
        before, after = heading[: gap.start()], heading[gap.end() :].removesuffix(")")
        for name, rest in (before, after), (after, before):
            if hints(rest, kind) and _could_be_a_name(name):
                return name
    return None
