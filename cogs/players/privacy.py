"""/privacy: what is stored, a copy of it, and erasure."""

import json
from contextlib import suppress

import discord
from discord import ButtonStyle

from bot.app import LadderBot
from bot.ladder.core.context import Context
from bot.ladder.staff import erasure, personal_data
from bot.records.chores import ChoreKind
from cogs.common.call import Call
from cogs.common.card import RED, Card, button, embed
from cogs.common.commands import action, add_commands, slash
from cogs.common.text import lines, paragraphs
from cogs.common.uploads import fitting

STORED = """\
For this server, the bot keeps your Discord id and display name; your challenges, matches and \
ratings; the tier roles that it gave you; and moderators' actions that concern you. It can't read \
your messages, and shares nothing with other servers.

It all goes 30 days after the server removes the bot, or when you erase it here."""

ERASING = """\
Your id and name will be removed from this server's ladders, for good. Your matches stay under \
"Former player", so that your opponents keep their ratings. If you play again, you start afresh.

A ban stays in force. Messages already posted are not changed, and the host's backups forget you \
as they rotate."""


@slash("privacy", private=True)
async def show_privacy(call: Call) -> None:
    """See what is stored about you, download it, or have it erased."""
    policy = call.bot.settings.privacy_url
    body = lines(paragraphs(STORED), f"[Privacy policy]({policy})" if policy else None)
    row = [button("Download my data", "my-data"), button("Erase me", "erase", ButtonStyle.danger)]
    await call.send(Card(embed("Your data", body), [row]))


@action("my-data")
async def my_data(call: Call) -> None:
    limit = call.interaction.filesize_limit

    def packed(ctx: Context) -> Card:
        data = json.dumps(personal_data.my_data(ctx), ensure_ascii=False, indent=1).encode()
        return Card(
            upload=fitting("my-ladder-data.json", data, limit, "Ask the bot's host for it.")
        )

    await call.send(await call.slowly(call.service.long_read(packed)), private=True)


@action("erase")
async def ask_to_erase(call: Call) -> None:
    row = [button("Yes, erase me", "erase-me", ButtonStyle.danger), button("Cancel", "keep-me")]
    await call.update(Card(embed("Erase your data?", paragraphs(ERASING), RED), [row]))


@action("keep-me")
async def keep_me(call: Call) -> None:
    await call.update(Card(content="Cancelled. Nothing was erased."))


@action("erase-me")
async def erase_me(call: Call) -> None:
    for _, role_id in await call.read(
        personal_data.granted_roles
    ):  # Afterwards we can't know whose.
        with suppress(discord.HTTPException):
            await call.patiently(
                call.member.remove_roles(discord.Object(role_id), reason="Erasure")
            )
    await call.write(erasure.erase)
    await call.update(Card(content="You have been erased from this server's ladders."))
    await call.service.long_job(lambda ctx: ctx.db.flush_log())
    call.nudge(ChoreKind.CARD)


async def setup(bot: LadderBot) -> None:
    add_commands(bot, show_privacy)
