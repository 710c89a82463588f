"""Ladders and their seasons."""

from typing import Literal, NamedTuple

from bot.store.engine.connection import Connection

type State = Literal["staged", "open", "archived"]


class LadderRow(NamedTuple):
    id: int
    guild_id: int
    name: str
    name_key: str
    state: State
    is_default: bool
    """The one that was chosen; or while that is archived, or none was, the oldest open one."""
    channel_id: int | None
    last_channel_id: int | None
    period: int
    settings: str
    seasons: str
    """JSON: [started_at, fresh] for each season after the first."""
    stale: bool
    address: str | None
    """Of its public page."""
    web_url: str | None
    """Where the host serves pages, if that is known."""


_SELECT = """
    SELECT id, guild_id, name, name_key, state,
        id IS (SELECT id FROM ladder WHERE guild_id = l.guild_id AND state != 'staged'
            ORDER BY state = 'archived', is_default DESC, id LIMIT 1),
        channel_id, last_channel_id, period, settings,
        (SELECT json_group_array(json_array(started_at, fresh)) FROM season WHERE ladder_id = l.id),
        EXISTS (SELECT 1 FROM stale WHERE ladder_id = l.id),
        address, (SELECT nullif(value, '') FROM meta WHERE key = 'web_url')
    FROM ladder l
"""


def of_guild(db: Connection, guild_id: int) -> list[LadderRow]:
    rows = db.all(f"{_SELECT} WHERE guild_id = ? AND state != 'staged' ORDER BY name_key", guild_id)
    return [LadderRow(*row) for row in rows]


def get(db: Connection, guild_id: int, ladder_id: int) -> LadderRow | None:
    row = db.one(f"{_SELECT} WHERE guild_id = ? AND id = ? AND NOT deleted", guild_id, ladder_id)
    return LadderRow(*row) if row else None


def published_at(db: Connection, address: str) -> tuple[int, int] | None:
    """The server and the ladder. Not once the bot is removed, as nobody could then unpublish it."""
    sql = (
        "SELECT guild_id, id FROM ladder l WHERE address = ? AND state != 'staged' AND NOT EXISTS"
        " (SELECT 1 FROM chore WHERE kind = 'purge' AND subject = l.guild_id)"
    )
    found: tuple[int, int] | None = db.one(sql, address)
    return found


def set_address(db: Connection, ladder_id: int, address: str | None) -> bool:
    """Says whether it was free."""
    return bool(db.run("UPDATE OR IGNORE ladder SET address = ? WHERE id = ?", address, ladder_id))


def add(
    db: Connection, guild_id: int, name: str, key: str, state: State, settings: str, period: int
) -> int | None:
    """The new ladder's id, or None if the name is taken."""
    ladder_id: int | None = db.value(
        "INSERT INTO ladder (guild_id, name, name_key, state, settings, period)"
        " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING id",
        *(guild_id, name, key, state, settings, period),
    )
    return ladder_id


def rename(db: Connection, ladder_id: int, name: str, key: str) -> bool:
    sql = "UPDATE OR IGNORE ladder SET name = ?, name_key = ? WHERE id = ?"
    return bool(db.run(sql, name, key, ladder_id))


def release_name(db: Connection, ladder_id: int) -> None:
    """No name's key has capitals."""
    db.run("UPDATE ladder SET name_key = 'UNNAMED ' || id WHERE id = ?", ladder_id)


def archived_in(db: Connection, ladder_id: int) -> int:
    sql = "SELECT coalesce(archived_in, period) FROM ladder WHERE id = ?"
    period: int = db.value(sql, ladder_id)
    return period


def update(db: Connection, ladder_id: int, **columns: object) -> None:
    assignments = ", ".join(f"{column} = ?" for column in columns)
    db.run(f"UPDATE ladder SET {assignments} WHERE id = ?", *columns.values(), ladder_id)


def set_default(db: Connection, guild_id: int, ladder_id: int | None) -> None:
    db.run("UPDATE ladder SET is_default = id IS ? WHERE guild_id = ?", ladder_id, guild_id)


def add_season(db: Connection, ladder_id: int, started_at: int, fresh: bool) -> None:
    db.run("INSERT INTO season VALUES (?, ?, ?)", ladder_id, started_at, fresh)


def remove_season(db: Connection, ladder_id: int, started_at: int) -> None:
    db.run("DELETE FROM season WHERE ladder_id = ? AND started_at = ?", ladder_id, started_at)
