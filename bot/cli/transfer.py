"""Subcommands that move results in and out."""

import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console
from rich.progress import Progress as ProgressBar

from bot.cli.session import (
    Flag,
    GuildId,
    LadderName,
    acting,
    check_ladder_is_clear,
    check_not_the_database,
    existing_database,
    reading_ladder,
)
from bot.errors import HostError, LadderError
from bot.files import apart
from bot.files.apart import Source
from bot.files.choices import Named, Question
from bot.files.columns import UnknownColumns
from bot.files.contents import NoDates, Progress
from bot.files.dates import AmbiguousDates, Order
from bot.files.tables import MAX_BYTES, check_size
from bot.files.writing import Format
from bot.ladder.replay import catching_up, odds, ratings
from bot.ladder.transfer import exporting, importing, planning, sweeping, undoing
from bot.ladder.transfer.importing import ProblemRows
from bot.ladder.transfer.planning import Plan
from bot.ladder.transfer.request import Request
from bot.settings import load_settings
from bot.store.engine.backups import replacing
from bot.words import render

Columns = Annotated[
    tuple[str, ...], Parameter(negative=(), consume_multiple=True, show_default=False)
]
Answers = Annotated[tuple[str, ...], Parameter(negative=(), show_default=False)]

WAYS_FORWARD = {
    UnknownColumns: (
        "Name them by header or number, like: --date-column 1 --first 2 --second 3 --outcome 4"
    ),
    AmbiguousDates: "Say which with --date-order.",
    NoDates: "Name it with --date-column, or give all the matches one, like --date 2026-03-31.",
    ProblemRows: "Mend them, or leave them out with --skip-problems.",
}


