"""The command line, and the database file behind it."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli.demo import set_the_scene
from tests.support import paper
from tests.support.cli import Refused, ladder, load, standings
from tests.support.world import text

HISTORY = """played_at,player_a,player_b,result
2025-03-03T10:00:00Z,Ann,Ben,1
2025-03-09T23:59:59Z,Cat,Ann,0.5
2025-03-10T00:00:00Z,Ben,Cat,1
2025-03-26T12:00:00Z,Ann,Ben,0
"""
MATCHES = [(0, ["Ann"], ["Ben"], 1), (0, ["Cat"], ["Ann"], 0.5), (1, ["Ben"], ["Cat"], 1)]


def test_standings_at_a_moment_match_the_paper():
    load(HISTORY, "--ladder", "Chess")
    rows = standings("--at", "2025-03-26T11:59:59Z")
    expected = paper.replay(MATCHES, 3)
    assert [row["name"] for row in rows] == sorted(
        expected, key=lambda n: 2 * expected[n][1] - expected[n][0]
    )
    for rank, row in enumerate(rows, start=1):
        rating, rd, volatility = map(pytest.approx, expected[row["name"]])
        values = {"rating": rating, "rd": rd, "volatility": volatility}
        assert row == {"name": row["name"], "rank": rank, "games": 2, "provisional": True, **values}
    assert sum(row["games"] for row in standings("--at", "2025-03-26T12:00:00Z")) == 8
    assert standings("--at", "2020-01-01") == []
    assert ladder("standings").splitlines()[0].split()[:3] == ["Rank", "Player", "Score"]


def test_server_and_ladder_must_be_named_where_there_are_several():
    load(HISTORY, "--ladder", "Chess")
    load(HISTORY, "--ladder", "Go")
    with pytest.raises(Refused, match=r"--ladder.*Chess, Go"):
        standings()
    load(HISTORY, guild=2)
    with pytest.raises(Refused, match=r"--guild.*1, 2"):
        standings()
    assert len(standings("--guild", 1, "--ladder", "go")) == 3


def test_a_bad_row_stops_the_whole_import():
    with pytest.raises(Refused, match="Line 6: “2” is not a result"):
        load(HISTORY + "2025-04-01,Ann,Ben,2\n")
    with pytest.raises(Refused, match="no ladder here"):
        standings("--guild", 1)


async def test_the_bot_sees_an_import_in_which_ids_are_members(world):
    rows = HISTORY.replace("Ann", world.ann.mention).replace("Ben", str(world.ben.id))
    load(rows, guild=world.guild.id)
    await world.play(world.ann, world.ben)
    assert "2W 1L 1D" in text(await world.run(world.ann, "profile"))
    assert set(await world.board()) == {"Ann", "Ben", "Cat"}


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("", "DISCORD_TOKEN is not set"),
        ("LADDER_LOG_LEVEL=loud", "LADDER_LOG_LEVEL is not valid"),
        ("LADDER_SHARD_COUNT=two", "LADDER_SHARD_COUNT is not valid"),
        ("DISCORD_TOKEN=hush\nLADDER_SHARD_IDS=[3]", "LADDER_SHARD_IDS must be from 0 to 0"),
        ("DISCORD_TOKEN=“hush”", "characters that no token has"),
    ],
)
def test_a_bad_setting_gets_one_plain_message(setting, message):
    Path(".env").write_text(setting, encoding="utf-8-sig")
    with pytest.raises(Refused, match=message) as refusal:
        ladder("run")
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(
    ("change", "message"),
    [("user_version = 999", "newer glicko-ladder"), ("application_id = 7", "another program")],
)
def test_a_database_that_is_not_ours_to_read_is_refused_untouched(database, change, message):
    load(HISTORY)
    with closing(sqlite3.connect(database)) as db:
        db.execute(f"PRAGMA {change}")
    before = database.read_bytes()
    with pytest.raises(Refused, match=message):
        load(HISTORY)
    assert database.read_bytes() == before


async def test_commands_are_synced_only_when_they_have_changed(world):
    def syncs():
        return sum(request.method == "PUT" for request in world.env.http_requests)

    assert syncs() == 1
    await world.restart()
    assert syncs() == 1
    await world.bot.database.write(lambda db: db.run("UPDATE meta SET value = 'an older version'"))
    await world.restart()
    assert syncs() == 2


async def test_the_demo_opens_on_a_ladder_with_months_of_play(simcord_env):
    channel, (alice, bob, carol, dave, organiser) = await set_the_scene(
        simcord_env, simcord_env.bot
    )
    assert "to win it all" in text(cup := channel.history()[-1])
    assert "Quarter-final" in text(await alice.click(cup, label="My match"))
    assert "14 players" in text(await alice.slash(channel, "leaderboard"))
    assert "leads" in text(await alice.slash(channel, "versus", opponent=bob))
    assert "300 matches" in text(await organiser.slash(channel, "ladder audit"))
    assert (
        "2v2"
        in (await carol.slash(channel, "challenge", opponent=dave, ladder="Doubles")).modal["title"]
    )
    night = text(await alice.slash(channel, "leaderboard", ladder="Game night"))
    assert "9 players" in night and "Grandma" in night
    assert "80 matches" in text(await organiser.slash(channel, "ladder audit", ladder="Game night"))
