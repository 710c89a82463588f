"""/ladder export."""

import shlex
from io import BytesIO
from typing import Literal

from bot.app import LadderBot
from bot.ladder import exporting, ladders
from bot.ladder.act import Act
from bot.ladder.model import stored
from cogs.common.call import Call
from cogs.common.card import Card
from cogs.common.commands import add_commands, slash
from cogs.common.options import LadderName
from cogs.common.uploads import fitting


@slash("ladder export")
async def export(
    call: Call,
    what: Literal["matches", "standings", "history"] = "matches",
    format: Literal["csv", "json"] = "csv",
    ladder: LadderName | None = None,
) -> None:
    """Download a ladder's matches, standings or weekly rating history.

    Args:
        what: What to download.
        format: CSV opens in a spreadsheet.
    """
    found, limit = await call.read(ladders.find, ladder), call.interaction.filesize_limit
    filename = f"{what}.{format}"
    words = ["ladder", "export", what, "--guild", str(call.guild_id), "--ladder", found.name]
    otherwise = f"The host can run: {shlex.join([*words, '-o', filename])}"

    def packed(act: Act) -> Card:
        file, current = BytesIO(), stored(act, found.id)
        exporting.export(act, current, what, format, file)
        note = exporting.left_behind(act, current) if what == "matches" else None
        return Card(content=note, upload=fitting(filename, file.getvalue(), limit, otherwise))

    await call.defer()
    await call.send(await call.slowly(call.service.long_read(packed)))


async def setup(bot: LadderBot) -> None:
    add_commands(bot, export)
