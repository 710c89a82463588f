"""Games: challenges, pairings and reports on their way to becoming matches."""

from bot.records.games import WAITING, Game, Seat, State
from bot.records.players import Player
from bot.store import players
from bot.store.engine.connection import Connection, as_json

_FIELDS = (
    "guild_id",
    "ladder_id",
    "origin",
    "state",
    "deadline",
    "accepted",
    "reports",
    "revision",
    "acted_by",
    "reporter_id",
    "result",
    "score",
    "played_at",
    "number",
    "late",
)
_COLUMNS = ", ".join(_FIELDS)
_MARKS = ", ".join("?" * len(_FIELDS))


def get(db: Connection, guild_id: int, game_id: int) -> Game | None:
    sql = f"SELECT {_COLUMNS}, id FROM game WHERE id = ? AND guild_id = ?"
    if not (row := db.one(sql, game_id, guild_id)):
        return None
    game = Game(*row)
    game.state, game.accepted = State(game.state), bool(game.accepted)
    for row in db.all(
        "SELECT side, agreed, confirmed, rating_before, rating, rd, rank,"
        f" {players.COLUMNS} FROM seat JOIN player p ON p.id = player_id"
        " WHERE game_id = ? ORDER BY position",
        game_id,
    ):
        game.seats.append(Seat(Player(*row[7:]), *row[:7]))
    return game


def save(db: Connection, game: Game) -> None:
    game.revision += 1
    values = [getattr(game, name) for name in _FIELDS]
    if game.id:
        db.run(f"UPDATE game SET ({_COLUMNS}) = ({_MARKS}) WHERE id = ?", *values, game.id)
    else:
        sql = f"INSERT INTO game ({_COLUMNS}) VALUES ({_MARKS}) RETURNING id"
        game.id = db.value(sql, *values)
    is_open = game.state in WAITING or game.state is State.DISPUTED
    for position, seat in enumerate(game.seats):
        db.run(
            "REPLACE INTO seat VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(game.id, position, is_open, seat.player.id, seat.side),
            *(seat.agreed, seat.confirmed),
            *(seat.rating_before, seat.rating, seat.rd, seat.rank),
        )


def _all(db: Connection, guild_id: int, sql: str, *values: object) -> list[Game]:
    found = (get(db, guild_id, game_id) for game_id in db.column(sql, *values))
    return [game for game in found if game]


def open_for(db: Connection, guild_id: int, player_id: int) -> list[Game]:
    sql = "SELECT game_id FROM seat WHERE player_id = ? AND open = 1 ORDER BY 1"
    return _all(db, guild_id, sql, player_id)


def all_for(db: Connection, guild_id: int, player_id: int) -> list[Game]:
    return _all(db, guild_id, "SELECT game_id FROM seat WHERE player_id = ? ORDER BY 1", player_id)


def in_state(db: Connection, guild_id: int, ladder_id: int, state: State) -> list[Game]:
    sql = "SELECT id FROM game WHERE ladder_id = ? AND state = ? ORDER BY id"
    return _all(db, guild_id, sql, ladder_id, state)


def of_matches(db: Connection, guild_id: int, numbers: list[int]) -> list[Game]:
    sql = "SELECT id FROM game WHERE guild_id = ? AND number IN (SELECT value FROM json_each(?))"
    return _all(db, guild_id, sql, guild_id, as_json(numbers))


def note_card(db: Connection, game_id: int, revision: int, channel: int, message: int) -> None:
    db.run("REPLACE INTO card VALUES (?, ?, ?, ?)", game_id, message, channel, revision)


def drop_card(db: Connection, game_id: int, message_id: int) -> None:
    db.run("DELETE FROM card WHERE game_id = ? AND message_id = ?", game_id, message_id)


def outdated_cards(db: Connection, game_id: int) -> list[tuple[int, int]]:
    """(channel, message) for each card that shows an earlier revision."""
    return db.all(
        "SELECT channel_id, message_id FROM card c JOIN game f ON f.id = game_id"
        " WHERE game_id = ? AND c.revision < f.revision",
        game_id,
    )


def link(db: Connection, game: Game) -> str | None:
    """The address of its newest card."""
    sql = "SELECT channel_id, message_id FROM card WHERE game_id = ? ORDER BY message_id DESC"
    card = db.one(sql, game.id)
    return f"https://discord.com/channels/{game.guild_id}/{card[0]}/{card[1]}" if card else None
