"""Format 1, opened by the bot. Rows are added in its own spelling, before it is migrated."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import discord

from tests.support.components import message_with

GUILD, CHANNEL, STAFF_CHANNEL = 1456074443980800016, 1456074443980800019, 1456074443980800099
MEMBERS = {"ann": 20, "ben": 21, "cat": 22, "dan": 23, "mod": 25, "boss": 27}
BOSS = 1456074443980800027
DUMPED_AT = 1767830460
DUMP = Path(__file__).parents[1] / "formats" / "1.sql"
REPORT_BUTTONS = {"Confirm": "confirm:4:1", "Dispute": "dispute:4:1", "Withdraw": "withdraw:4:1"}


async def open_format_1(world, database, monkeypatch, more="", buttons=REPORT_BUTTONS):
    """Restart on the dump, with this server's ids in place of its own. Returns its open card."""
    items = (discord.ui.Button(label=label, custom_id=to) for label, to in buttons.items())
    card = await message_with(world, world.channel, *items)
    panel = await message_with(world, world.channel, discord.ui.Button(label="Board"))
    world.staff = world.guild.create_text_channel("staff")
    ids = {1456074443980800000 + end: getattr(world, name).id for name, end in MEMBERS.items()}
    ids |= {GUILD: world.guild.id, CHANNEL: world.channel.id, STAFF_CHANNEL: world.staff.id}
    ids |= {1458611410698240012: card.id, 1458611410698240004: panel.id}
    ids |= {1458611410698240000: world.guild.create_role("Gold").id}
    script = (
        DUMP.read_text("utf-8")
        + "UPDATE ladder SET settings ="
        + f" json_set(settings, '$.moderators_channel', {STAFF_CHANNEL});"
        + more
    )
    old = database.with_name("format-1.db")
    with closing(sqlite3.connect(old)) as db:
        db.executescript(re.sub(r"\b\d{19}\b", lambda n: str(ids.get(int(n[0]), n[0])), script))
    monkeypatch.setenv("LADDER_DATABASE", str(old))
    await world.restart(after=DUMPED_AT - world.now)
    return card
