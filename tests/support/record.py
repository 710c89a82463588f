"""Reading the record of matches back, and arranging games for teams."""

from bot import store
from bot.ladder.core import matches
from bot.rating.arrays import Matches
from bot.records.matches import DUEL_PLACES
from bot.words import render


async def recorded(world):
    """Every match that counts, in words, in the order recorded."""

    def read(ctx):
        found = store.matches.by_numbers(ctx.db, ctx.guild_id, range(1, 200))
        return [*map(render, matches.told(ctx, [m for m in reversed(found) if not m.void]))]

    return await world.ask(read)


async def team_game(world, size, prefix=""):
    """An accepted game, and its two teams."""
    await world.run(world.boss, "ladder settings", team_size=size)
    ours, theirs = ([world.member(f"{prefix}{side}{n}") for n in range(size)] for side in "WL")
    form = await world.run(ours[0], "challenge", opponent=theirs[0])
    card = await ours[0].submit_modal(form, {"0": ours[1:], "1": theirs})
    for member in ours[1:] + theirs:
        await world.click(member, card, "Accept")
    return card, ours, theirs


def two_sided(rows):
    """Matches from (time, sides, the first side's score)."""
    return Matches.of([(time, sides, DUEL_PLACES[result]) for time, sides, result in rows])
