"""A simulated server with the real bot in it, and ways to read what its members see."""

import asyncio
import re
from contextlib import asynccontextmanager

import discord
import pytest
from simcord.builders import ChannelHandle
from simcord.enums import ChannelType

from bot.app import create_bot
from bot.ladder.core import ladders
from bot.ladder.views import boards
from bot.records.standings import LIVE

HOUR, DAY, WEEK = 3600, 86400, 7 * 86400


def text(shown):
    """All the words in a message or reply, without the markup."""
    message = getattr(shown, "response", shown)
    parts = [message.content or ""]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [f"{field.name}\n{field.value}" for field in embed.fields]
    return re.sub(r"\*\*|\\(?=[\W_])|`|[\u200b\u2800]", "", "\n".join(filter(None, parts)))


def controls(shown):
    rows = getattr(shown, "response", shown).components
    rows = [row if isinstance(row, dict) else row.to_dict() for row in rows]
    return [item for row in rows for item in row["components"]]


def labels(shown):
    return [item.get("label") for item in controls(shown)]


def refusal(reply):
    message = reply.followups[-1] if reply.followups else reply.response
    assert message.ephemeral
    assert not message.embeds
    return text(message)


class World:
    """The clock starts on Thursday 1 January 2026, at midnight UTC."""

    def __init__(self, env):
        self.env = env
        self.expects_errors = False

    async def begin(self):
        self.env.settle_timeout = 120
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("ladder")
        self.ann, self.ben, self.cat, self.dan = map(self.member, ["Ann", "Ben", "Cat", "Dan"])
        self.mod = self.member("Mod", manage_messages=True)
        self.boss = self.member("Boss", manage_messages=True, manage_guild=True, manage_roles=True)
        await self._stop_the_loop()

    async def _stop_the_loop(self):
        self.bot.ticking.cancel()  # Tests tick by hand, or a week would be 30,000 ticks.
        await self.env.settle()

    @property
    def bot(self):
        return self.env.bot

    @property
    def now(self):
        return int(self.env.now().timestamp())

    def member(self, name, guild=None, **permissions):
        guild = guild or self.guild
        powers = discord.Permissions(**permissions)
        roles = [guild.create_role(name, permissions=powers)] if permissions else []
        return guild.add_member(self.env.create_user(name), roles=roles)

    def channel_denying(self, whom=None, **permissions):
        overwrites = {whom or self.guild.default_role: discord.PermissionOverwrite(**permissions)}
        return self.guild.create_text_channel("guarded", overwrites=overwrites)

    def thread(self, parent=None, *, private=False):
        """Boss's. The bot hears nothing of a private one."""
        thread = self.env.backend.create_thread(
            (parent or self.channel).id,
            "thread",
            self.boss.id,
            type=ChannelType.PRIVATE_THREAD if private else ChannelType.PUBLIC_THREAD,
            broadcast=not private,
        )
        return ChannelHandle(self.env, self.guild, thread)

    async def archive(self, thread, *, locked=False):
        state = {"archived": True, "locked": locked}
        self.env.backend.edit_channel(thread.id, {}, thread_metadata=state)
        await self.env.settle()

    async def run(self, member, command, /, **options):
        reply = await member.slash(self.channel, command, **options)
        assert reply.acknowledged
        return reply

    async def click(self, member, shown, label):
        reply = await member.click(getattr(shown, "response", shown), label=label)
        assert reply.acknowledged
        return reply

    async def new_game(self, member, reply):
        """The card of a game just reported, having said that it is another if asked."""
        if "Another game" not in labels(reply):
            return reply.response
        return (await self.click(member, reply, "Another game")).followups[0]

    async def report(self, member, opponent, result="win", **options):
        reply = await self.run(member, "report", opponent=opponent, result=result, **options)
        return await self.new_game(member, reply)

    async def record(self, winner, loser, **options):
        reply = await self.run(self.mod, "mod record", winner=winner, loser=loser, **options)
        return await self.new_game(self.mod, reply)

    async def play(self, winner, loser, result="win", **options):
        """Report and confirm a match, and return its card."""
        report = await self.report(winner, loser, result, **options)
        await self.click(loser, report, "Confirm")
        assert "Match #" in text(report)
        return report

    async def accepted(self, challenger, opponent):
        card = await self.run(challenger, "challenge", opponent=opponent)
        await self.click(opponent, card, "Accept")
        return card

    async def tick(self):
        with self.env.time_context():
            await self.bot.tick()
        await self.env.settle()

    async def wait(self, seconds):
        await self.env.advance_time(seconds)
        await self.tick()

    async def restart(self, after=0):
        old = self.bot
        await self.env.advance_time(after)
        await self.env.restart_bot(create_bot())
        await old.close()
        await self._stop_the_loop()
        await self.tick()

    async def ask(self, rule, *args):
        with self.env.time_context():
            return await self.bot.service(self.guild.id).read(rule, *args)

    async def board(self, ladder=None, board=LIVE):
        """The stored standings of the first page, by name."""
        page = await self.ask(boards.leaderboard, ladder, board, 1)
        return {row.player.name: row for row in page.rows}

    async def values(self, ladder=None):
        rows = await self.board(ladder)
        return {name: (row.rating, row.rd, row.volatility) for name, row in rows.items()}

    async def ladder(self, name=None):
        return await self.ask(ladders.find, name)

    @asynccontextmanager
    async def at_once(self):
        """Hold every write begun inside, then let them all go together."""
        gate, write = asyncio.Event(), self.bot.database.write

        async def held(*args, **kwargs):
            await self.env.external_wait(gate.wait(), reason="race")
            return await write(*args, **kwargs)

        self.bot.database.write = held
        yield
        del self.bot.database.write
        gate.set()
        await self.env.settle()

    async def agree(self, member, command, /, **options):
        """Run a command that previews, and say yes."""
        preview = await self.run(member, command, **options)
        await self.click(member, preview, "Yes, do it")
        assert text(preview).startswith("Done")
        return preview

    def posts(self, words, channel=None):
        return [m for m in (channel or self.channel).history() if words in text(m)]

    def requests(self, method, containing):
        return [r for r in self.env.http_requests if r.method == method and containing in r.path]

    def roles_of(self, member):
        return set(self.env.backend.get_member(self.guild.id, member.id).role_ids)

    async def establish(self, strong, weak):
        """Enough matches over two weeks for neither to be provisional."""
        for _ in range(2):
            for index in range(16):
                await self.play(strong, weak, "win" if index % 3 else "loss")
            await self.wait(WEEK)


def approx(values):
    return {name: pytest.approx(numbers, rel=1e-6) for name, numbers in values.items()}
