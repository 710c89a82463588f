"""Servers, and the few facts that belong to the whole database."""

from bot.store.engine.connection import Connection


def ensure(db: Connection, guild_id: int) -> None:
    db.run("INSERT OR IGNORE INTO guild (id) VALUES (?)", guild_id)


def with_ladders(db: Connection) -> list[int]:
    return db.column("SELECT DISTINCT guild_id FROM ladder WHERE state != 'staged' ORDER BY 1")


def applications(db: Connection) -> dict[int, int | None]:
    """Each server, and the bot last seen in it."""
    return dict(db.all("SELECT id, application_id FROM guild"))


def application(db: Connection, guild_id: int) -> int | None:
    seen: int | None = db.value("SELECT application_id FROM guild WHERE id = ?", guild_id)
    return seen


def set_application(db: Connection, guild_id: int, application_id: int) -> None:
    db.run("UPDATE guild SET application_id = ? WHERE id = ?", application_id, guild_id)


def take_numbers(db: Connection, guild_id: int, count: int) -> int:
    """Reserve some match numbers, and return the first."""
    last: int = db.value(
        "UPDATE guild SET last_number = last_number + ? WHERE id = ? RETURNING last_number",
        *(count, guild_id),
    )
    return last - count + 1


def delete_some(db: Connection, guild_id: int) -> bool:
    """Delete a part of a server's data, and say whether more remains."""
    for table, most in ("match", 2000), ("game", 1000), ("player", 25):
        part = f"SELECT id FROM {table} WHERE guild_id = ? LIMIT {most}"
        if db.run(f"DELETE FROM {table} WHERE id IN ({part})", guild_id):
            return True
    db.run("DELETE FROM guild WHERE id = ?", guild_id)
    return False


def recall(db: Connection, key: str) -> str | None:
    value: str | None = db.value("SELECT value FROM meta WHERE key = ?", key)
    return value


def remember(db: Connection, key: str, value: str) -> None:
    db.run("REPLACE INTO meta VALUES (?, ?)", key, value)


def members_checked(db: Connection, guild_id: int) -> int:
    user_id: int = db.value("SELECT members_checked FROM guild WHERE id = ?", guild_id)
    return user_id


def set_members_checked(db: Connection, guild_id: int, user_id: int) -> None:
    db.run("UPDATE guild SET members_checked = ? WHERE id = ?", user_id, guild_id)


def add_new(db: Connection, guild_id: int) -> None:
    """A server that wasn't known is owed a hello."""
    db.run("INSERT OR IGNORE INTO guild (id, hello_in) VALUES (?, 0)", guild_id)


def owed_a_hello(db: Connection) -> list[int]:
    return db.column("SELECT id FROM guild WHERE hello_in IS NOT NULL")


def hello_in(db: Connection, guild_id: int) -> int | None:
    channel_id: int | None = db.value("SELECT hello_in FROM guild WHERE id = ?", guild_id)
    return channel_id


def set_hello_in(db: Connection, guild_id: int, channel_id: int | None) -> None:
    db.run("UPDATE guild SET hello_in = ? WHERE id = ?", channel_id, guild_id)
