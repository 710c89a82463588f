"""What the headers of a row of players leave open."""

from bot.files.choices import Choices, ask
from bot.files.columns import UnknownColumns, sample
from bot.files.headers import Layout, cells_in
from bot.files.placings.seats import BETWEEN_SIDES
from bot.files.tables import Row
from bot.names import name_key
from bot.words import Words, _, joined

NAMES_SHOWN = 8


def settle(layout: Layout, top: list[Row], choices: Choices) -> None:
    if layout.names:
        if not (layout.place or layout.points):
            _places_or_points(layout, top, choices)
        names = _listed([layout.names[column] for column in layout.players])
        layout.notes.append(_("These players have a column each: {names}.", names=names))
    elif not (layout.place or layout.points or layout.winner or layout.first_won):
        question = _(
            "I found no winner or points. Are the players in finishing order, from “{column}”?",
            column=layout.title(layout.players[0]),
        )
        if ask(choices.answers, question, "order", {"yes": _("Yes"), "no": _("No")}) == "no":
            raise UnknownColumns(_("Name the columns of the players and the result."), sample(top))
        layout.first_won = True


def settle_losers(layout: Layout, top: list[Row], choices: Choices) -> None:
    """Under `winner, loser 1, loser 2`, the losers are seldom a team."""
    winner, losers = layout.sides
    if choices.columns.first or not (layout.first_won and len(winner) == 1):
        return
    if len(losers) == 1 and not _lists_losers(layout, top):
        return
    question = _("The file has one winner and several losers. Did each play alone?")
    # Whether one cell is a team or a single name is settled later, as for any other side.
    otherwise = {"team": _("The losers were a team")} if len(losers) > 1 else {"no": _("No")}
    options = {"alone": _("Each played alone")} | otherwise
    if ask(choices.answers, question, "losers", options) == "alone":
        layout.sides, layout.winner, layout.points = (winner + losers, []), winner, []
        layout.across, layout.first_won = True, False
        layout.listed = losers[0] if len(losers) == 1 else None


def _lists_losers(layout: Layout, top: list[Row]) -> bool:
    """Whether no winner is a list, but some losers are, with a name that wins elsewhere."""
    body = [cells for line, cells in top if line >= layout.first_line]
    winners, losers = ([*map(BETWEEN_SIDES.split, cells_in(body, side))] for side in layout.sides)
    known = {name_key(names[0]) for names in winners}
    return all(len(names) == 1 for names in winners) and any(
        len(names) > 1 and not known.isdisjoint(map(name_key, names)) for names in losers
    )


def _places_or_points(layout: Layout, top: list[Row], choices: Choices) -> None:
    question = _(
        "If {names} are players, what do their columns hold?",
        names=_listed([layout.title(column) for column in layout.players]),
    )
    options = {"places": _("Places"), "points": _("Points"), "no": _("They aren't all players")}
    match ask(choices.answers, question, "numbers", options):
        case "places":
            layout.place = layout.players
        case "points":
            layout.points = layout.players
        case _:
            raise UnknownColumns(_("Name the columns that hold the players."), sample(top))


def _listed(names: list[str]) -> Words:
    shown = [name[:32] for name in names[:NAMES_SHOWN]]
    return joined(", ", *shown, "…" if len(names) > NAMES_SHOWN else None)
