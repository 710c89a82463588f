"""/privacy: what is stored, a copy of it, and erasure."""

import json
from contextlib import suppress

import discord
from discord import ButtonStyle, app_commands

from bot.app import LadderBot
from bot.ladder.core.context import Context
from bot.ladder.service import Service
from bot.ladder.staff import erasure, personal_data, publishing
from bot.records.chores import ChoreKind
from bot.words import _, joined
from cogs.common.call import Call, Interaction
from cogs.common.card import RED, Card, button, embed, route
from cogs.common.cog import LadderCog, chore, component
from cogs.common.router import Audience
from cogs.common.text import Markup, lines, paragraphs
from cogs.replies.uploads import fitting

STORED = (
    _(
        "For this server, the bot keeps your Discord id and display names; your challenges, "
        "matches and ratings; the tier roles that it gave you; and moderators' actions that "
        "concern you. It can't read your messages, and shares nothing with other servers."
    ),
    _("It all goes 30 days after the server removes the bot, or when you erase it here."),
)

ERASING = (
    _(
        "Your id and name will be removed from this server's ladders, for good. Your matches "
        'stay under "Former player", so that your opponents keep their ratings.'
    ),
    _("You can't play here for seven days afterwards. Then you start afresh."),
    _(
        "A ban stays in force. Your open and recent match cards are redrawn; other messages are "
        "not changed. The host's backups forget you as they rotate."
    ),
)


async def _privacy_card(call: Call) -> Card:
    public, hidden = await call.read(publishing.visibility)
    policy, on_the_web = call.bot.settings.privacy_url, None
    if hidden:
        on_the_web = _("Public web pages show you only as “Hidden player”.")
    elif public:
        on_the_web = _(
            "Your name, rating and matches are on the public web page of: {ladders}.",
            ladders=joined(", ", *public),
        )
    body = lines(
        paragraphs(*STORED, on_the_web),
        _("[Privacy policy]({address})", address=Markup(policy)) if policy else None,
    )
    row = [
        button(_("Download my data"), "my-data"),
        button(_("Erase me"), "erase", ButtonStyle.danger),
    ]
    label = _("Show my name on the web") if hidden else _("Hide my name on the web")
    hiding = [button(label, route("hide-name", int(not hidden)))]
    return Card(embed(_("Your data"), body), [row, hiding])


class Privacy(LadderCog):
    needs_bot_user = False

    @app_commands.command(name="privacy")
    async def show_privacy(self, interaction: Interaction) -> None:
        """See what is stored about you, download it, or have it erased."""
        call = Call(interaction, private=True)
        await call.send(await _privacy_card(call))

    @component("hide-name", Audience.EVERYONE)
    async def hide_name(self, call: Call, hidden: int) -> None:
        await call.write(publishing.set_hidden, bool(hidden))
        await call.replace(await _privacy_card(call))

    @component("my-data", Audience.EVERYONE)
    async def my_data(self, call: Call) -> None:
        limit = call.interaction.filesize_limit

        def packed(ctx: Context) -> Card:
            data = json.dumps(personal_data.my_data(ctx), ensure_ascii=False, indent=1).encode()
            return Card(
                upload=fitting("my-ladder-data.json", data, limit, _("Ask the bot's host for it."))
            )

        await call.send(await call.slowly(call.service.long_read(packed)), private=True)

    @component("erase", Audience.EVERYONE)
    async def ask_to_erase(self, call: Call) -> None:
        row = [
            button(_("Yes, erase me"), "erase-me", ButtonStyle.danger),
            button(_("Cancel"), "keep-me"),
        ]
        namesake = await call.read(personal_data.unlinked_namesake)
        body = paragraphs(*ERASING, namesake)
        await call.update(Card(embed(_("Erase your data?"), body, RED), [row]))

    @component("keep-me", Audience.EVERYONE)
    async def keep_me(self, call: Call) -> None:
        await call.update(Card(content=_("Cancelled. Nothing was erased.")))

    @component("erase-me", Audience.EVERYONE)
    async def erase_me(self, call: Call) -> None:
        for role_id in await call.read(erasure.roles_to_take_back):
            with suppress(discord.HTTPException):
                await call.patiently(
                    call.member.remove_roles(discord.Object(role_id), reason="Erasure")
                )
        namesake = await call.write(erasure.erase)
        done = paragraphs(_("You have been erased from this server's ladders."), namesake)
        await call.update(Card(content=done))

    @chore(ChoreKind.FORGET)
    async def forget(self, service: Service, guild_id: int) -> None:
        await service.long_job(erasure.forget)


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Privacy(bot))
