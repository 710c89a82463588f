"""The buttons with which moderators and referees give a table its result."""

from bot.app import LadderBot
from bot.ladder.staff import table_rulings
from cogs.cards.games.draft import draft_card
from cogs.common.call import Call
from cogs.common.cog import LadderCog, component
from cogs.common.router import Audience
from cogs.replies.drafts import is_ready
from cogs.replies.games import answer_report


class TableRulings(LadderCog):
    @component("decide-order", Audience.MODERATORS)
    async def enter_order(self, call: Call, game_id: int) -> None:
        await call.replace(draft_card(await call.write(table_rulings.begin, game_id)))

    @component("rule-order", Audience.MODERATORS)
    async def rule(self, call: Call, draft_id: int, answer: str = "") -> None:
        if await is_ready(call, draft_id, answer):
            await answer_report(call, await call.write(table_rulings.rule, draft_id), same=True)

    @component("referee-order", Audience.REFEREES)
    async def referee(self, call: Call, draft_id: int, answer: str = "") -> None:
        if await is_ready(call, draft_id, answer):
            await answer_report(call, await call.write(table_rulings.referee, draft_id), same=True)


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(TableRulings(bot))
