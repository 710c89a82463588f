"""The dumps in tests/formats: reading one as it was written, and starting the bot on it."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import discord

from bot.brackets.model import Format
from bot.ladder.core import saved
from bot.records.games import State

FOLDER = Path(__file__).parents[1] / "formats"
DUMPS = sorted(FOLDER.glob("*.sql"), key=lambda dump: int(dump.stem))
SAVED_IN = "log", "notice", "preview"


def restored(dump, path=":memory:"):
    """Still in its own format."""
    db = sqlite3.connect(path)
    db.execute("PRAGMA synchronous = OFF")
    db.executescript(dump.read_text("utf-8"))
    return closing(db)


def column(db, sql, *parameters):
    return [value for (value,) in db.execute(sql, parameters)]


def tables(db):
    """Each with its columns."""
    names = column(db, "SELECT name FROM sqlite_schema WHERE type = 'table'")
    return {name: column(db, "SELECT name FROM pragma_table_info(?)", name) for name in names}


def lacking(db):
    """What today's code can store, and this has no example of. A bot must have loaded its cogs."""
    wanted = {f"table {name}" for name in tables(db)}
    wanted |= {f"kind {kind}" for kind in saved._KINDS}
    wanted |= {f"game {state}" for state in State}
    wanted |= {f"{format} {stage}" for format in Format for stage in ("finished", "under way")}
    examples = [
        *(f"SELECT 'table {name}' FROM {name}" for name in tables(db)),
        *(f"SELECT 'kind ' || kind FROM {name}" for name in SAVED_IN),
        "SELECT 'game ' || state FROM game",
        "SELECT format || iif(ended_at, ' finished', ' under way') FROM tournament"
        " WHERE started_at AND NOT cancelled",
    ]
    return sorted(wanted - {*column(db, " UNION ".join(examples))})


def _ids(db, *names):
    """The distinct rows of these columns, in every table that has them."""
    return {
        row
        for table, columns in tables(db).items()
        if {*names} <= {*columns}
        for row in db.execute(f"SELECT {', '.join(names)} FROM {table}")
        if all(row)
    }


def _named_in_settings(db, ending):
    every = map(json.loads, column(db, "SELECT settings FROM ladder"))
    return {(id_,) for one in every for name, id_ in one.items() if id_ and name.endswith(ending)}


def dumped_at(db):
    """When its newest message was posted."""
    [newest] = max(_ids(db, "message_id"))
    return int(discord.utils.snowflake_time(newest).timestamp())


def _stand_ins(world, db):
    """Makes each member, channel, role and message that it mentions. Returns their ids, by its."""
    [guild_id] = column(db, "SELECT id FROM guild")
    ids = {guild_id: world.guild.id}
    for user_id, name in db.execute(
        "SELECT user_id, name FROM player WHERE user_id AND NOT absent"
    ):
        ids[user_id] = (getattr(world, name.lower(), None) or world.member(name)).id
    for (room,) in _ids(db, "room_id"):
        ids[room] = world.thread().id
    for (channel,) in _ids(db, "channel_id") | _named_in_settings(db, "_channel"):
        if channel not in ids:
            ids[channel] = world.guild.create_text_channel("old").id
    for (role,) in _ids(db, "role_id") | _named_in_settings(db, "_role"):
        ids[role] = world.guild.create_role("Old").id
    for message, channel in sorted(_ids(db, "message_id", "channel_id")):
        post = world.env.backend.create_message(ids[channel], world.bot.user.id, "Old")
        ids.setdefault(message, post.id)  # A room has the id of the message that began it.
    return ids


async def start_on(world, dump, path, monkeypatch):
    """Restart on a dump, a minute after it was written, with this server's ids for its own."""
    with restored(dump) as db:
        ids, then = _stand_ins(world, db), dumped_at(db)
    script = re.sub(r"\b\d{19}\b", lambda n: str(ids.get(int(n[0]), n[0])), dump.read_text("utf-8"))
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    monkeypatch.setenv("LADDER_DATABASE", str(path))
    await world.restart(after=then + 60 - world.now)
