"""/ladder audit."""

from discord import app_commands

from bot.errors import LadderError
from bot.ladder.core import ladders
from bot.ladder.core.ladders import stored
from bot.ladder.staff.set_up import Reconfigure
from bot.ladder.views.audit import audit
from bot.ladder.views.verdicts import TOO_FEW
from bot.words import _
from cogs.cards.audit import audit_alt_text, audit_card
from cogs.common.call import Call, Interaction
from cogs.common.cog import LadderCog, component
from cogs.common.options import LadderName, ladder_option
from cogs.common.router import Audience
from cogs.replies.changes import show_preview


class Audits(LadderCog):
    @app_commands.command(name="audit")
    @ladder_option
    async def show_audit(self, interaction: Interaction, ladder: LadderName | None = None) -> None:
        """Check the ratings and odds against the ladder's own history."""
        call = Call(interaction, private=True)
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
            card.with_picture(await call.bot.paint(draw, card.language), audit_alt_text(found))
        await call.send(card)

    @component("tune", Audience.ORGANISERS)
    async def tune(self, call: Call, ladder_id: int, rd: float, volatility: float) -> None:
        changes = {"start_rd": rd, "start_volatility": volatility}
        settings = (await call.read(stored, ladder_id)).settings
        await call.interaction.response.edit_message(view=None)
        if settings.changed(changes) == settings:
            raise LadderError(_("Those are the settings already."))
        await show_preview(call, Reconfigure(ladder=ladder_id, changes=changes))
