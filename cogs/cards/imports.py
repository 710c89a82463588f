"""The steps of an import: its questions, its preview and its progress."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import batched
from typing import NamedTuple

from discord import ButtonStyle, SelectOption, ui

from bot.files.choices import Question
from bot.files.columns import UnknownColumns
from bot.files.dates import AmbiguousDates
from bot.ladder.transfer.planning import Plan
from bot.ladder.transfer.uploads import PendingImport
from bot.words import Words, _, joined, ngettext, render
from cogs.cards.menus import menu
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
MOST_OPTIONS = 15


class Step(NamedTuple):
    preview_id: int
    pending: PendingImport

    def route(self, name: str, *values: object) -> str:
        return route(name, self.preview_id, *values)


def _sheet_menu(step: Step) -> Row:
    sheets, chosen = step.pending.sheets or [], step.pending.request.sheet
    labels = {n: f"{n}. {name}" for n, name in enumerate(sheets[:25], start=1)}
    number = sheets.index(chosen) + 1 if chosen in sheets else None
    return [menu(step.route("import-sheet"), _("Another sheet"), labels, number)]


def _question(
    title: Words, body: Text, step: Step, answers: Row, above: Sequence[Row] = ()
) -> Card:
    """With the ways out that every step has: another sheet, the answer before, and cancelling."""
    rows, last = [*above], [*answers]
    if step.pending.sheets and len(rows) < 4:
        rows.append(_sheet_menu(step))
    elif step.pending.sheets:  # A message has five rows.
        last.append(button(_("Another sheet"), step.route("import-sheets")))
    if step.pending.earlier:
        last.append(button(_("Back"), step.route("import-back")))
    last.append(button(_("Cancel"), step.route("discard")))
    return Card(embed(title, body, AMBER, _("Nothing has been imported yet.")), [*rows, last])


def _shortened(words: Words) -> Markup:
    return lines(*map(escape, clipped(render(words), 1800).splitlines()))


def question_card(question: Question, first_option: int, step: Step) -> Card:
    options = [
        button(label, step.route("import-answer", number), ButtonStyle.primary)
        for number, (_value, label) in enumerate(question.options[:MOST_OPTIONS], first_option)
    ]
    rows = [*batched(options, 5, strict=False)]
    return _question(_("How should I read it?"), _shortened(question.words), step, [], rows)


def refusal_card(why: Words, step: Step) -> Card:
    columns = button(_("Change columns"), step.route("import-columns"))
    return _question(_("I can't import that"), _shortened(why), step, [columns])


def sheets_card(step: Step) -> Card:
    stay = button(_("Keep this one"), step.route("import-preview"))
    return _question(_("Which sheet?"), _("One sheet is imported at a time."), step, [stay])


def first_sheet_card(step: Step) -> Card:
    body = _(
        "I can't tell where the results are in the first sheet, “{sheet}”. Pick another, or name"
        " its columns.",
        sheet=(step.pending.sheets or [""])[0],
    )
    stay = button(_("Pick its columns"), step.route("import-columns"))
    return _question(_("Which sheet?"), body, step, [stay])


def columns_card(unknown: UnknownColumns, step: Step) -> Card:
    columns = {str(number): cells for number, cells in enumerate(unknown.columns[:25], start=1)}
    menus: list[Row] = [
        [
            ui.Select(
                custom_id=step.route("import-column", role),
                placeholder=render(_MENUS[role]),
                min_values=0,
                required=False,
                max_values=len(columns),
                options=[
                    SelectOption(label=clipped(f"{n}. {cells}", 100), value=n, default=n in chosen)
                    for n, cells in columns.items()
                ],
            )
        ]
        for role, chosen in asdict(step.pending.request.columns).items()
    ]
    body = lines(
        joined(" ", unknown.why, _("Pick them below.")),
        GAP,
        _(
            "If the first side always won, leave the result empty. For a table of ratings, pick the"
            " names as the first side and the ratings as the result."
        ),
        _("For free-for-alls, pick all the players as the first side, and no second side."),
    )
    go_on = button(_("Continue"), step.route("import-preview"), ButtonStyle.primary)
    return _question(_("Which column is which?"), body, step, [go_on], menus)


def order_card(ambiguous: AmbiguousDates, step: Step) -> Card:
    answers = [
        button(_ORDERS[order], step.route("import-order", order), ButtonStyle.primary)
        for order in ambiguous.orders
    ]
    return _question(_("How are the dates written?"), ambiguous.words, step, answers)


def date_card(why: Words, step: Step) -> Card:
    answer = button(_("Give a date"), step.route("import-ask-date"), ButtonStyle.primary)
    answers = [answer, button(_("Pick its column"), step.route("import-columns"))]
    return _question(
        _("When were they played?"),
        joined(" ", why, _("One will do for all.")),
        step,
        answers,
    )


def plan_card(plan: Plan, step: Step) -> Card:
    label, style = _("Import"), ButtonStyle.success
    if skipped := plan.contents.problems.count:
        label = ngettext(
            "Import, skipping {count:,} row", "Import, skipping {count:,} rows", skipped
        )
        style = ButtonStyle.danger
    answers = [
        button(label, step.route("import"), style, off=not plan.involved),
        button(_("Change columns"), step.route("import-columns")),
    ]
    if plan.likely_repeats:
        keep = not step.pending.request.keep_likely_repeats
        label = _("Keep likely repeats") if keep else _("Leave out likely repeats")
        answers.append(button(label, step.route("import-repeats", int(keep))))
    title = _("Import into {ladder}?", ladder=plan.name)
    card = _question(title, lines(*plan.summary()), step, answers)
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
        (
            _("Guests, to link afterwards: {count:,}", count=len(plan.guests)),
            fitted([guests], 1024),
        ),
        (_("Problem rows: {count:,}", count=problems.count), fitted(faults, 1024)),
    ]


def progress_card(stage: str, share: float) -> Card:
    filled = round(10 * min(share, 1))
    return Card(embed(_STAGES[stage], Markup("▰" * filled + "▱" * (10 - filled)), BLUE))


def imported_card(plan: Plan, import_id: int | None) -> Card:
    row = []
    if plan.guests:
        row.append(button(_("Link guests to members"), route("link-guests"), ButtonStyle.primary))
    if import_id:
        row.append(button(_("Undo this import"), route("undo-import", import_id)))
    return Card(
        embed(_("Imported into {ladder}", ladder=plan.name), lines(*plan.summary()), GREEN), [row]
    )
