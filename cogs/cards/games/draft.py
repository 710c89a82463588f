"""The private message in which one person enters a table's result."""

from itertools import batched

from discord import ButtonStyle

from bot.ladder.play.tables.doubts import Doubt
from bot.ladder.play.tables.orders import DraftView
from bot.records.phrases import a_few
from bot.words import Words, _, joined
from cogs.cards.games import private, table
from cogs.cards.menus import menu
from cogs.common.card import AMBER, Card, Row, button, embed, route
from cogs.common.text import clipped, lines, paragraphs

MOST_BUTTONS = 20
"""Four rows of five, above the controls. More names than this go in a menu."""


def draft_card(view: DraftView) -> Card:
    draft = view.draft
    title = _("Fix the result") if view.table.game.number else _("Enter the result")
    footer = _("Nothing is recorded until you tap Send.")
    # Everyone is listed from the start, so that no tap moves the buttons below.
    begun = draft.order or draft.points
    listed = table.finish(view.table, draft.outcome) if begun else table.unplaced(view.table)
    body = paragraphs(listed, _next_step(view))
    return Card(embed(title, body, AMBER, footer), _rows(view))


def doubt_card(doubt: Doubt) -> Card:
    view, footer = doubt.view, _("Nothing is recorded until you answer.")
    back = button(_("Back"), route("order-show", view.id))
    if doubt.twin:
        twin = lines(_("The ladder already has:"), private.entry(doubt.twin))
        same = button(_("Same game"), route("discard", view.id))
        another = button(_("Another game"), _sending(view, "another"), ButtonStyle.primary)
        return Card(
            embed(_("Same game, or another?"), twin, AMBER, footer), [[another, same, back]]
        )
    names = {side: clipped(view.names[side], 100) for side in doubt.perhaps_absent}
    body = _("This puts {names} last, but they may have left.", names=a_few([*names.values()], 24))
    absent = menu(
        route("order-absent", view.id), _("Pick whoever didn't play"), names, most=len(names)
    )
    played = button(_("Everyone played"), _sending(view, "played"), ButtonStyle.primary)
    return Card(embed(_("Did everyone play?"), body, AMBER, footer), [[absent], [played, back]])


def _sending(view: DraftView, *answer: str) -> str:
    sender = {None: "send-order", "referee": "referee-order", "moderator": "rule-order"}
    return route(sender[view.draft.authority], view.id, *answer)


def _next_step(view: DraftView) -> Words:
    draft = view.draft
    if draft.points:
        return _("The lowest wins.") if draft.low_wins else _("The highest wins.")
    if draft.tying:
        return _("Tap who tied with {name}.", name=clipped(view.names[draft.order[-1][-1]], 12))
    if not draft.order:
        return _("Tap the winner, then 2nd, and so on.")
    if len(draft.untapped) < 2:
        return _("That is everyone. Tap Send.")
    return _("Tap the next, or Send as it is.")


def _rows(view: DraftView) -> list[Row]:
    draft = view.draft
    send = button(
        _("Send"),
        _sending(view),
        ButtonStyle.primary,
        off=not (draft.order or draft.points),
    )
    points = button(_("Points"), route("points", view.id))
    if draft.points:
        flip = _("Highest wins instead") if draft.low_wins else _("Lowest wins instead")
        return [
            [button(flip, route("low-wins", view.id, int(not draft.low_wins)))],
            [button(_("Back"), route("order-undo", view.id)), points, send],
        ]
    undo = button(_("Undo"), route("order-undo", view.id), off=not draft.order)
    style = ButtonStyle.success if draft.tying else ButtonStyle.secondary
    may_tie = bool(draft.order and draft.untapped)
    tie = button(_("Tie"), route("order-tie", view.id), style, off=not may_tie)
    return [*_names(view), [undo, tie, points, send]]


def _names(view: DraftView) -> list[Row]:
    """Each keeps its label and its spot, so that the next tap can be on its way already."""
    names, untapped = view.names, view.draft.untapped
    in_order = sorted(range(len(names)), key=lambda side: names[side].casefold())
    if len(names) > MOST_BUTTONS:
        left = {side: names[side] for side in in_order if side in untapped}
        return [[menu(route("order-pick", view.id), _("Who came next?"), left)]] if left else []
    buttons = [
        button(
            joined("", names[side]),
            route("order-tap", view.id, side),
            off=side not in untapped,
        )
        for side in in_order
    ]
    across = max(3, -(-len(buttons) // 4))
    return [*batched(buttons, across, strict=False)]
