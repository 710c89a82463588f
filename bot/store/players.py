"""Players, their other names, and bans."""

import hashlib
from collections.abc import Iterable

from bot.records.players import Player
from bot.store.engine.connection import Connection, as_json

COLUMNS = ", ".join(f"p.{field}" for field in Player._fields)


def _where(db: Connection, condition: str, *values: object) -> list[Player]:
    rows = db.all(f"SELECT {COLUMNS} FROM player p WHERE {condition}", *values)
    return [Player(*row) for row in rows]


def by_user(db: Connection, guild_id: int, user_id: int) -> Player | None:
    return next(iter(_where(db, "guild_id = ? AND user_id = ?", guild_id, user_id)), None)


def by_ids(db: Connection, guild_id: int, ids: Iterable[int]) -> dict[int, Player]:
    condition = "id IN (SELECT value FROM json_each(?)) AND +guild_id = ?"
    return {player.id: player for player in _where(db, condition, as_json(ids), guild_id)}


def by_ids_or_successors(db: Connection, guild_id: int, ids: Iterable[int]) -> dict[int, Player]:
    rows = db.all(
        f"SELECT value, {COLUMNS} FROM json_each(?) LEFT JOIN successor ON former_id = value"
        " CROSS JOIN player p WHERE p.id = coalesce(player_id, value) AND +guild_id = ?",
        *(as_json(ids), guild_id),
    )
    return {asked: Player(*player) for asked, *player in rows}


def of_guild(db: Connection, guild_id: int) -> list[Player]:
    return _where(db, "guild_id = ? AND NOT staged", guild_id)


def starting_with(db: Connection, guild_id: int, key: str) -> list[Player]:
    condition = "guild_id = ? AND name_key BETWEEN ? AND ? AND NOT staged AND NOT erased"
    return _where(db, f"{condition} ORDER BY name_key LIMIT 25", guild_id, key, key + "\U0010ffff")


def members_after(db: Connection, guild_id: int, user_id: int, limit: int) -> list[Player]:
    condition = "guild_id = ? AND user_id > ? ORDER BY user_id LIMIT ?"
    return _where(db, condition, guild_id, user_id, limit)


def unlisted(db: Connection, guild_id: int) -> list[int]:
    return db.column("SELECT id FROM player WHERE guild_id = ? AND NOT listed", guild_id)


def add(
    db: Connection, guild_id: int, user_id: int | None, name: str, key: str, *, staged: bool = False
) -> Player:
    banned = user_id is not None and is_banned(db, guild_id, user_id)
    player_id = db.value(
        "INSERT INTO player (guild_id, user_id, name, name_key, banned, staged)"
        " VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
        *(guild_id, user_id, name, key, banned, staged),
    )
    return Player(player_id, user_id, name, absent=False, banned=banned, erased=False)


def update(db: Connection, player_id: int, **columns: object) -> None:
    assignments = ", ".join(f"{column} = ?" for column in columns)
    db.run(f"UPDATE player SET {assignments} WHERE id = ?", *columns.values(), player_id)


def keep(db: Connection, ids: Iterable[int]) -> None:
    """Protect players whom an unfinished import made from being swept away with it."""
    sql = "UPDATE player SET staged = 0 WHERE staged AND id IN (SELECT value FROM json_each(?))"
    db.run(sql, as_json(ids))


def absorb(db: Connection, source: int, target: int) -> None:
    """Move all that is the source's, matches aside, to the target, and delete the source."""
    for column in "proposer_id", "acted_by", "earlier_by":
        theirs = "id IN (SELECT game_id FROM seat WHERE player_id = ?2)"
        db.run(f"UPDATE game SET {column} = ?1 WHERE {column} = ?2 AND {theirs}", target, source)
    for table in "alias", "seed", "seat", "successor":
        db.run(f"UPDATE OR IGNORE {table} SET player_id = ? WHERE player_id = ?", target, source)
    db.run("INSERT INTO successor VALUES (?, ?)", source, target)
    db.run("DELETE FROM player WHERE id = ?", source)


def aliases(db: Connection, guild_id: int) -> dict[str, int]:
    sql = (
        "SELECT key, id FROM player JOIN alias ON player_id = id WHERE guild_id = ? AND NOT staged"
    )
    return dict(db.all(sql, guild_id))


def aliases_of(db: Connection, player_id: int) -> list[str]:
    return db.column("SELECT key FROM alias WHERE player_id = ?", player_id)


def add_alias(db: Connection, player_id: int, key: str) -> None:
    db.run("INSERT OR IGNORE INTO alias VALUES (?, ?)", player_id, key)


def drop_aliases(db: Connection, player_id: int) -> None:
    db.run("DELETE FROM alias WHERE player_id = ?", player_id)


def _digest(db: Connection, guild_id: int, user_id: int) -> bytes:
    salt = db.value("SELECT salt FROM guild WHERE id = ?", guild_id) or b""
    return hashlib.blake2b(str(user_id).encode(), key=salt, digest_size=16).digest()


def is_banned(db: Connection, guild_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM ban WHERE guild_id = ? AND digest = ?"
    return bool(db.value(sql, guild_id, _digest(db, guild_id, user_id)))


def set_banned(db: Connection, guild_id: int, player: Player, banned: bool) -> None:
    update(db, player.id, banned=banned)
    if player.user_id is not None:
        add_ban = "INSERT OR IGNORE INTO ban VALUES (?, ?)"
        lift_ban = "DELETE FROM ban WHERE guild_id = ? AND digest = ?"
        db.run(add_ban if banned else lift_ban, guild_id, _digest(db, guild_id, player.user_id))


def drop_alias(db: Connection, guild_id: int, key: str) -> None:
    theirs = "SELECT id FROM player WHERE guild_id = ?"
    db.run(f"DELETE FROM alias WHERE key = ? AND player_id IN ({theirs})", key, guild_id)
