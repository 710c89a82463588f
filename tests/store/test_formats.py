"""A database that any release wrote opens, whole, in this one."""

import json
import re
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from bot.ladder.core import log
from bot.ladder.core.saved import Saved
from bot.store.caches import layouts
from bot.store.engine import schema
from bot.words import LANGUAGES, render, speaking
from tests.support import paper
from tests.support.cli import ladder
from tests.support.components import press
from tests.support.dumps import DUMPS, SAVED_IN, column, lacking, restored, start_on, tables
from tests.support.format_1 import BOSS, CHANNEL, DUMPED_AT, GUILD, open_format_1
from tests.support.world import DAY, HOUR, WEEK, approx, text

each_dump = pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
WRITE_IT = "Run: python dev.py test tests/formats/write.py"

REBUILT = {"band", "chore", "forecaster", "history", "meta", "skill", "stale", "standing"}
# A rebuild quotes open games again, and gives odds to matches that had none.
QUOTED = {"game.chances", "match.chances"}

# What migrations have done to each format since, on purpose. All else must come through as it was.
RENAMED = {"1": {"fixture": "game", "card": "game_message", "draft": "preview"}}
REWRITTEN = {
    "1": {
        *("fixture." + name for name in ["state", "accepted", "reports", "revision", "late"]),
        *("fixture." + name for name in ["reporter_id", "result", "score"]),
        *("seat." + name for name in ["fixture_id", "agreed", "confirmed"]),
        *("seat." + name for name in ["rating_before", "rating", "rd", "rank"]),
        *("card.fixture_id", "card.revision", "log.what", "notice.subject", "draft.plan"),
    }
}


def definitions(db):
    """Less what may differ between two versions of SQLite."""
    rows = db.execute("SELECT name, sql FROM sqlite_schema WHERE sql NOT NULL")
    return {name: re.findall(r"\w+|[^\s\"]", re.sub("--.*", "", sql)) for name, sql in rows}


def test_the_newest_dump_has_the_schema_that_the_migrations_make(database):
    schema.prepare(database)
    with restored(DUMPS[-1]) as dumped, closing(sqlite3.connect(database)) as fresh:
        for db in dumped, fresh:
            assert column(db, "PRAGMA user_version") == [len(DUMPS)], WRITE_IT
        assert definitions(dumped) == definitions(fresh), WRITE_IT


async def test_the_newest_dump_has_every_kind_of_record(world):
    with restored(DUMPS[-1]) as db:
        assert lacking(db) == [], f"Add these to tests/formats/scenario.py. {WRITE_IT}"


@each_dump
def test_each_format_is_sound_and_loses_no_record(database, dump):
    renamed, rewritten = RENAMED.get(dump.stem, {}), {*QUOTED, *REWRITTEN.get(dump.stem, ())}
    with restored(dump, database):
        pass
    assert "sound" in ladder("check")
    with restored(dump) as old, closing(sqlite3.connect(database)) as new:
        for table, columns in tables(old).items():
            if table not in {*REBUILT, "sqlite_sequence"}:
                kept = ", ".join(name for name in columns if f"{table}.{name}" not in rewritten)
                before = old.execute(f"SELECT {kept} FROM {table} ORDER BY {kept}")
                after = new.execute(
                    f"SELECT {kept} FROM {renamed.get(table, table)} ORDER BY {kept}"
                )
                assert after.fetchall() == before.fetchall(), table
        if "chances" in tables(old)["match"]:
            given = "SELECT id, chances FROM match WHERE chances NOT NULL"
            assert {*old.execute(given)} <= {*new.execute(given)}


def on_paper(db, ladder_id, now):
    """Each player's values by id, from the dump's own matches. Its weeks turn on Monday, in UTC."""
    seasons = dict(
        db.execute("SELECT started_at, fresh FROM season WHERE ladder_id = ?", [ladder_id])
    )

    def period(time):
        return (time - 4 * DAY) // WEEK + sum(start <= time for start in seasons)

    matches = db.execute(
        "SELECT played_at, sides, places FROM counted_match WHERE ladder_id = ?", [ladder_id]
    )
    played = [(period(at), json.loads(sides), json.loads(places)) for at, sides, places in matches]
    starts = {period(start): fresh for start, fresh in seasons.items()}
    return paper.replay_placings(played, period(now), seasons=starts)


