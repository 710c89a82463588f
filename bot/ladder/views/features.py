"""What a server makes use of, so that its help leaves out the rest."""

from dataclasses import dataclass

from bot.ladder.core import guests, ladders
from bot.ladder.core.context import Context


@dataclass(frozen=True, slots=True)
class Features:
    tables: bool
    tables_here: bool
    """The ladder that a command in this channel means is a free-for-all."""
    guests: bool


def in_use(ctx: Context) -> Features:
    played = [ladder.settings for ladder in ladders.every(ctx) if ladder.row.state == "open"]
    tables = any(settings.free_for_all for settings in played)
    referees = any(settings.referee_role for settings in played)
    return Features(
        tables=tables,
        tables_here=tables and ladders.find(ctx, None).settings.free_for_all,
        guests=tables or referees or bool(guests.suggestions(ctx, "")),
    )
