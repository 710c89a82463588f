"""/ladder export."""

import shlex
from io import BytesIO
from typing import Literal

from discord import app_commands

from bot.ladder.core import ladders
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import stored
from bot.ladder.transfer import exporting
from bot.words import _
from cogs.common.call import Call, Interaction
from cogs.common.card import Card
from cogs.common.cog import LadderCog
from cogs.common.options import LadderName, ladder_option
from cogs.replies.uploads import fitting


class Exporting(LadderCog):
    @app_commands.command()
    @ladder_option
    async def export(
        self,
        interaction: Interaction,
        what: Literal["matches", "standings", "history"] = "matches",
        format: Literal["csv", "json"] = "csv",
        ladder: LadderName | None = None,
    ) -> None:
        """Download a ladder's matches, standings or weekly rating history.

        Args:
            what: What to download.
            format: CSV opens in a spreadsheet.
        """
        call = Call(interaction, private=True)
        found, limit = await call.read(ladders.find, ladder), call.interaction.filesize_limit
        filename = f"{what}.{format}"
        words = ["ladder", "export", what, "--guild", str(call.guild_id), "--ladder", found.name]
        otherwise = _("The host can run: {command}", command=shlex.join([*words, "-o", filename]))

        def packed(ctx: Context) -> Card:
            file, current = BytesIO(), stored(ctx, found.id)
            exporting.export(ctx, current, what, format, file)
            note = exporting.left_behind(ctx, current) if what == "matches" else None
            return Card(content=note, upload=fitting(filename, file.getvalue(), limit, otherwise))

        await call.defer()
        await call.send(await call.slowly(call.service.long_read(packed)))
