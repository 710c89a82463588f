"""Taking back a whole import."""

from itertools import islice

from bot import store
from bot.errors import LadderError
from bot.files.dates import iso
from bot.ladder.core import events, log
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import stored
from bot.ladder.core.log import Change
from bot.ladder.core.previews import ForOrganisers, Preview
from bot.ladder.replay import ratings
from bot.ladder.upkeep import removal
from bot.names import name_key
from bot.records.matches import EVER
from bot.store.imports import Import
from bot.words import Words, _


def holdings(record: Import) -> Words:
    return events.imported_rows(record.size, ratings=record.earliest == EVER)


def undoable(ctx: Context) -> list[Import]:
    return store.imports.of_guild(ctx.db, ctx.guild_id, "live")


def suggestions(ctx: Context, typed: str) -> dict[int, Words]:
    """By number, the imports with that number, file or ladder."""
    labels: dict[int, Words] = {}
    for record in undoable(ctx):
        ladder = stored(ctx, record.ladder_id).name
        named = any(name_key(typed) in name_key(name) for name in (record.file_name, ladder))
        if named or str(record.id).startswith(typed):
            labels[record.id] = _(
                "{number}: {file} into {ladder}, {rows}, {day}",
                number=record.id,
                file=record.file_name[:32] or _("a file"),
                ladder=ladder,
                rows=holdings(record),
                day=iso(record.at)[:10],
            )
    return dict(islice(labels.items(), 25))


def live_import(ctx: Context, import_id: int) -> Import:
    for record in undoable(ctx):
        if record.id == import_id:
            return record
    raise LadderError(
        _("This server has no import {number}, or it has been undone already.", number=import_id)
    )


def undo(ctx: Context, import_id: int) -> Change:
    """A sweep then clears away its rows, guests and name links."""
    record = live_import(ctx, import_id)
    ladder = stored(ctx, record.ladder_id)
    with_ladder = store.imports.is_all_of_its_ladder(ctx.db, record)
    size = None if store.imports.any_overlap(ctx.db, ctx.guild_id, ladder.id) else record.size
    if with_ladder:
        removal.remove(ctx, ladder)
    else:
        store.imports.set_state(ctx.db, record.id, "undone")
        # Its matches may since have been moved to earlier dates, so everything is replayed.
        ratings.rerate(ctx, ladder)
        changed(ctx, Changed.REMOVALS, ctx.guild_id)
    event = events.ImportUndone(
        ladder=ladder.name,
        number=record.id,
        size=size,
        ratings=not record.numbers,
        with_ladder=with_ladder,
    )
    return log.note(ctx, event)


def undo_effects(ctx: Context, record: Import) -> list[Words]:
    """May be slow."""
    ladder = stored(ctx, record.ladder_id)
    effects: list[Words] = []
    if record.numbers:
        going = store.imports.held_alone(ctx.db, record)
        rows = events.imported_rows(going, ratings=False)
        effects.append(_("{ladder} loses {rows}.", ladder=ladder.name, rows=rows))
        if going < record.size:
            effects.append(_("Matches that a later import also held stay."))
    else:
        effects.append(
            _(
                "{ladder} loses {rows}, except any that another import also gave.",
                ladder=ladder.name,
                rows=holdings(record),
            )
        )
    effects.append(_("Its guests and name links go too, unless something else uses them."))
    if store.imports.is_all_of_its_ladder(ctx.db, record):
        effects.append(
            _(
                "An import made {ladder} and nobody has played on it, so it is deleted, with its"
                " settings.",
                ladder=ladder.name,
            )
        )
        effects += removal.side_effects(ctx, ladder)
    return effects


class UndoImport(ForOrganisers, kind="undo-import"):
    id: int

    def preview(self, ctx: Context) -> Preview:
        record = live_import(ctx, self.id)
        effects = undo_effects(ctx, record)
        if record.file_name:
            effects.insert(0, _("It came from {file}.", file=record.file_name))
        return Preview(_("Take back import {number}?", number=self.id), effects)

    def carry_out(self, ctx: Context) -> Change:
        return undo(ctx, self.id)
