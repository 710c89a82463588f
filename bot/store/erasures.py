"""Removing who a player was, and remembering for a while that their account was erased."""

from bot.store import players
from bot.store.engine.connection import Connection


def anonymise(db: Connection, player_id: int, name: str, key: str) -> None:
    players.update(db, player_id, user_id=None, name=name, name_key=key, erased=True)
    for table in "alias", "known_name":
        db.run(f"DELETE FROM {table} WHERE player_id = ?", player_id)
    db.run("UPDATE merge SET name_key = NULL WHERE source_id = ?", player_id)


def add(db: Connection, guild_id: int, player_id: int, user_id: int, until: int) -> None:
    digest = players.digest(db, guild_id, user_id)
    db.run("INSERT INTO erasure VALUES (?, ?, ?, ?)", player_id, guild_id, digest, until)
    sql = "UPDATE ban SET player_id = coalesce(player_id, ?) WHERE guild_id = ? AND digest = ?"
    db.run(sql, player_id, guild_id, digest)


def barred_until(db: Connection, guild_id: int, user_id: int) -> int:
    sql = "SELECT coalesce(max(until), 0) FROM erasure WHERE guild_id = ? AND digest = ?"
    until: int = db.value(sql, guild_id, players.digest(db, guild_id, user_id))
    return until


def placeholder_of(db: Connection, guild_id: int, user_id: int) -> int | None:
    """The player that an account was, for as long as its hash is kept."""
    player_id: int | None = db.value(
        "SELECT max(player_id) FROM (SELECT player_id FROM erasure WHERE guild_id = ?1"
        " AND digest = ?2 UNION SELECT player_id FROM ban WHERE guild_id = ?1 AND digest = ?2)",
        *(guild_id, players.digest(db, guild_id, user_id)),
    )
    return player_id


def expire(db: Connection, guild_id: int, now: int) -> int | None:
    """Returns when the next one ends."""
    db.run("DELETE FROM erasure WHERE guild_id = ? AND until <= ?", guild_id, now)
    until: int | None = db.value("SELECT min(until) FROM erasure WHERE guild_id = ?", guild_id)
    return until
