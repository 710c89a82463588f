"""The database as public pages may see it."""

from bot.store.engine.connection import Connection
from bot.words import _, render

_MASKED = {
    "user_id": "iif(user_id IS NULL, NULL, 1)",
    "name": "iif(hidden, hidden_name(id), name)",
    "name_key": "iif(hidden, '', name_key)",
    "away_until": "0",
}


def mask_players(db: Connection) -> None:
    """Whatever then reads `player` on this connection gets no Discord id and no hidden name."""
    db.create_function("hidden_name", 1, lambda id: render(_("Hidden player {number}", number=id)))
    names = db.column("SELECT name FROM pragma_table_xinfo('player')")
    columns = ", ".join(f"{_MASKED.get(name, name)} AS {name}" for name in names)
    db.executescript(
        f"CREATE TEMP VIEW player AS SELECT {columns} FROM main.player; PRAGMA query_only = 1"
    )


def version(db: Connection) -> int:
    """Changes whenever anything else writes."""
    found: int = db.value("PRAGMA data_version")
    return found
