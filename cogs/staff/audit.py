"""/ladder audit."""

from discord import ButtonStyle

from bot.app import LadderBot
from bot.ladder.core import ladders
from bot.ladder.core.ladders import stored
from bot.ladder.staff.previews import Reconfigure
from bot.ladder.views.audit import Audit, audit
from bot.ladder.views.verdicts import QUESTIONS, TOO_FEW
from bot.names import counted
from cogs.common.call import Call
from cogs.common.card import Card, button, embed, route
from cogs.common.changes import propose
from cogs.common.commands import ORGANISERS, action, add_commands, slash
from cogs.common.options import LadderName
from cogs.common.text import md

MARKS = dict.fromkeys(["sound", "wide"], "✅") | dict.fromkeys([TOO_FEW, "flat", "reversed"], "▫️")


def audit_card(found: Audit) -> Card:
    card = embed(md(t"{found.ladder.name}: audit"))
    for topic, verdict in found.verdicts.items():
        card.add_field(
            name=f"{MARKS.get(verdict.finding, '⚠️')} {QUESTIONS[topic]}",
            value=md(t"{verdict.text} *({counted(verdict.sample, verdict.unit)})*"),
            inline=False,
        )
    if not (better := found.better):
        return Card(card)
    target = route("tune", found.ladder.id, better.rd, better.volatility)
    return Card(card, [[button("Apply these settings", target, ButtonStyle.primary)]])


@slash("ladder audit")
async def show_audit(call: Call, ladder: LadderName | None = None) -> None:
    """Check the ratings and odds against the ladder's own history."""
    ladder_id = (await call.read(ladders.find, ladder)).id
    await call.defer()
    found = await call.slowly(
        call.service.long_read(lambda ctx: audit(ctx, stored(ctx, ladder_id)))
    )

    def draw() -> bytes:
        from bot.charts.audit import draw_scorecard  # Slow to import, so done on this thread.

        return draw_scorecard(found.scorecard)

    card, calibration = audit_card(found), found.verdicts["calibration"]
    if calibration.finding != TOO_FEW:
        alt_text = f"Charts of how often favourites won, and of log loss. {calibration.text}"
        card.with_picture(await call.bot.paint(draw), alt_text)
    await call.send(card)


@action("tune", ORGANISERS)
async def tune(call: Call, ladder_id: int, rd: float, volatility: float) -> None:
    changes = {"start_rd": rd, "start_volatility": volatility}
    await propose(call, Reconfigure(ladder=ladder_id, changes=changes))


async def setup(bot: LadderBot) -> None:
    add_commands(bot, show_audit)
