"""Tier roles, and who has been given one."""

from collections.abc import Iterable

from bot.records.tiers import Holding, Tier
from bot.store.engine.connection import Connection, as_json


def of_ladder(db: Connection, ladder_id: int) -> list[Tier]:
    """The hardest to reach first."""
    sql = "SELECT role_id, by_rank, threshold FROM tier WHERE ladder_id = ?"
    rows = db.all(f"{sql} ORDER BY by_rank DESC, iif(by_rank, threshold, -threshold)", ladder_id)
    return [Tier(*row) for row in rows]


def ladder_of(db: Connection, role_id: int) -> int | None:
    ladder_id: int | None = db.value("SELECT ladder_id FROM tier WHERE role_id = ?", role_id)
    return ladder_id


def put(db: Connection, ladder_id: int, tier: Tier) -> None:
    db.run(
        "INSERT INTO tier (ladder_id, role_id, by_rank, threshold) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET by_rank = excluded.by_rank, threshold = excluded.threshold",
        ladder_id,
        *tier,
    )


def vouch_for(db: Connection, role_id: int) -> None:
    db.run("UPDATE tier SET vouched = 1 WHERE role_id = ?", role_id)


def is_vouched_for(db: Connection, role_id: int) -> bool:
    return bool(db.value("SELECT vouched FROM tier WHERE role_id = ?", role_id))


def drop(db: Connection, ladder_id: int, role_id: int) -> bool:
    return bool(db.run("DELETE FROM tier WHERE ladder_id = ? AND role_id = ?", ladder_id, role_id))


def holdings(db: Connection, ladder_id: int) -> dict[tuple[int, int], Holding]:
    """By user and role."""
    rows = db.all("SELECT user_id, role_id, state FROM granted_role WHERE ladder_id = ?", ladder_id)
    return {(user_id, role_id): state for user_id, role_id, state in rows}


def holdings_among(
    db: Connection, ladder_id: int, user_ids: Iterable[int]
) -> dict[tuple[int, int], Holding]:
    rows = db.all(
        "SELECT user_id, role_id, state FROM granted_role"
        " WHERE ladder_id = ? AND user_id IN (SELECT value FROM json_each(?))",
        *(ladder_id, as_json(user_ids)),
    )
    return {(user_id, role_id): state for user_id, role_id, state in rows}


def holders_by_rank(db: Connection, ladder_id: int) -> list[int]:
    """The players who hold a role for their rank."""
    return db.column(
        "SELECT p.id FROM ladder l JOIN tier t ON t.ladder_id = l.id"
        " CROSS JOIN granted_role g INDEXED BY granted_role_by_role USING (ladder_id, role_id)"
        " CROSS JOIN player p ON p.guild_id = l.guild_id AND p.user_id = g.user_id"
        " WHERE l.id = ? AND by_rank",
        ladder_id,
    )


def note_moved(db: Connection, ladder_id: int, player_ids: Iterable[int]) -> None:
    db.run(
        "REPLACE INTO tier_review (player_id, ladder_id) SELECT id, ?1 FROM player"
        " WHERE id IN (SELECT value FROM json_each(?2))"
        " AND EXISTS (SELECT 1 FROM tier WHERE ladder_id = ?1)",
        *(ladder_id, as_json(player_ids)),
    )


def moved(db: Connection, ladder_id: int) -> dict[int, int]:
    """Players by the id of their note, which rises whenever they move again."""
    return dict(db.all("SELECT id, player_id FROM tier_review WHERE ladder_id = ?", ladder_id))


def forget_moved(db: Connection, ladder_id: int, up_to: int) -> None:
    db.run("DELETE FROM tier_review WHERE ladder_id = ? AND id <= ?", ladder_id, up_to)


def set_holding(
    db: Connection, ladder_id: int, user_id: int, role_id: int, state: Holding | None
) -> None:
    key = ladder_id, user_id, role_id
    db.run("DELETE FROM granted_role WHERE (ladder_id, user_id, role_id) = (?, ?, ?)", *key)
    if state:
        db.run("INSERT INTO granted_role VALUES (?, ?, ?, ?)", *key, state)


def ladders_with_any(db: Connection, guild_id: int) -> list[int]:
    """Those with a tier, or with a role still to take back."""
    return db.column(
        "SELECT id FROM ladder WHERE guild_id = ? AND (EXISTS"
        " (SELECT 1 FROM tier WHERE ladder_id = id) OR EXISTS"
        " (SELECT 1 FROM granted_role WHERE ladder_id = id))",
        guild_id,
    )
