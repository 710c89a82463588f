"""Shapes that we don't take: what was seen, and a form that works."""

import re

from bot.files.headers import cells_in, mostly, roles_in
from bot.files.vocabulary import hints, plain
from bot.names import name_key
from bot.words import Words, _, joined

_NAME_AND_POINTS = re.compile(r"[^\W\d]\W{0,3}\d+\)?(?:\s*[-+,;/|&]\s*|\s+|$)")


def _form_that_works() -> Words:
    return _(
        "Give each match a row with two sides, such as “2026-03-31,Ann,Ben,3-1” under the header"
        " “date,player 1,player 2,score”."
    )


def free_for_alls() -> Words:
    seen = _("These look like free-for-alls, and a match here has two sides.")
    return joined(" ", seen, _form_that_works())


def seen_in(header: list[str], below: list[list[str]]) -> Words | None:
    """For a table that wasn't recognised."""
    roles = roles_in([*map(plain, header)], {})
    winners = cells_in(below, roles["winner"])
    players = {*map(name_key, cells_in(below, roles["first"] + roles["second"] + roles["unclear"]))}
    one_winner = len(roles["winner"]) == 1 and mostly([name_key(w) in players for w in winners])
    if (roles["unclear"] and one_winner) or sum(hints(text, "placing") for text in header) > 2:
        return free_for_alls()
    for column, heading in enumerate(header):
        cells = [cell[:200] for cell in cells_in(below, [column])]
        if mostly([len(_NAME_AND_POINTS.findall(cell)) > 1 for cell in cells]):
            seen = _(
                "The column “{column}” packs names and scores into one cell, like “{example}”.",
                column=heading[:40],
                example=cells[0][:40],
            )
            return joined(" ", seen, _form_that_works())
    if len(roles["first"] + roles["second"]) == 0 and _is_cross_table(header, below):
        seen = _("This looks like a grid of results, with the players along both edges.")
        return joined(" ", seen, _form_that_works())
    return None


def _is_cross_table(header: list[str], below: list[list[str]]) -> bool:
    names = {*map(name_key, header[1:])} - {""}
    edge = {*map(name_key, cells_in(below, [0]))}
    return len(names) > 2 and mostly([name in edge for name in names])
