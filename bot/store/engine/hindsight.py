"""What a backup can't know: the ids used and the players erased after it was taken."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from bot.records.games import OPEN, TIMED
from bot.store.engine.backups import backup_folder, replacing
from bot.store.engine.connection import Connection, as_json

LEAP = 1_000_000
BALLOT_LEAP = 100
CLOCK_ZERO = 1_767_225_600
"""The start of 2026. The seconds since outrun any counter, even if every file has been lost."""

_FORMAT_1_TABLES = {"fixture": "game", "refused": "preview"}


class Server(BaseModel, defer_build=True):
    id: int
    application_id: int | None
    last_number: int
    erased: dict[int, int] = {}
    """Each player, and until when their account can't play."""
    banned: dict[int, str] = {}
    """Those of them who are banned, with their account's hash if it is known."""


class Hindsight(BaseModel, defer_build=True):
    last_ids: dict[str, int] = {}
    ballots: dict[int, int] = {}
    servers: dict[str, Server] = {}
    """By salt, which tells a server's records from those that it has in an unrelated database."""

    def learn(self, other: Hindsight) -> None:
        _raise_to(self.last_ids, other.last_ids)
        _raise_to(self.ballots, other.ballots)
        for salt, theirs in other.servers.items():
            ours = self.servers.setdefault(salt, theirs)
            ours.last_number = max(ours.last_number, theirs.last_number)
            _raise_to(ours.erased, theirs.erased)
            ours.banned = theirs.banned | ours.banned


def _raise_to[K](ours: dict[K, int], theirs: dict[K, int]) -> None:
    for key, value in theirs.items():
        ours[key] = max(ours.get(key, 0), value)


def _notes(database: Path) -> Path:
    return backup_folder(database) / "last-restore.json"


def _read(path: Path, games: Iterable[int], *, verify: bool = False) -> tuple[Hindsight, bool]:
    """As much as can be read, and whether that was everything."""
    seen, whole = Hindsight(), False
    if not path.is_file():
        return seen, whole
    has_log = Path(f"{path}-wal").exists()
    with suppress(sqlite3.Error, ValidationError), closing(Connection(path, read_only=True)) as db:
        db.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)  # Leave it as it was.
        first_format = db.value("PRAGMA user_version") == 1
        for table, last in db.all("SELECT name, seq FROM sqlite_sequence"):
            seen.last_ids[_FORMAT_1_TABLES.get(table, table)] = last
        sql = "SELECT hex(salt), id, application_id, last_number FROM guild"
        for salt, guild_id, application_id, last in db.all(sql):
            seen.servers[salt] = Server(
                id=guild_id, application_id=application_id, last_number=last
            )
        by_id = {server.id: server for server in seen.servers.values()}
        until = "0" if first_format else "(SELECT until FROM erasure WHERE player_id = player.id)"
        for guild_id, player_id, end in db.execute(
            f"SELECT guild_id, id, {until} FROM player WHERE erased"
        ):
            if guild_id in by_id:
                by_id[guild_id].erased[player_id] = end or 0
        account = "''" if first_format else "(SELECT hex(digest) FROM ban WHERE player_id = p.id)"
        sql = f"SELECT guild_id, id, {account} FROM player p WHERE erased AND banned"
        for guild_id, player_id, digest in db.all(sql):
            if guild_id in by_id:
                by_id[guild_id].banned[player_id] = digest or ""
        ballots = "reports FROM fixture" if first_format else "ballot FROM game"
        sql = f"SELECT id, {ballots} WHERE id IN (SELECT value FROM json_each(?))"
        seen.ballots = dict(db.all(sql, as_json(games)))
        whole = not verify or db.value("PRAGMA quick_check(1)") == "ok"
    return seen, whole


def gather(database: Path, restored: Connection, now: int) -> tuple[Hindsight, bool]:
    """From the database being replaced and every copy of it, and whether that one told all.

    Where it can't, because it is damaged, missing or unrelated, counters leap far ahead.
    """
    sql = "SELECT id FROM game WHERE state IN (SELECT value FROM json_each(?))"
    games = restored.column(sql, as_json(OPEN | TIMED))
    known, _whole = _read(restored.path, games)
    replaced, sound = _read(database, games, verify=True)
    complete = sound and (not known.servers or bool(known.servers.keys() & replaced.servers.keys()))
    latest_bans = {salt: server.banned for salt, server in replaced.servers.items() if sound}
    known.learn(replaced)
    folder = backup_folder(database)
    for copy in *folder.glob("*.db"), *folder.glob(f"replaced-*/{database.name}"):
        known.learn(_read(copy, games)[0])
    with suppress(OSError, ValidationError):
        known.learn(Hindsight.model_validate_json(_notes(database).read_bytes()))
    for salt, banned in latest_bans.items():  # An older copy may hold one that has been lifted.
        known.servers[salt].banned = banned
    if not complete:
        counters = "SELECT name FROM sqlite_schema WHERE type = 'table' AND sql LIKE ?"
        for table in restored.column(counters, "%AUTOINCREMENT%"):
            known.last_ids[table] = max(known.last_ids.get(table, 0) + LEAP, now - CLOCK_ZERO)
        for server in known.servers.values():
            server.last_number = max(server.last_number + LEAP, now - CLOCK_ZERO)
        known.ballots = {game: ballot + BALLOT_LEAP for game, ballot in known.ballots.items()}
    return known, complete


def skip_used_ids(db: Connection, known: Hindsight) -> None:
    for table, last in known.last_ids.items():
        db.run("DELETE FROM sqlite_sequence WHERE name = ?", table)
        db.run("INSERT INTO sqlite_sequence VALUES (?, ?)", table, last)
    for server in known.servers.values():
        db.run(
            "INSERT INTO guild (id, application_id, last_number) VALUES (?, ?, ?)"
            " ON CONFLICT DO UPDATE SET last_number = max(last_number, excluded.last_number)",
            *(server.id, server.application_id, server.last_number),
        )
    for game_id, ballot in known.ballots.items():
        db.run("UPDATE game SET ballot = ?1 + 1 WHERE id = ?2 AND ballot < ?1", ballot, game_id)
        # Its card may show something that has now never happened.
        db.run("UPDATE game_message SET digest = '' WHERE game_id = ? AND role != 'ping'", game_id)
        sql = "REPLACE INTO chore (kind, subject, guild_id, due_at) SELECT 'card', id, guild_id, 0"
        db.run(f"{sql} FROM game WHERE id = ?", game_id)


def servers_in(db: Connection, known: Hindsight) -> list[Server]:
    salts = db.column("SELECT hex(salt) FROM guild")
    return [known.servers[salt] for salt in salts if salt in known.servers]


def keep(database: Path, known: Hindsight) -> None:
    """For the next restore, which may find no database to ask."""
    backup_folder(database).mkdir(mode=0o700, exist_ok=True)
    with replacing(_notes(database)) as notes:
        notes.write_text(known.model_dump_json(), encoding="utf-8")
