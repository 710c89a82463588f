"""A database that any release wrote opens, whole, in this one."""

import json
import re
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from tests.support import paper
from tests.support.cli import ladder, standings
from tests.support.components import press
from tests.support.format_1 import BOSS, CHANNEL, DUMPED_AT, GUILD, open_format_1
from tests.support.world import HOUR, text

DUMPS = sorted((Path(__file__).parents[1] / "formats").glob("*.sql"))
RECORD = "match", "player", "seat", "season", "ban", "log", "tier", "panel", "queue_entry"


def sizes(db):
    return [db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in RECORD]


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_each_released_format_opens(database, dump):
    with closing(sqlite3.connect(database)) as db:
        db.executescript(dump.read_text("utf-8"))
        before = sizes(db)
    assert "sound" in ladder("check")
    played = [(0, ["Ann"], ["Guest"], 1), (0, ["Ann"], ["Ben"], 1), (2, ["Ben"], ["Ann"], 0.5)]
    expected = paper.replay(played, 2, seasons={2: False})
    ratings = {row["name"]: row["rating"] for row in standings("--at", "2026-01-09")}
    assert ratings == pytest.approx({name: values[0] for name, values in expected.items()})
    with closing(sqlite3.connect(database)) as db:
        assert sizes(db) == before and all(before)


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
