"""The record read in bulk, as the arrays that the maths works on."""

from collections.abc import Iterable

import numpy as np

from bot.rating.arrays import Bools, Ints, Matches
from bot.records.matches import EVER, FOREVER
from bot.store import merges
from bot.store.engine.connection import Connection, as_json
from bot.store.matches import SPAN, View

_PAGE = 20_000


def load(
    db: Connection,
    ladder_id: int,
    start: int = EVER,
    end: int = FOREVER,
    view: View = "counted_match",
) -> tuple[Ints, Matches]:
    """A ladder's matches in a span of time, and their ids."""
    page = (
        f"SELECT id, played_at, places, sides FROM {view} WHERE {SPAN}"
        f" AND (played_at, id) > (?2, ?4) ORDER BY played_at, id LIMIT {_PAGE}"
    )
    ids, played = _as_arrays(db, page, ladder_id, start, end, 0)
    all_ids, pages = [ids], [played]
    while len(ids) == _PAGE:
        ids, played = _as_arrays(db, page, ladder_id, int(played.played_at[-1]), end, int(ids[-1]))
        all_ids.append(ids)
        pages.append(played)
    return np.concatenate(all_ids), Matches.chained(pages)


def load_for(
    db: Connection, ladder_id: int, players: Iterable[int], start: int, end: int
) -> tuple[Ints, Matches]:
    """The matches of some players in a span of time, in the order in which they were recorded."""
    sql = (
        "SELECT id, played_at, places, sides FROM counted_match WHERE id IN"
        " (SELECT match_id FROM appearance WHERE player_id IN (SELECT value FROM json_each(?))"
        " AND ladder_id = ? AND played_at >= ? AND played_at < ?) ORDER BY id"
    )
    return _as_arrays(db, sql, as_json(players), ladder_id, start, end)


def load_as_first_recorded(db: Connection, ladder_id: int) -> tuple[Ints, Matches]:
    """The matches whose time, result or players have been edited, as they were before."""
    sql = (
        "SELECT id, original ->> 0 AS played_at, original ->> 1 AS places,"
        " coalesce(original_sides, sides) AS sides FROM visible_match m WHERE ladder_id = ?"
        " AND (original_sides IS NOT NULL OR original != json_array(m.played_at, m.places))"
    )
    ids, played = _as_arrays(db, sql, ladder_id)
    reseated = db.column(
        "SELECT id FROM match WHERE id IN (SELECT value FROM json_each(?))"
        " AND original_sides IS NOT NULL",
        as_json(ids.tolist()),
    )
    before_merges = np.isin(ids, reseated)[played.match_of_seat()]
    guild_id = db.value("SELECT guild_id FROM ladder WHERE id = ?", ladder_id)
    for merge in merges.of_guild(db, guild_id) if reseated else ():
        played.player[before_merges & (played.player == merge.source)] = merge.target
    return ids, played


_NO_BRACKETS = str.maketrans("", "", "[]")


def _as_arrays(db: Connection, matches: str, *values: object) -> tuple[Ints, Matches]:
    """SQLite joins each column into one string for NumPy: no Python object for each match."""
    ids, times, places, sides = db.one(
        "SELECT group_concat(id), group_concat(played_at),"
        f" group_concat(places), group_concat(sides) FROM ({matches})",
        *values,
    )
    if ids is None:
        return np.empty(0, np.int64), Matches.of([])
    place, ends_a_match = _lists(places)
    player, ends_a_side = _lists(sides)
    first_side = np.concatenate([[0], ends_a_match.nonzero()[0] + 1, [len(place)]])
    side = np.append(0, ends_a_side.cumsum())
    if side[-1] + 1 != len(place):
        raise ValueError("Every side of a match needs one place")
    played = Matches(_integers(times), first_side, place.astype(np.int16), player, side)
    return _integers(ids), played


def _integers(text: str) -> Ints:
    return np.fromstring(text, np.int64, sep=",")


def _lists(text: str) -> tuple[Ints, Bools]:
    """The numbers in text like `[[7,8],[9]],[[7],[9]]`, and whether a list ends at each comma.

    `json.loads` would make three lists for each match, and is far slower.
    """
    characters = np.frombuffer(text.encode(), np.uint8)
    (commas,) = (characters == ord(",")).nonzero()
    return _integers(text.translate(_NO_BRACKETS)), characters[commas - 1] == ord("]")
