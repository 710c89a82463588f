"""The steps of an import: its questions, its preview and its progress."""

from collections.abc import Sequence
from dataclasses import asdict

from discord import ButtonStyle, SelectOption, ui

from bot.files.columns import Named, UnknownColumns
from bot.files.dates import AmbiguousDates
from bot.ladder.transfer.planning import Plan
from bot.names import counted
from cogs.common import text
from cogs.common.card import AMBER, BLUE, GREEN, Card, Row, button, embed, route, with_sections
from cogs.common.text import GAP, clipped, escape, lines, md

_MENUS = {
    "date": "Date, and time",
    "first": "First side, or winners",
    "second": "Second side, or losers",
    "outcome": "Result, scores or winner's name",
}


def _question(
    title: str, body: str, draft_id: int, answers: Row, menus: Sequence[Row] = ()
) -> Card:
    cancel = button("Cancel", route("discard", draft_id))
    return Card(
        embed(title, body, AMBER, "Nothing has been imported yet."), [*menus, [*answers, cancel]]
    )


def columns_card(unknown: UnknownColumns, named: Named, draft_id: int) -> Card:
    columns = {str(number): cells for number, cells in enumerate(unknown.columns[:25], start=1)}
    menus: list[Row] = [
        [
            ui.Select(
                custom_id=route("import-column", draft_id, role),
                placeholder=_MENUS[role],
                min_values=0,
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
        md(t"{unknown.why} Pick them below."),
        GAP,
        "If the first side always won, leave the result empty. For a table of ratings, pick the"
        " names as the first side and the ratings as the result.",
    )
    go_on = button("Continue", route("import-preview", draft_id), ButtonStyle.primary)
    return _question("Which column is which?", body, draft_id, [go_on], menus)


def order_card(ambiguous: AmbiguousDates, draft_id: int) -> Card:
    answers = [
        button(
            f"{order.title()} first", route("import-order", draft_id, order), ButtonStyle.primary
        )
        for order in ambiguous.orders
    ]
    return _question("How are the dates written?", escape(str(ambiguous)), draft_id, answers)


def date_card(why: str, draft_id: int) -> Card:
    answer = button("Give a date", route("import-ask-date", draft_id), ButtonStyle.primary)
    answers = [answer, button("Pick its column", route("import-columns", draft_id))]
    return _question("When were they played?", md(t"{why} One will do for all."), draft_id, answers)


def plan_card(plan: Plan, draft_id: int) -> Card:
    problems = plan.contents.problems
    label = f"Import, skipping {counted(problems.count, 'row')}" if problems.count else "Import"
    style = ButtonStyle.danger if problems.count else ButtonStyle.success
    answers = [
        button(label, route("import", draft_id), style, off=not plan.involved),
        button("Change columns", route("import-columns", draft_id)),
    ]
    card = _question(md(t"Import into {plan.name}?"), lines(*plan.summary()), draft_id, answers)
    # In an embed, a mention shows as a bare id unless the reader's app has seen that member.
    members = ((name, plan.links[key]) for key, name in plan.linked.items())
    linked = [md(t"{name} → <@{member.user_id}> ({member.name})") for name, member in members]
    sections: dict[str, Sequence[str]] = {
        "First rows, as understood": [*map(escape, plan.first_rows(5))],
        f"Matched to members: {len(linked):,}": linked,
        f"Guests, until /mod merge: {len(plan.guests):,}": [
            escape(clipped(", ".join(plan.guests[:60]), 450))
        ]
        * bool(plan.guests),
        f"Problem rows: {problems.count:,}": [
            md(t"Line {n}: {why}") for n, why in problems.first[:12]
        ],
    }
    assert card.embed
    with_sections(
        card.embed, *{title: text.fitted(rows, 1024) for title, rows in sections.items()}.items()
    )
    return card


def progress_card(stage: str, share: float) -> Card:
    filled = round(10 * min(share, 1))
    return Card(embed(f"{stage}…", "▰" * filled + "▱" * (10 - filled), BLUE))


def imported_card(plan: Plan, import_id: int | None) -> Card:
    undo = [button("Undo this import", route("undo-import", import_id))] if import_id else []
    return Card(embed(md(t"Imported into {plan.name}"), lines(*plan.summary()), GREEN), [undo])
