"""What the headers of a row of players leave open."""

from bot.files.choices import Choices, ask
from bot.files.columns import UnknownColumns, sample
from bot.files.headers import Layout
from bot.files.tables import Row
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
