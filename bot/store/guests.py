"""Players who have a name and no member, and members' claims to them."""

from typing import Literal, NamedTuple

from bot.records.players import Player
from bot.store.engine.connection import Connection
from bot.store.players import COLUMNS, NOT_A_SPENT_GUEST

type ClaimState = Literal["waiting", "approved", "refused", "withdrawn", "overtaken"]

_A_LADDER = (
    "coalesce((SELECT m.ladder_id FROM appearance CROSS JOIN visible_match m ON m.id = match_id"
    " WHERE player_id = p.id), (SELECT ladder_id FROM seed JOIN import i ON i.id = import_id"
    " WHERE player_id = p.id AND i.state = 'live'))"
)
_IS_GUEST = "p.user_id IS NULL AND NOT (p.erased OR p.staged)"
_UNLINKED = f"FROM player p WHERE guild_id = ? AND {_IS_GUEST} AND {_A_LADDER}"


class Claim(NamedTuple):
    id: int
    guest_id: int
    member_id: int
    at: int
    state: ClaimState
    notice_id: int | None


def count(db: Connection, guild_id: int) -> int:
    total: int = db.value(f"SELECT count(*) {_UNLINKED}", guild_id)
    return total


def by_name(db: Connection, guild_id: int, offset: int, limit: int) -> list[Player]:
    sql = f"SELECT {COLUMNS} {_UNLINKED} ORDER BY name_key LIMIT ? OFFSET ?"
    return [Player(*row) for row in db.all(sql, guild_id, limit, offset)]


def starting_with(db: Connection, guild_id: int, key: str) -> list[Player]:
    sql = f"SELECT {COLUMNS} {_UNLINKED} AND name_key BETWEEN ? AND ? ORDER BY name_key LIMIT 25"
    return [Player(*row) for row in db.all(sql, guild_id, key, key + "\U0010ffff")]


def in_use(db: Connection, guild_id: int, key: str, limit: int) -> list[Player]:
    """Those whose name starts so, even if their first game has yet to count."""
    sql = (
        f"SELECT {COLUMNS} FROM player p WHERE guild_id = ? AND {_IS_GUEST} AND NOT banned"
        f" AND name_key BETWEEN ? AND ? AND {NOT_A_SPENT_GUEST} ORDER BY name_key LIMIT ?"
    )
    return [Player(*row) for row in db.all(sql, guild_id, key, key + "\U0010ffff", limit)]


def a_ladder_of(db: Connection, player_id: int) -> int | None:
    """None for anyone but a guest with a record."""
    sql = f"SELECT {_A_LADDER} FROM player p WHERE id = ? AND {_IS_GUEST}"
    ladder_id: int | None = db.value(sql, player_id)
    return ladder_id


def count_matches(db: Connection, player_id: int) -> int:
    sql = "SELECT count(*) FROM appearance CROSS JOIN counted_match m ON m.id = match_id"
    total: int = db.value(f"{sql} WHERE player_id = ?", player_id)
    return total


def met_by(db: Connection, player_id: int) -> set[int]:
    """Their opponents and team-mates."""
    everyone = db.column(
        "SELECT DISTINCT seat.atom FROM appearance CROSS JOIN counted_match m ON m.id = match_id,"
        " json_tree(m.sides) seat WHERE player_id = ? AND seat.type = 'integer'",
        player_id,
    )
    return set(everyone) - {player_id}


def add_claim(db: Connection, guild_id: int, guest_id: int, member_id: int, now: int) -> int:
    sql = "INSERT INTO claim (guild_id, guest_id, member_id, at) VALUES (?, ?, ?, ?) RETURNING id"
    claim_id: int = db.value(sql, guild_id, guest_id, member_id, now)
    return claim_id


def claims(db: Connection, guild_id: int, **columns: object) -> list[Claim]:
    """Oldest first."""
    condition = " AND ".join(f"{column} = ?" for column in ("guild_id", *columns))
    sql = f"SELECT {', '.join(Claim._fields)} FROM claim WHERE {condition} ORDER BY id"
    return [Claim(*row) for row in db.all(sql, guild_id, *columns.values())]


def update_claim(db: Connection, claim_id: int, **columns: object) -> None:
    assignments = ", ".join(f"{column} = ?" for column in columns)
    db.run(f"UPDATE claim SET {assignments} WHERE id = ?", *columns.values(), claim_id)


def drop_claim(db: Connection, claim_id: int) -> None:
    db.run("DELETE FROM claim WHERE id = ?", claim_id)