async def check_ratings(world, db):
    """The paper knows no starting ratings, and an archived ladder's weeks stand still."""
    plain = db.execute(
        "SELECT id, name FROM ladder WHERE state = 'open' AND id NOT IN"
        " (SELECT ladder_id FROM seed JOIN import ON import.id = import_id)"
    ).fetchall()
    assert plain
    listed = column(db, "SELECT id FROM player WHERE listed")
    for ladder_id, name in plain:
        expected = on_paper(db, ladder_id, world.now)
        rows = (await world.board(name)).values()
        stored = {row.player.id: (row.rating, row.rd, row.volatility) for row in rows}
        assert stored and stored == approx({p: v for p, v in expected.items() if p in listed}), name


async def check_saved_values(world, db):
    for table in SAVED_IN:
        for kind, details in db.execute(f"SELECT kind, details FROM {table}"):
            loaded = Saved.load(kind, details).model_dump(mode="json")
            assert json.loads(details).keys() <= loaded.keys(), kind
    entries = await world.ask(log.entries)
    assert [len(entries)] == column(db, "SELECT count(*) FROM log")
    for language in LANGUAGES:
        for entry in entries:
            assert not re.search("[{}]|^$", speaking(language)(render)(entry.what))


async def check_screens(world, old):
    for name in column(old, "SELECT name FROM ladder WHERE state != 'staged'"):
        board = await world.run(world.ann, "leaderboard", ladder=name)
        assert all(word in text(board) for word in [name, *await world.board(name)])
    assert "<t:" in text(await world.run(world.mod, "mod log"))
    if "tournament" in tables(old):
        for id_, name in old.execute("SELECT id, name FROM tournament"):
            shown = await world.run(world.boss, "tournament show", tournament=f"tournament:{id_}")
            assert shown.response.embeds and name in text(shown)


def undone(db, now):
    return db.execute("SELECT kind FROM chore WHERE due_at <= ? OR failures", [now]).fetchall()


@each_dump
async def test_the_bot_carries_on_from_each_format(world, database, monkeypatch, dump):
    """The `world` fixture fails it if an error is logged."""
    path = database.with_name("old.db")
    await start_on(world, dump, path, monkeypatch)
    with restored(dump) as old, closing(sqlite3.connect(path)) as db:
        assert undone(db, world.now) == []
        for table in "stale", "tier_review", "leftover_message", "leftover_role":
            assert column(db, f"SELECT count(*) FROM {table}") == [0], table
        await check_saved_values(world, db)
        await check_ratings(world, old)
        await check_screens(world, old)

        await world.wait(WEEK)  # Every deadline passes, and a week closes.
        await world.tick()
        assert undone(db, world.now) == []
        await check_ratings(world, db)
    assert "sound" in ladder("check")


async def test_a_release_with_new_cache_layouts_opens_the_newest_dump(world, database, monkeypatch):
    """It holds a deleted ladder, whose caches are still there and can't be rebuilt."""
    monkeypatch.setattr(
        layouts, "fingerprints", partial(dict.fromkeys, layouts.fingerprints(), "new")
    )
    path = database.with_name("old.db")
    await start_on(world, DUMPS[-1], path, monkeypatch)
    with restored(DUMPS[-1]) as old, closing(sqlite3.connect(path)) as db:
        assert undone(db, world.now) == []
        await check_ratings(world, old)


# Format 1, opened by the bot. Rows are added in that format's own spelling, before it is migrated.


@pytest.fixture
def format_1(world, database, monkeypatch):
    return partial(open_format_1, world, database, monkeypatch)


def said(world):
    """What the bot has posted, after the dump's own card and panel."""
    return [text(message) for message in (*world.channel.history()[2:], *world.staff.history())]


async def test_format_1_shows_its_log_and_repeats_no_notice(world, format_1):
    await format_1()
    log = text(await world.run(world.mod, "mod log"))
    assert [line for line in log.splitlines()[1:-1] if line.strip() and "<t:" not in line] == [
        "Set the role “Gold” for established players in the top 1 on “Ladder”",
        "Ended season 1 of “Ladder”; the next starts with ratings kept",
        "Banned Dan",
        "Reason: Abuse",
        "Voided #3: Cat beat Ben",
        "Reason: Practice",
        "Imported 1 match on “Ladder” (import 1)",
    ]
    assert re.findall("> · (.+)", log) == ["Boss", "Boss", "Mod", "Mod", "the host"]
    assert said(world) == []
    await world.restart(after=HOUR)
    (news,) = said(world)  # Cat was in the queue.
    assert world.cat.mention in news and "Your time in the queue ran out" in news


@pytest.mark.parametrize(
    ("member", "label", "words"),
    [("ben", "Confirm", "Match #5"), ("ben", "Dispute", "disputed"), ("ann", "Withdraw", "withdr")],
)
async def test_the_buttons_on_a_format_1_card_work(world, format_1, member, label, words):
    card = await format_1()
    await getattr(world, member).click(card, label=label)
    assert words.lower() in text(world.channel.history()[0]).lower()
    assert (await world.board())["Ann"].wins == (1 if label == "Confirm" else 0)


