"""Deleting ladders and imports: hidden at once, and then removed a few rows at a time."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.records.chores import ChoreKind
from bot.records.games import OPEN
from bot.store import ladders
from bot.store.engine.connection import Connection, as_json
from bot.store.imports import Import

_AMONG = "IN (SELECT value FROM json_each(?))"
_LADDER_CHORES = (
    ChoreKind.CLOSE,
    ChoreKind.REPAIR,
    ChoreKind.QUEUE,
    ChoreKind.PANELS,
    ChoreKind.ODDS,
    ChoreKind.ROLES,
    ChoreKind.RESULT_ROLES,
)
_OWNED_CHORES = {
    ChoreKind.DEADLINE: "game",
    ChoreKind.CARD: "game",
    ChoreKind.REMINDER: "game",
    ChoreKind.FARMING: "game",
    ChoreKind.TOURNAMENT: "tournament",
    ChoreKind.BRACKET: "tournament",
    ChoreKind.NOTICE: "notice",
    ChoreKind.NEWS: "notice",
}
ROWS_PER_STEP = 500


class LeftoverMessage(NamedTuple):
    channel_id: int
    message_id: int
    is_ping: bool


class LeftoverRole(NamedTuple):
    user_id: int
    role_id: int


def hide_ladder(db: Connection, guild_id: int, ladder_id: int) -> None:
    """Nothing finds it or works on it after this, and what it has in Discord is left over."""
    open_games = f"SELECT id FROM game WHERE ladder_id = ? AND state {_AMONG}"
    db.run(
        "INSERT OR IGNORE INTO leftover_message"
        " SELECT ?, channel_id, message_id, role IN ('ping', 'reminder') FROM game_message"
        f" WHERE game_id IN ({open_games})"
        " UNION ALL SELECT ?1, channel_id, message_id, 0 FROM panel WHERE ladder_id = ?2"
        " UNION ALL SELECT ?1, m.channel_id, message_id, 0 FROM tournament_message m"
        " JOIN tournament ON tournament_id = id WHERE ladder_id = ?2 AND ended_at IS NULL"
        " AND message_id",
        *(guild_id, ladder_id, as_json(OPEN)),
    )
    db.run(
        "INSERT OR IGNORE INTO leftover_role SELECT ?, user_id, role_id FROM granted_role"
        " WHERE ladder_id = ? AND state != 'theirs'",
        *(guild_id, ladder_id),
    )
    db.run(
        f"DELETE FROM chore WHERE subject = ? AND kind {_AMONG}", ladder_id, as_json(_LADDER_CHORES)
    )
    for kind, table in _OWNED_CHORES.items():
        db.run(
            "DELETE FROM chore WHERE guild_id = ? AND kind = ?"
            f" AND (SELECT ladder_id FROM {table} WHERE id = chore.subject) = ?",
            *(guild_id, kind, ladder_id),
        )
    db.run(f"DELETE FROM game WHERE id IN ({open_games})", ladder_id, as_json(OPEN))
    for table in "panel", "tier", "granted_role", "queue_entry", "notice", "stale", "tournament":
        db.run(f"DELETE FROM {table} WHERE ladder_id = ?", ladder_id)
    db.run(
        "UPDATE import SET state = 'undone'"
        " WHERE guild_id = ? AND ladder_id = ? AND state = 'live'",
        *(guild_id, ladder_id),
    )
    ladders.update(db, ladder_id, state="staged", deleted=True, address=None)
    ladders.release_name(db, ladder_id)


def leftover_messages(db: Connection, guild_id: int, most: int) -> list[LeftoverMessage]:
    sql = "SELECT channel_id, message_id, is_ping FROM leftover_message WHERE guild_id = ? LIMIT ?"
    return [LeftoverMessage(*row) for row in db.all(sql, guild_id, most)]


def leftover_roles(db: Connection, guild_id: int, most: int) -> list[LeftoverRole]:
    sql = "SELECT user_id, role_id FROM leftover_role WHERE guild_id = ? LIMIT ?"
    return [LeftoverRole(*row) for row in db.all(sql, guild_id, most)]


def roles_left_with(db: Connection, guild_id: int, user_id: int) -> list[int]:
    sql = "SELECT role_id FROM leftover_role WHERE guild_id = ? AND user_id = ?"
    return db.column(sql, guild_id, user_id)


def forget_roles_of(db: Connection, guild_id: int, user_id: int) -> None:
    db.run("DELETE FROM leftover_role WHERE guild_id = ? AND user_id = ?", guild_id, user_id)


def forget(db: Connection, guild_id: int, leftover: LeftoverMessage | LeftoverRole) -> None:
    if isinstance(leftover, LeftoverRole):
        sql = "DELETE FROM leftover_role WHERE (guild_id, user_id, role_id) = (?, ?, ?)"
        db.run(sql, guild_id, *leftover)
    else:
        sql = "DELETE FROM leftover_message WHERE guild_id = ? AND message_id = ?"
        db.run(sql, guild_id, leftover.message_id)


def hidden_ladders(db: Connection, guild_id: int) -> list[int]:
    return db.column("SELECT id FROM ladder WHERE guild_id = ? AND state = 'staged'", guild_id)


def _delete_matches(db: Connection, ids: Collection[int]) -> None:
    db.run(
        "DELETE FROM appearance WHERE (player_id, ladder_id, played_at, match_id) IN"
        " (SELECT seat.atom, ladder_id, played_at, m.id FROM match m, json_tree(m.sides) seat"
        f" WHERE m.id {_AMONG} AND seat.type = 'integer')",
        as_json(ids),
    )
    db.run(f"DELETE FROM match WHERE id {_AMONG}", as_json(ids))


def let_go(db: Connection, import_id: int, match_ids: Collection[int]) -> None:
    """An import holds these no more. Those that no live one holds are deleted."""
    ids = as_json(match_ids)
    db.run(f"DELETE FROM import_repeat WHERE +import_id = ? AND match_id {_AMONG}", import_id, ids)
    seen = db.column(f"SELECT id FROM visible_match WHERE id {_AMONG}", ids)
    _delete_matches(db, set(match_ids).difference(seen))


def drop_some_seeds(db: Connection, import_id: int) -> bool:
    """Says whether there were any."""
    part = f"SELECT player_id FROM seed WHERE import_id = ?1 LIMIT {ROWS_PER_STEP}"
    return bool(
        db.run(f"DELETE FROM seed WHERE import_id = ?1 AND player_id IN ({part})", import_id)
    )


def drop_links(db: Connection, import_id: int) -> None:
    db.run(
        "DELETE FROM alias WHERE (player_id, key) IN"
        " (SELECT player_id, key FROM import_link WHERE import_id = ?)"
        " AND NOT EXISTS (SELECT 1 FROM import_link l JOIN import ON id = import_id"
        " WHERE (l.player_id, l.key) = (alias.player_id, alias.key) AND state = 'live')",
        import_id,
    )
    db.run("DELETE FROM import_link WHERE import_id = ?", import_id)


def drop_some_play(db: Connection, ladder_id: int) -> bool:
    """Some of a ladder's matches or games. Says whether there were any."""
    part = f"WHERE ladder_id = ? LIMIT {ROWS_PER_STEP}"
    if ids := db.column(f"SELECT id FROM match {part}", ladder_id):
        _delete_matches(db, ids)
        return True
    return bool(db.run(f"DELETE FROM game WHERE id IN (SELECT id FROM game {part})", ladder_id))


