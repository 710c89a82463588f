"""/ladder publish and /ladder unpublish."""

from discord import app_commands

from bot.ladder.staff import publishing
from bot.words import _
from cogs.common.call import Call, Interaction
from cogs.common.card import GREEN, Card, embed
from cogs.common.cog import LadderCog
from cogs.common.options import LadderName, ladder_option
from cogs.common.text import Markup, Text, paragraphs
from cogs.replies.changes import show_change


class Publishing(LadderCog):
    @app_commands.command()
    @ladder_option
    async def publish(
        self, interaction: Interaction, address: str | None = None, ladder: LadderName | None = None
    ) -> None:
        """Give a ladder a public web page, or show its address.

        Args:
            address: One to remember, like chess-club. Otherwise nobody can guess it.
        """
        call = Call(interaction, private=True)
        published = await call.write(publishing.publish, ladder, address)
        where: Text = _(
            "Its path is `{path}`. The bot's host has yet to say where pages are served, with"
            " LADDER_WEB_PORT and LADDER_WEB_URL.",
            path=published.path,
        )
        if link := published.link():
            where = Markup(link)
        seen = _(
            "Anyone with the address can see its names, ratings and matches, and my cards link to"
            " it. Tell your members: they can hide their names in /privacy. /ladder unpublish"
            " takes it down."
        )
        title = _("{ladder} is public", ladder=published.name)
        await call.send(Card(embed(title, paragraphs(where, seen), GREEN)))

    @app_commands.command()
    @ladder_option
    async def unpublish(self, interaction: Interaction, ladder: LadderName | None = None) -> None:
        """Take a ladder's web page down."""
        call = Call(interaction, private=True)
        await show_change(call, await call.write(publishing.unpublish, ladder))