DISPUTED = """
UPDATE fixture SET state = 'disputed', acted_by = 3, revision = 2 WHERE id = 4;
DELETE FROM chore WHERE kind = 'deadline';
"""
PAIRED = f"""
INSERT INTO fixture VALUES
    (5, {GUILD}, 1, 'queue', 'offered', {DUMPED_AT + 120}, 0, 0, 1, NULL, NULL, NULL, NULL, NULL,
    NULL, 0);
INSERT INTO seat VALUES
    (5, 0, 1, 4, 0, 0, 0, NULL, NULL, NULL, NULL), (5, 1, 1, 3, 1, 0, 0, NULL, NULL, NULL, NULL);
"""


@pytest.mark.parametrize(
    ("kind", "subject", "rows", "where", "words"),
    [
        ("dispute", "4", DISPUTED, "staff", "Disputed by Ben"),
        ("farming", "1:3:1767225600", "", "staff", "Ann won 1 of 2 matches against Ben"),
        ("recap", "1767571200", "", "channel", "2 matches by 3 players"),
        ("podium", "1:1767830400", "", "channel", "Season 2 has begun"),
        ("pairing", f"5:{CHANNEL}", PAIRED, "channel", "Cat"),
        ("warning", "board:7", "", "staff", "live board in <#7>"),
        ("warning", "queue:7", "", "staff", "queue panel in <#7>"),
        ("warning", "channel:7", "", "staff", "can't post in <#7>"),
        ("warning", "role:7", "", "staff", "can't hand out <@&7>"),
        ("warning", "unsafe:7", "", "staff", "stopped handing out <@&7>"),
        ("warning", "deleted:7", "", "staff", "role (7) was deleted"),
    ],
    ids=lambda value: value.strip()[:10],
)
async def test_an_unposted_format_1_notice_is_posted_once(
    world, format_1, kind, subject, rows, where, words
):
    await format_1(f"""{rows}
        REPLACE INTO notice VALUES (3, 1, '{kind}', '{subject}', {DUMPED_AT}, 'new');
        INSERT INTO chore (kind, subject, guild_id, due_at) VALUES ('notice', 3, {GUILD}, 0);
    """)
    await world.restart()
    assert len(said(world)) == 1
    assert words in text(getattr(world, where).history()[-1])


REQUEST = {
    "ladder": "Ladder",
    "columns": {"date": [], "first": [], "second": [], "outcome": []},
    "date_order": None,
    "date": None,
    "skip_problems": False,
    "time_zone": None,
    "links": {"chief": [BOSS, "Boss", False, True]},
}
FILE = b"date,winner,loser\n2026-01-06,Chief,Guest\n"
MODERATOR, ORGANISER = "moderator-agrees:2", "organiser-agrees:2"


@pytest.mark.parametrize(
    ("kind", "fields", "button", "logged"),
    [
        (
            "SetVoid",
            {"reason": "x", "numbers": [2], "void": True, "ban": 1},
            MODERATOR,
            "Voided #2",
        ),
        (
            "SetVoid",
            {"reason": None, "numbers": [3], "void": False, "ban": None},
            MODERATOR,
            "Restored #3",
        ),
        ("Merge", {"reason": None, "source": 2, "target": 4}, MODERATOR, "Merged"),
        ("Reconfigure", {"ladder": 1, "changes": {"start_rd": 200.0}}, ORGANISER, "200"),
        ("EndSeason", {"ladder": 1, "season": 2, "fresh": True}, ORGANISER, "Ended season 2"),
        ("ResumeSeason", {"ladder": 1, "season": 1}, ORGANISER, "Took back the end of season 1"),
        ("UndoImport", {"id": 1}, ORGANISER, "Took back 1 match"),
        ("PendingImport", {"request": REQUEST}, "import:2", "(import 2)"),
    ],
)
async def test_a_format_1_preview_can_be_answered(world, format_1, kind, fields, button, logged):
    plan = f"{kind} {json.dumps(fields, separators=(',', ':'))}"
    file = f"X'{FILE.hex()}'" if kind == "PendingImport" else "NULL"
    await format_1(f"INSERT INTO draft VALUES (2, {GUILD}, {BOSS}, '{plan}', {file});")
    assert logged not in text(await world.run(world.mod, "mod log"))
    await press(world, world.boss, world.channel, button)
    assert logged in text(await world.run(world.mod, "mod log"))
    if kind == "PendingImport":
        assert (await world.board())["Boss"]