def player_ids(db: Connection, guild_id: int) -> list[int]:
    return db.column("SELECT id FROM player WHERE guild_id = ?", guild_id)


def drop_ratings(db: Connection, ladder_id: int, players: Iterable[int]) -> None:
    for table in "standing", "history", "skill":
        sql = f"DELETE FROM {table} WHERE player_id {_AMONG} AND ladder_id = ?"
        db.run(sql, as_json(players), ladder_id)


def drop_idle_players(db: Connection, guild_id: int, ids: Iterable[int]) -> None:
    """Guests, and those whom an import brought, who are now in nothing.

    Merges and erasures are other people's doing, and outlast it.
    """
    unused = " AND ".join(
        f"NOT EXISTS (SELECT 1 FROM {table} WHERE player_id = player.id)"
        for table in ("appearance", "seed", "seat", "queue_entry", "entrant_player")
    )
    db.run(
        f"DELETE FROM player WHERE id {_AMONG} AND {unused}"
        " AND (imported OR staged OR user_id IS NULL) AND NOT erased"
        " AND NOT EXISTS (SELECT 1 FROM merge WHERE source_id = player.id OR target_id = player.id)"
        " AND id NOT IN (SELECT actor_id FROM log WHERE guild_id = ? AND actor_id IS NOT NULL)",
        *(as_json(ids), guild_id),
    )


def finish_import(db: Connection, record: Import) -> None:
    """An undone one keeps its row and its numbers, which people have seen."""
    if record.state == "undone":
        db.run("UPDATE import SET swept = 1 WHERE id = ?", record.id)
        return
    db.run("DELETE FROM import WHERE id = ?", record.id)
    db.run(
        "UPDATE guild SET last_number = ? WHERE id = ? AND last_number = ?",
        *(record.numbers.start - 1, record.guild_id, record.numbers.stop - 1),
    )


def finish_ladder(db: Connection, ladder_id: int) -> None:
    db.run("DELETE FROM ladder WHERE id = ?", ladder_id)