@contextmanager
def progress_bar() -> Iterator[Progress]:
    console = Console(stderr=True)
    with ProgressBar(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Opening", total=1)
        yield lambda stage, share: bar.update(task, description=stage, completed=share)


def import_file(
    file: Path,
    /,
    *,
    guild: GuildId = None,
    ladder: LadderName = None,
    dry_run: Flag = False,
    skip_problems: Flag = False,
    date_order: Order | None = None,
    date: str | None = None,
    time_zone: str | None = None,
    date_column: Columns = (),
    first: Columns = (),
    second: Columns = (),
    outcome: Columns = (),
    sheet: str | None = None,
    answer: Answers = (),
    keep_repeats: Flag = False,
) -> None:
    """Import matches or starting ratings, all or nothing, creating the ladder if need be.

    Args:
        file: A CSV, TSV, xlsx, PGN or JSON file.
        dry_run: Show what would be imported, and change nothing.
        skip_problems: Leave out the rows that can't be used.
        date_order: What comes first in dates like 03/04/2026.
        date: When the matches were played, for rows with no date.
        time_zone: The time zone of a ladder that this creates, like Europe/Berlin.
        date_column: The column of dates, by header or number; then any column of times.
        first: The columns of the first side's players, or the winners. Without --second, those of
            all the players in a free-for-all.
        second: The columns of the second side's players, or the losers.
        outcome: The column of results, scores or winners' names; or two columns of scores; or one
            for each set. Without --second, the column of ratings; or a free-for-all's winner, or
            each player's points.
        sheet: Which sheet of a workbook, by name or number.
        answer: KEY=VALUE, as shown when the file can be read in several ways. May be repeated.
        keep_repeats: Import the rows that look like matches already reported in Discord.
    """
    check_size(file.stat().st_size, MAX_BYTES)
    columns = Named(date_column, first, second, outcome)
    request = Request(
        ladder,
        columns,
        date_order,
        date,
        skip_problems,
        time_zone,
        sheet=sheet,
        answers=_answers(answer),
        keep_likely_repeats=keep_repeats,
    )
    database = load_settings().database
    try:
        with progress_bar() as progress, TemporaryDirectory() as scratch:
            source = Source(file, file.name)
            if dry_run and not database.exists():
                database, guild = Path(scratch, "empty.db"), guild or 1
            with acting(database, guild) as ctx:
                check_ladder_is_clear(ctx, ladder)
                if dry_run:
                    plan, done = planning.plan(ctx, source, request, progress), None
                else:
                    plan, done = importing.run(ctx, source, request, progress)
                if done:
                    odds.rebuild(ctx, done.ladder_id)
    except LadderError as refusal:
        raise HostError("\n".join([str(refusal), *_ways_forward(refusal, file)])) from None
    _describe(plan)
    if plan.likely_repeats and not keep_repeats:
        print("To import the likely repeats too, add --keep-repeats.")
    if done:
        print(f"Imported into {plan.name}. To take it back: ladder undo-import {done.id}")
    elif plan.contents.problems.count and not skip_problems:
        raise HostError(f"Those rows would stop the import. {WAYS_FORWARD[ProblemRows]}")
    else:
        print("Nothing was changed.")


def _answers(given: tuple[str, ...]) -> dict[str, str]:
    for text in given:
        if "=" not in text:
            raise HostError(f"--answer takes KEY=VALUE, and “{text}” has no equals sign.")
    return dict(text.split("=", 1) for text in given)


def _ways_forward(refusal: LadderError, file: Path) -> Iterator[str]:
    if isinstance(refusal, Question):
        for value, label in refusal.options:
            yield f"  --answer {shlex.quote(f'{refusal.key}={value}')}  {render(label)}"
    yield from (way for kind, way in WAYS_FORWARD.items() if isinstance(refusal, kind))
    with suppress(LadderError):  # A file that can't be opened has no sheets to offer.
        if sheets := apart.sheets(Source(file, file.name)):
            yield _other_sheets(sheets)


def _other_sheets(sheets: Sequence[str]) -> str:
    return f"To read another sheet, add --sheet and one of: {shlex.join(sheets)}"


def _describe(plan: Plan) -> None:
    for sentence in plan.summary():
        print(render(sentence))
    for row in plan.first_rows(5):
        print(f"  {render(row)}")
    if plan.contents.sheets:
        print(_other_sheets(plan.contents.sheets))
    if plan.linked:
        print(f"Matched to members: {', '.join(plan.linked.values())}")
    for line, why in plan.contents.problems.first[:20]:
        print(f"Line {line}: {render(why)}")


def undo_import(number: int, /, *, guild: GuildId = None) -> None:
    """Take back a whole import.

    Args:
        number: The import's number, which importing printed, and /mod log shows.
    """
    with acting(existing_database(), guild) as ctx:
        with ctx.db.reading():
            effects = undoing.undo_effects(ctx, undoing.live_import(ctx, number))
        with catching_up.writing(ctx):
            change = undoing.undo(ctx, number)
        for ladder_id in ctx.unrepaired:
            ratings.repair(ctx, ladder_id)
        sweeping.sweep(ctx)
    print(f"{render(change.what)}.")
    for effect in effects:
        print(render(effect))


def export(
    what: exporting.What = "matches",
    *,
    guild: GuildId = None,
    ladder: LadderName = None,
    format: Format | None = None,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
) -> None:
    """Write out a ladder's matches, standings or weekly rating history.

    Args:
        what: What to write.
        format: CSV, unless the output's name ends in .json.
        output: A file to write, rather than standard output.
    """
    suffix = output.suffix.lower() if output else ""
    if suffix in (".xlsx", ".tsv", ".pgn"):
        raise HostError("Exports are CSV or JSON. A spreadsheet can open a .csv file.")
    form = format or ("json" if suffix == ".json" else "csv")
    with reading_ladder(guild, ladder) as (ctx, chosen):
        if output is None:
            exporting.export(ctx, chosen, what, form, sys.stdout.buffer)
        else:
            check_not_the_database(output)
            with replacing(output) as partial, partial.open("wb") as file:
                exporting.export(ctx, chosen, what, form, file)
        if what == "matches" and (note := exporting.left_behind(ctx, chosen)):
            print(render(note), file=sys.stderr)
