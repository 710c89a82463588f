"""Writes the dump of today's format. It runs only when named:

python dev.py test tests/formats/write.py
"""

import sqlite3
from contextlib import closing

from tests.formats.scenario import play
from tests.support.dumps import FOLDER, column, lacking


async def test_write_the_dump(world, database, monkeypatch):
    await play(world, database, monkeypatch)
    with closing(sqlite3.connect(world.bot.settings.database)) as db:
        assert not lacking(db), f"The scenario must also leave: {lacking(db)}"
        [owner], [version] = column(db, "PRAGMA application_id"), column(db, "PRAGMA user_version")
        lines = [
            f"-- A database of format {version}, with made-up players. Never edit it.",
            f"PRAGMA application_id = {owner};",
            f"PRAGMA user_version = {version};",
            *db.iterdump(),
        ]
    (FOLDER / f"{version}.sql").write_text("\n".join(lines) + "\n", "utf-8", newline="\n")
