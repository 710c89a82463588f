"""Players, their other names, and bans."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from bot.records.players import Player
from bot.store.engine.connection import Connection, as_json

COLUMNS = ", ".join(f"p.{field}" for field in Player._fields)

NOT_A_SPENT_GUEST = (
    "(user_id IS NOT NULL OR erased OR (banned AND NOT imported)"
    " OR EXISTS (SELECT 1 FROM appearance WHERE player_id = p.id)"
    " OR EXISTS (SELECT 1 FROM seed WHERE player_id = p.id)"
    " OR EXISTS (SELECT 1 FROM entrant_player WHERE player_id = p.id)"
    " OR EXISTS (SELECT 1 FROM seat WHERE player_id = p.id AND open = 1))"
)
"""A guest with nothing left is kept only so that the log, a merge or a card can name them."""


def _where(db: Connection, condition: str, *values: object) -> list[Player]:
    rows = db.all(f"SELECT {COLUMNS} FROM player p WHERE {condition}", *values)
    return [Player(*row) for row in rows]


def by_user(db: Connection, guild_id: int, user_id: int) -> Player | None:
    return next(iter(_where(db, "guild_id = ? AND user_id = ?", guild_id, user_id)), None)


def by_ids(db: Connection, guild_id: int, ids: Iterable[int]) -> dict[int, Player]:
    condition = "id IN (SELECT value FROM json_each(?)) AND +guild_id = ?"
    return {player.id: player for player in _where(db, condition, as_json(ids), guild_id)}


def of_guild(db: Connection, guild_id: int) -> list[Player]:
    return _where(db, f"guild_id = ? AND NOT staged AND {NOT_A_SPENT_GUEST}", guild_id)


def edited_out(db: Connection, guild_id: int) -> list[Player]:
    """Guests with nothing left since staff took them out of a match that a file may hold."""
    return _where(
        db,
        "id IN (SELECT seat.atom FROM match, json_tree(original_sides) seat"
        f" WHERE match.guild_id = ? AND original_sides IS NOT NULL) AND NOT {NOT_A_SPENT_GUEST}",
        guild_id,
    )


def starting_with(db: Connection, guild_id: int, key: str) -> list[Player]:
    """Someone who was merged into another is left out until they play again."""
    return _where(
        db,
        f"guild_id = ? AND name_key BETWEEN ? AND ? AND NOT staged AND {NOT_A_SPENT_GUEST}"
        " AND (NOT EXISTS (SELECT 1 FROM merge WHERE source_id = p.id)"
        " OR EXISTS (SELECT 1 FROM appearance WHERE player_id = p.id)) ORDER BY name_key LIMIT 25",
        *(guild_id, key, key + "\U0010ffff"),
    )


def called(db: Connection, guild_id: int, key: str, *, spent: bool = False) -> list[Player]:
    """Oldest first. `spent` asks for the guests who have nothing left, in place of the others."""
    condition = f"guild_id = ? AND name_key = ? AND NOT staged AND {NOT_A_SPENT_GUEST} != ?"
    return _where(db, f"{condition} ORDER BY id", guild_id, key, spent)


def heir_to(db: Connection, guild_id: int, key: str) -> int | None:
    """Whom a name has come to mean through a link or merges, as `other_names` has it."""
    player_id: int | None = with_alias(db, guild_id, key)
    after = 0
    if not player_id:
        sql = "SELECT id, target_id FROM merge WHERE guild_id = ? AND name_key = ? ORDER BY id DESC"
        after, player_id = db.one(sql, guild_id, key) or (0, None)
    sql = "SELECT id, target_id FROM merge WHERE source_id = ? AND id > ? ORDER BY id"
    while later := db.one(sql, player_id, after):
        after, player_id = later
    return player_id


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


def with_alias(db: Connection, guild_id: int, key: str) -> int | None:
    sql = "SELECT id FROM alias CROSS JOIN player ON id = player_id WHERE guild_id = ? AND key = ?"
    player_id: int | None = db.value(sql, guild_id, key)
    return player_id


def names_of(db: Connection, player: Player) -> list[tuple[str, int]]:
    """Every name recorded for them, and the log's last entry when it was first seen."""
    known = db.all("SELECT name, after_entry FROM known_name WHERE player_id = ?", player.id)
    return [*(known or [(player.name, 0)]), *((key, 0) for key in aliases_of(db, player.id))]


