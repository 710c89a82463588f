"""The chores that keep time, and that need no call to Discord."""

from bot.app import LadderBot
from bot.ladder.core import notices, previews
from bot.ladder.play import deadlines, farming, queue
from bot.ladder.replay import catching_up, odds, ratings
from bot.ladder.service import Service
from bot.ladder.transfer import sweeping
from bot.records.chores import ChoreKind
from cogs.common.cog import LadderCog, chore


class Deadlines(LadderCog):
    @chore(ChoreKind.DEADLINE)
    async def end_game(self, service: Service, game_id: int) -> None:
        await service.write(deadlines.settle_by_id, game_id)

    @chore(ChoreKind.QUEUE)
    async def pair_up(self, service: Service, ladder_id: int) -> None:
        await service.write(queue.pair_up, ladder_id)

    @chore(ChoreKind.PREVIEW)
    async def end_preview(self, service: Service, preview_id: int) -> None:
        await service.jot(previews.discard, preview_id)

    @chore(ChoreKind.CLOSE)
    async def close_week(self, service: Service, ladder_id: int) -> None:
        await service.jot(catching_up.schedule_close, ladder_id)

    @chore(ChoreKind.REPAIR)
    async def repair(self, service: Service, ladder_id: int) -> None:
        await service.long_job(ratings.repair, ladder_id)

    @chore(ChoreKind.ODDS)
    async def rebuild_odds(self, service: Service, ladder_id: int) -> None:
        await service.long_job(odds.rebuild, ladder_id)

    @chore(ChoreKind.FARMING)
    async def look_for_farming(self, service: Service, game_id: int) -> None:
        for ladder_id, boost in await service.long_read(farming.boosts_in, game_id):
            await service.write(notices.announce, ladder_id, boost)

    @chore(ChoreKind.SWEEP)
    async def sweep(self, service: Service, guild_id: int) -> None:
        await service.long_job(sweeping.sweep)


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Deadlines(bot))
