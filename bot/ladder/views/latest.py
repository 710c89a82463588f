"""A ladder's latest matches, a page at a time. However far back, a page costs the same."""

from typing import NamedTuple

from bot import store
from bot.errors import LadderError
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.records.matches import Match
from bot.records.players import Player
from bot.words import _


class Latest(NamedTuple):
    matches: list[Match]
    names: dict[int, Player]
    more_before: int | None
    """The number of the last one, if there are older ones."""


def latest(
    ctx: Context, ladder: Ladder, before: int | None, most: int, player_id: int | None = None
) -> Latest:
    """`before` is a match's number."""
    found = store.matches.by_numbers(ctx.db, ctx.guild_id, [before] if before else [])
    last = next((match for match in found if match.ladder_id == ladder.id), None)
    if before and not last:
        raise LadderError(_("This ladder has no match #{number}.", number=before))
    matches = store.matches.before(ctx.db, ladder.id, player_id, last, most + 1)
    shown = matches[:most]
    names = store.players.by_ids(
        ctx.db, ctx.guild_id, {p for match in shown for p in match.players}
    )
    return Latest(shown, names, shown[-1].number if len(matches) > most else None)


def player_on(ctx: Context, ladder: Ladder, player_id: int) -> Player | None:
    """So that one ladder's page names nobody who has only played on another."""
    if not len(store.ratings.histories(ctx.db, ladder.id, [player_id])):
        return None
    return store.players.by_ids(ctx.db, ctx.guild_id, [player_id]).get(player_id)
