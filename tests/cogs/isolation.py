"""A second server, and ways to see whether anything has leaked to it or been changed from it."""

import sqlite3
from contextlib import closing

import discord

from bot.ladder.core import ladders
from tests.support.world import text


class Elsewhere:
    """Another server, with a ladder of its own, where a member of the first may do anything."""

    async def begin(self, world, member):
        self.guild = world.env.create_guild()
        powers = self.guild.create_role("All", permissions=discord.Permissions.all())
        self.visitor = self.guild.add_member(member.user, roles=[powers], nick="Visitor")
        self.local = world.member("Local", self.guild)
        self.channel = self.guild.create_text_channel("there")
        await world.env.settle()
        await self.visitor.slash(self.channel, "ladder create", name="Theirs")
        with world.env.time_context():
            self.ladder = (await world.bot.service(self.guild.id).read(ladders.find, None)).id
        return self


def stored(database):
    """Every row. Another server only ever adds its own, so none of these may change or go."""
    with closing(sqlite3.connect(database)) as db:
        tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        names = [name for (name,) in db.execute(tables)]
        return {(name, row) for name in names for row in db.execute(f"SELECT * FROM {name}")}


def messages(reply):
    assert reply.acknowledged
    return [message for message in (reply.response, *reply.followups) if message]


async def everything_in(reply):
    parts = [str(reply.modal)]
    for message in messages(reply):
        parts += [text(message), str(message.components)]
        files = (file for file in message.attachments if not file.filename.endswith(".png"))
        parts += [(await file.read()).decode() for file in files]
    return "\n".join(parts)
