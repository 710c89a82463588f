"""The real process: stopped politely, and started wrongly."""

import asyncio

import pytest

from tests.support.cli import Refused, ladder
from tests.support.kills import (
    BOSS,
    GUILD,
)
from tests.support.loopback import TOKEN, Discord


@pytest.fixture
async def discord():
    async with Discord([GUILD]).serving() as stand_in:
        yield stand_in


async def test_one_bot_at_a_time_and_a_clean_stop(discord, database):
    async with discord.bot(database, LADDER_LOG_LEVEL="DEBUG") as process:
        assert (await discord.slash(BOSS, "help"))["embeds"]
        second = await discord.spawn(database, "run")
        assert b"already running" in (await second.communicate())[1]
        with pytest.raises(Refused, match="already running"):
            ladder("restore", ladder("backup").strip())
        for path in database.parent.glob("ladder.db*"):
            assert path.stat().st_mode & 0o077 == 0
        process.terminate()
        assert await asyncio.wait_for(process.wait(), 20) == 0
    log = database.with_name("bot.log").read_text()
    assert "oauth2/authorize?client_id=1" in log
    assert log.endswith("Stopped\n")
    assert TOKEN not in log


async def test_a_rejected_token_gets_one_plain_message(discord, database):
    process = await discord.spawn(database, "run", DISCORD_TOKEN="wrong")
    _, errors = await process.communicate()
    assert errors.startswith(b"Discord rejected DISCORD_TOKEN")
    assert (errors.count(b"\n"), process.returncode) == (1, 1)