def latest_games(db: Connection, player_id: int, most: int) -> list[int]:
    """Played, witnessed or refereed, among those that a message shows."""
    return db.column(
        "SELECT DISTINCT game_id FROM (SELECT game_id FROM seat WHERE player_id = ?1"
        " UNION SELECT id FROM game WHERE witness_id = ?1 OR referee_id = ?1)"
        " JOIN game_message USING (game_id) ORDER BY game_id DESC LIMIT ?2",
        *(player_id, most),
    )


def aliases_of(db: Connection, player_id: int) -> list[str]:
    return db.column("SELECT key FROM alias WHERE player_id = ?", player_id)


def add_alias(db: Connection, player_id: int, key: str) -> None:
    db.run("INSERT OR IGNORE INTO alias VALUES (?, ?)", player_id, key)


def drop_aliases(db: Connection, player_id: int, keys: Iterable[str]) -> None:
    sql = "DELETE FROM alias WHERE player_id = ? AND key IN (SELECT value FROM json_each(?))"
    db.run(sql, player_id, as_json(keys))


def digest(db: Connection, guild_id: int, user_id: int) -> bytes:
    salt = db.value("SELECT salt FROM guild WHERE id = ?", guild_id) or b""
    return hashlib.blake2b(str(user_id).encode(), key=salt, digest_size=16).digest()


def is_banned(db: Connection, guild_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM ban WHERE guild_id = ? AND digest = ?"
    return bool(db.value(sql, guild_id, digest(db, guild_id, user_id)))


def add_ban(db: Connection, guild_id: int, account: bytes, placeholder: int | None) -> None:
    db.run(
        "INSERT INTO ban VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET player_id = coalesce(player_id, excluded.player_id)",
        *(guild_id, account, placeholder),
    )


def set_banned(db: Connection, guild_id: int, player: Player, banned: bool) -> bool:
    """Says whether it reached an account. An erased player's is known only while its hash is."""
    update(db, player.id, banned=banned)
    placeholder = player.id if player.erased else None
    if player.user_id:
        account = digest(db, guild_id, player.user_id)
    else:
        account = db.value(
            "SELECT digest FROM erasure WHERE player_id = ?1"
            " UNION SELECT digest FROM ban WHERE guild_id = ?2 AND player_id = ?1",
            *(player.id, guild_id),
        )
    if not account:
        return False
    if banned:
        add_ban(db, guild_id, account, placeholder)
    else:
        sql = "DELETE FROM ban WHERE guild_id = ? AND digest = ? RETURNING player_id"
        for erased in filter(None, db.column(sql, guild_id, account)):
            update(db, erased, banned=False)
    for other in of_guild(db, guild_id) if placeholder else []:  # They may have come back.
        if other.user_id and digest(db, guild_id, other.user_id) == account:
            update(db, other.id, banned=banned)
    return True


class Meant(NamedTuple):
    player_id: int
    merges: list[int]
    """Those through which the name came to be theirs."""


def other_names(db: Connection, guild_id: int) -> dict[str, Meant]:
    """Whom a file means by each other name or account, following merges to their end."""
    sql = (
        "SELECT key, id FROM player JOIN alias ON player_id = id WHERE guild_id = ? AND NOT staged"
    )
    first: dict[str, int] = dict(db.all(sql, guild_id))
    heirs: dict[int, Meant] = {}
    for merge_id, source, target, key, user_id in db.all(
        "SELECT m.id, s.id, t.id, m.name_key, s.user_id FROM merge m"
        " JOIN player s ON s.id = source_id JOIN player t ON t.id = target_id"
        " WHERE m.guild_id = ? AND NOT (s.erased OR t.erased) ORDER BY m.id DESC",
        guild_id,
    ):
        heir, later = heirs.get(target, Meant(target, []))
        heirs[source] = Meant(heir, [merge_id, *later])
        first.setdefault(key, source)
        if user_id:
            first[f"<@{user_id}>"] = source
    return {key: heirs.get(player, Meant(player, [])) for key, player in first.items()}


def aliases(db: Connection, guild_id: int) -> dict[str, int]:
    return {key: meant.player_id for key, meant in other_names(db, guild_id).items()}
