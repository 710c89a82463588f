"""Look-ups for visitors to a ladder's pages, who must find nobody and nothing from another."""

from collections.abc import Iterable
from string import ascii_lowercase
from unicodedata import normalize

from bot.store.engine.connection import Connection, as_json

_ACCENTED = {
    plain: plain
    + "".join(c for c in map(chr, range(0xE0, 0x180)) if normalize("NFD", c)[0] == plain)
    for plain in ascii_lowercase
}
"""So that "joao" finds João."""


def players_called(
    db: Connection, guild_id: int, ladder_id: int, board: int | None, key: str, most: int
) -> list[int]:
    """Those on a board, or with None on any week's, whose names begin with the key or hold it."""
    listed = "p.listed AND EXISTS (SELECT 1 FROM history WHERE ladder_id = ?2 AND player_id = p.id)"
    if board is not None:
        listed = (
            "(SELECT listed FROM standing"
            f" WHERE ladder_id = ?2 AND board = {board:d} AND player_id = p.id)"
        )
    # The masked view can't use the index of names, so the hidden are left out here.
    select = (
        "SELECT p.id FROM main.player n INDEXED BY player_by_name CROSS JOIN main.player p"
        f" ON p.id = n.id WHERE n.guild_id = ?1 AND NOT p.hidden AND {listed}"
    )
    sql = (
        f"{select} AND n.name_key BETWEEN ?3 AND ?3 || char(0x10ffff)"
        f" UNION ALL {select} AND n.name_key GLOB ?5 AND instr(n.name_key, ?3) != 1 LIMIT ?4"
    )
    anywhere = "".join(f"[{_ACCENTED.get(c, c)}]" if c not in "]^" else c for c in key)
    return db.column(sql, guild_id, ladder_id, key, most, f"*{anywhere}*")


def with_history(db: Connection, ladder_id: int, ids: Iterable[int]) -> set[int]:
    sql = (
        "SELECT player_id FROM history"
        " WHERE ladder_id = ? AND player_id IN (SELECT value FROM json_each(?))"
    )
    return set(db.column(sql, ladder_id, as_json(ids)))


def tournaments(db: Connection, ladder_id: int, offset: int, most: int) -> list[int]:
    """Newest first, without the cancelled."""
    sql = "SELECT id FROM tournament WHERE ladder_id = ? AND NOT cancelled ORDER BY id DESC"
    return db.column(f"{sql} LIMIT ? OFFSET ?", ladder_id, most, offset)
