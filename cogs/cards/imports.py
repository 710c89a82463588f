"""The steps of an import: its questions, its preview and its progress."""

from collections.abc import Sequence
from dataclasses import asdict

from discord import ButtonStyle, SelectOption, ui

from bot.files.columns import Named, UnknownColumns
from bot.files.dates import AmbiguousDates
from bot.ladder.transfer.planning import Plan
from bot.words import Words, _, joined, ngettext, render
from cogs.common.card import AMBER, BLUE, GREEN, Card, Row, button, embed, route, with_sections
from cogs.common.text import GAP, Markup, Text, clipped, escape, fitted, lines, md

_MENUS = {
    "date": _("Date, and time"),
    "first": _("First side, or winners"),
    "second": _("Second side, or losers"),
    "outcome": _("Result, scores or winner's name"),
}
_ORDERS = {"day": _("Day first"), "month": _("Month first"), "year": _("Year first")}
_STAGES = {
    "Opening": _("Opening…"),
    "Reading": _("Reading…"),
    "Saving": _("Saving…"),
    "Rating": _("Rating…"),
}


def _question(
    title: Words, body: Text, preview_id: int, answers: Row, menus: Sequence[Row] = ()
) -> Card:
    cancel = button(_("Cancel"), route("discard", preview_id))
    return Card(
        embed(title, body, AMBER, _("Nothing has been imported yet.")), [*menus, [*answers, cancel]]
    )


def columns_card(unknown: UnknownColumns, named: Named, preview_id: int) -> Card:
    columns = {str(number): cells for number, cells in enumerate(unknown.columns[:25], start=1)}
    menus: list[Row] = [
        [
            ui.Select(
                custom_id=route("import-column", preview_id, role),
                placeholder=render(_MENUS[role]),
                min_values=0,
                required=False,
                max_values=min(5, len(columns)),
                options=[
                    SelectOption(label=clipped(f"{n}. {cells}", 100), value=n, default=n in chosen)
                    for n, cells in columns.items()
                ],
            )
        ]
        for role, chosen in asdict(named).items()
    ]
    body = lines(
        joined(" ", unknown.why, _("Pick them below.")),
        GAP,
        _(
            "If the first side always won, leave the result empty. For a table of ratings, pick the"
            " names as the first side and the ratings as the result."
        ),
    )
    go_on = button(_("Continue"), route("import-preview", preview_id), ButtonStyle.primary)
    return _question(_("Which column is which?"), body, preview_id, [go_on], menus)


def order_card(ambiguous: AmbiguousDates, preview_id: int) -> Card:
    answers = [
        button(_ORDERS[order], route("import-order", preview_id, order), ButtonStyle.primary)
        for order in ambiguous.orders
    ]
    return _question(_("How are the dates written?"), ambiguous.words, preview_id, answers)


def date_card(why: Words, preview_id: int) -> Card:
    answer = button(_("Give a date"), route("import-ask-date", preview_id), ButtonStyle.primary)
    answers = [answer, button(_("Pick its column"), route("import-columns", preview_id))]
    return _question(
        _("When were they played?"),
        joined(" ", why, _("One will do for all.")),
        preview_id,
        answers,
    )


def plan_card(plan: Plan, preview_id: int) -> Card:
    label, style = _("Import"), ButtonStyle.success
    if skipped := plan.contents.problems.count:
        label = ngettext(
            "Import, skipping {count:,} row", "Import, skipping {count:,} rows", skipped
        )
        style = ButtonStyle.danger
    answers = [
        button(label, route("import", preview_id), style, off=not plan.involved),
        button(_("Change columns"), route("import-columns", preview_id)),
    ]
    title = _("Import into {ladder}?", ladder=plan.name)
    card = _question(title, lines(*plan.summary()), preview_id, answers)
    assert card.embed
    with_sections(card.embed, *_details(plan))
    return card


def _details(plan: Plan) -> list[tuple[Words, Markup]]:
    # In an embed, a mention shows as a bare id unless the reader's app has seen that member.
    members = ((name, plan.links[key]) for key, name in plan.linked.items())
    linked = [md(t"{name} → <@{member.user_id}> ({member.name})") for name, member in members]
    guests = escape(clipped(", ".join(plan.guests[:60]), 450))
    problems = plan.contents.problems
    faults = [_("Line {line}: {why}", line=line, why=why) for line, why in problems.first[:12]]
    return [
        (_("First rows, as understood"), fitted(plan.first_rows(5), 1024)),
        (_("Matched to members: {count:,}", count=len(linked)), fitted(linked, 1024)),
        (_("Guests, until /mod merge: {count:,}", count=len(plan.guests)), fitted([guests], 1024)),
        (_("Problem rows: {count:,}", count=problems.count), fitted(faults, 1024)),
    ]


def progress_card(stage: str, share: float) -> Card:
    filled = round(10 * min(share, 1))
    return Card(embed(_STAGES[stage], Markup("▰" * filled + "▱" * (10 - filled)), BLUE))


def imported_card(plan: Plan, import_id: int | None) -> Card:
    undo = [button(_("Undo this import"), route("undo-import", import_id))] if import_id else []
    return Card(
        embed(_("Imported into {ladder}", ladder=plan.name), lines(*plan.summary()), GREEN), [undo]
    )
