"""Shapes that we don't take: what was seen, and a form that works."""

import re

from bot.files.headers import cells_in, mostly, roles_in
from bot.files.vocabulary import hints, plain
from bot.names import name_key
from bot.words import Words, _, joined

_LIST = re.compile(r"\w\s*[,;/+&]\s*\w")
_NAME_AND_POINTS = re.compile(r"[^\W\d]\W{0,3}\d+\)?(?:\s*[-+,;/|&]\s*|\s+|$)")


def _form_that_works() -> Words:
    return _(
        "Give each match a row, such as “2026-03-31,Ann,Ben,3-1” under the header “date,player"
        " 1,player 2,score”. For free-for-alls, give each player a row under"
        " “match,played_at,player,points”."
    )


def how_to_name_free_for_alls() -> Words:
    return _("For free-for-alls, name every player's column as the first side, and no second side.")


def seen_in(header: list[str], below: list[list[str]]) -> Words | None:
    """For a table that wasn't recognised."""
    roles = roles_in([*map(plain, header)], {})
    listed = None
    for column, heading in enumerate(header):
        cells = [cell[:200] for cell in cells_in(below, [column])]
        if mostly([len(_NAME_AND_POINTS.findall(cell)) > 1 for cell in cells]):
            seen = _(
                "The column “{column}” packs names and scores into one cell, like “{example}”.",
                column=heading[:40],
                example=cells[0][:40],
            )
            return joined(" ", seen, _form_that_works())
        if plain(heading) == "players" and mostly([bool(_LIST.search(cell)) for cell in cells]):
            seen = _("The column “{column}” lists a match's players in one cell.", column=heading)
            listed = joined(" ", seen, _form_that_works())
    if len(roles["first"] + roles["second"]) == 0 and _is_cross_table(header, below):
        seen = _("This looks like a grid of results, with the players along both edges.")
        return joined(" ", seen, _form_that_works())
    if _has_a_column_for_each_match(header):
        seen = _("This looks like a row for each player and a column for each match.")
        return joined(" ", seen, _form_that_works())
    return listed


def _has_a_column_for_each_match(header: list[str]) -> bool:
    numbered = [text for text in header if any(map(str.isdecimal, text))]
    stems = [re.sub(r"\d", "", plain(text)) for text in numbered]
    matches = [not stem or hints(stem, "match") or hints(stem, "loose_match") for stem in stems]
    return sum(hints(text, "player") for text in header) == 1 and sum(matches) > 1


def _is_cross_table(header: list[str], below: list[list[str]]) -> bool:
    names = {*map(name_key, header[1:])} - {""}
    edge = {*map(name_key, cells_in(below, [0]))}
    return len(names) > 2 and mostly([name in edge for name in names])
