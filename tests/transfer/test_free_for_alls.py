"""Free-for-alls on their way in and out of a ladder."""

import csv
import json
import random
import sqlite3
from contextlib import closing
from io import StringIO

import pytest

from tests.support.cli import Refused, ladder, load, standings
from tests.support.world import text
from tests.transfer.test_transfer import download, upload

HEADER = "match,played_at,player,place\n"
RACE = "".join(f"1,2025-03-04,{who},{n}\n" for n, who in enumerate(["Al", "Bo", "Cy", "Di"], 1))
GOLF = "match,played_at,player,points\n1,{0},Al,80\n1,{0},Bo,72\n1,{0},Cy,75\n"


def record(database, guild):
    with closing(sqlite3.connect(database)) as db:
        names = dict(db.execute("SELECT id, name FROM player"))
        sql = "SELECT played_at, sides, places, score FROM counted_match WHERE guild_id = ?"
        return [
            (at, [[names[who] for who in side] for side in json.loads(sides)], places, score)
            for at, sides, places, score in db.execute(f"{sql} ORDER BY played_at, id", [guild])
        ]


def test_a_race_is_rated_as_one_match_and_can_be_undone():
    said = load(HEADER + RACE)
    assert "1st Al, 2nd Bo, 3rd Cy, 4th Di" in said and "for tables of 4" in said
    before = standings()
    assert [round(row["rating"], 1) for row in before] == [1733.7, 1577.9, 1422.1, 1266.3]
    assert [row["games"] for row in before] == [1] * 4
    assert "1 match of another size" in load(HEADER + RACE.replace("1,2025-03-04,Al,1\n", ""))
    ladder("undo-import", 2)
    assert standings() == before


def test_nothing_is_added_twice_whatever_the_order_of_rows(database):
    luck, rows = random.Random(1), []
    for match in range(40):
        for place, who in enumerate(luck.sample("ABCDE", luck.randint(2, 4))):
            rows.append(f"{match},2025-03-0{1 + match // 20},{who},{max(place, 1)}\n")
    load(HEADER + "".join(row for row in rows if row.split(",")[0][-1] in "1357"))
    luck.shuffle(rows)
    assert "left out: 16 rows" in load(HEADER + "".join(rows))
    assert "Nothing new" in load(HEADER + "".join(rows[::-1]))
    assert len(record(database, 1)) == 40


def test_the_same_race_with_a_time_of_day_is_a_likely_repeat():
    load(HEADER + RACE)
    later = RACE.replace("03-04", "03-04 20:00").splitlines(keepends=True)
    assert "Probably recorded already" in load(HEADER + "".join(later[::-1]))
    assert "Probably" not in load(HEADER + "".join(later).replace("Al,1", "Al,5"))


def test_a_ladder_remembers_that_low_points_win(database):
    with pytest.raises(Refused, match="--answer wins=low"):
        load(GOLF.format("2025-03-04"))
    assert "Low points win" in load(GOLF.format("2025-03-04"), "--answer", "wins=low")
    load(GOLF.format("2025-03-05"))
    assert [match[2:] for match in record(database, 1)] == [("[3,1,2]", "80|72|75")] * 2


def test_a_ladder_for_duels_says_why_it_takes_no_race():
    load("date,winner,loser\n2025-03-04,Al,Bo\n")
    with pytest.raises(Refused, match=r"free-for-alls.*new ladder, or raise largest_table"):
        load(HEADER + RACE)


def test_a_race_of_64_makes_the_largest_tables_that_there_are():
    file = HEADER + "".join(f"1,2025-03-04,P{n},{n}\n" for n in range(1, 65))
    assert "tables of 24" in load(file)
    assert "Nothing new" in load(file)


def test_teams_too_large_for_any_table_of_three_are_refused():
    rows = "".join(f"1,2025-03-04,P{n},T{n % 3},{1 + n % 3}\n" for n in range(27))
    with pytest.raises(Refused, match="A side has over 8 players"):
        load("match,played_at,player,team,place\n" + rows)


TEAMS = """match,played_at,player,team,place,points
1,2025-03-04,=Al,x,2,-0.125
1,2025-03-04,Bo + Cy,x,2,-0.125
1,2025-03-04,Gus,y,DNF,
1,2025-03-04,<@123456789012345678>,z,1,12.345
2,2025-03-04,=Al,x,1,3
2,2025-03-04,Di,y,2,9
3,2025-03-04,=Al,,1,
3,2025-03-04,Di,,1,
3,2025-03-04,Ed,,3,
3,2025-03-04,Flo,,3,
"""


@pytest.mark.parametrize("form", ["csv", "json"])
@pytest.mark.parametrize("file", [TEAMS, HEADER + RACE.replace(",2\n", ",1\n").replace(",4", ",3")])
def test_an_export_imports_to_the_same_record(database, file, form):
    load(file, "--answer", "point=decimals", "--answer", "level=ties")
    load("date,p1,p2,score\n2025-03-05,Di,Ed,4-6 6-7(3)\n2025-03-05,Ed,Di,\n")
    load(ladder("export", "--format", form), guild=2)
    assert record(database, 2) == record(database, 1)
    assert record(database, 2)[-1][2:] == ("[2,1]", "4–6, 6–7(3)")
    assert "Nothing new" in load(ladder("export", "--guild", 2))


def test_teams_of_twelve_import_back(database):
    reds, blues = (" + ".join(f"{side}{n}" for n in range(12)) for side in "RB")
    load(f"date,winners,losers\n2025-03-04,{reds},{blues}\n")
    load(ladder("export"), guild=2)
    assert record(database, 2) == record(database, 1)


async def test_in_discord_the_question_is_a_button_and_the_export_a_row_for_each_player(world):
    asked = await upload(world, GOLF.format("2025-03-04"))
    preview = await world.click(world.boss, asked, "The fewest points")
    assert "1st Bo (72), 2nd Cy (75), 3rd Al (80)" in text(preview)
    await world.click(world.boss, preview, "Import")
    exported = await download(await world.run(world.boss, "ladder export"))
    assert [*csv.reader(StringIO(exported.decode("utf-8-sig")))] == [
        ["match", "played_at", "player", "place", "points", "player_id"],
        ["1", "2025-03-04T12:00:00Z", "Al", "3", "80", ""],
        ["1", "2025-03-04T12:00:00Z", "Bo", "1", "72", ""],
        ["1", "2025-03-04T12:00:00Z", "Cy", "2", "75", ""],
    ]


async def test_in_discord_a_scoresheet_with_totals_imports_once(world):
    sheet = "Date,Al,Max,Cy\n2025-03-04,10,8,7\n2025-03-05,5,9,12\nTotal,15,17,19\n"

    async def previewed():
        return await world.click(world.boss, await upload(world, sheet), "Points")

    preview = await world.click(world.boss, await previewed(), "The most points")
    assert "1st Cy (12), 2nd Max (9), 3rd Al (5)" in text(preview)
    assert "Left out: 1 row of totals." in text(preview)
    await world.click(world.boss, preview, "Import")
    assert "Nothing new" in text(await previewed())
