"""Files as people keep them, each read back through an export."""

import json
from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import xlsxwriter

from bot.errors import LadderError
from bot.files.tables import Table
from tests.support.cli import Refused, ladder, load, standings

MEANT = [("2025-03-04T12:00:00Z", "Zoë", "René", 1), ("2025-03-14T12:00:00Z", "Björn", "Zoë", 1)]
CLEAN = "date,winner,loser\n2025-03-04,Zoë,René\n2025-03-14,Björn,Zoë\n"
PGN = """[Event "Casual"]\n[Date "2025.03.04"]\n[White "Zoë"]\n[Black "René"]\n[Result "1-0"]

1. e4 { [%clk 0:03:00] } e5 1-0

[Event "Casual"]\n[Date "2025.03.14"]\n[White "Zoë"]\n[Black "Björn"]\n[Result "0-1"]

1. d4 0-1
"""


def read(content, *options):
    """(time, winners, losers, 1) or (time, first, second, 0.5) for each match."""
    load(content, *options)
    matches = []
    for row in json.loads(ladder("export", "--format", "json")):
        a, b = (
            "+".join(filter(None, [row[f"player_{side}"], row.get(f"player_{side}2")]))
            for side in "ab"
        )
        matches.append((row["played_at"], *((a, b, row["result"]) if row["result"] else (b, a, 1))))
    return matches


def pair(header, first, second):
    return f"date,{header}\n2025-03-04,{first}\n2025-03-14,{second}\n"


def workbook(*rows):
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yy"}) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
    return file.getvalue()


FILES = {
    "winner and loser": CLEAN,
    "result": pair("player_a,player_b,result", "Zoë,René,1", "Zoë,Björn,0"),
    "chess result": pair("White,Black,Result", "Zoë,René,1-0", "Zoë,Björn,0-1"),
    "words": pair("Player 1,Player 2,Outcome", "Zoë,René,Win", "Zoë,Björn,L"),
    "two scores": pair("home,away,home score,away score", "Zoë,René,10,7", "Zoë,Björn,9,10"),
    "one score": pair("p1,p2,score", "Zoë,René,3-1", "Zoë,Björn,2:3"),
    "winner's name": pair("p1,p2,winner", "Zoë,René,zoë", "Zoë,Björn,Björn"),
    "sets": pair("p1,p2,set1,set2,set3", "Zoë,René,6:4,6:2,", "Zoë,Björn,6:4,3:6,5:7"),
    "other figures": pair("p1,p2,p1 elo,score %,result", "Zoë,René,9,0.5,1", "Zoë,Björn,8,1,0"),
    "winner's side": pair("p1,p2,winner", "Zoë,René,1", "Zoë,Björn,B"),
    "own and opponent's score": pair(
        "Player,Opponent,Score,Opponent Score", "Zoë,René,1,0", "Zoë,Björn,1,3"
    ),
    "clubs": pair("player 1,team 1,player 2,team 2,score", "Zoë,X,René,Y,3-1", "Björn,X,Zoë,Y,3-1"),
    "second side first": pair("player_b,player_a,result", "René,Zoë,1", "Björn,Zoë,0"),
    "tie-break": pair("p1,p2,set1,set2,set3", "Zoë,René,6:4,6:2,-", "Zoë,Björn,6:4,3:6,[8-10]"),
    "time control": pair("time,winner,loser", "5+3,Zoë,René", "Blitz,Björn,Zoë"),
    "form": "Timestamp,Date of match,Winner,Loser\n2025-06-01,2025-03-04,Zoë,René\n"
    "2025-06-01,2025-03-14,Björn,Zoë\n",
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "padding": CLEAN.replace(",", "  ;  "),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows": CLEAN.encode("cp1252"),
    "title": "Club ladder, spring\n\n" + CLEAN.replace("\n", "\n,,\n"),
    "any order": " LOSER ,Notes,Winner,DATE\nRené,,Zoë,2025-03-04\nZoë,close,Björn,2025-03-14\n",
    "newest first": "date,winner,loser\n2025-03-14,Björn,Zoë\n2025-03-04,Zoë,René\n",
    "spellings of a name": CLEAN.replace("Björn,Zoë", "Björn, ZOE\u0308 "),
    "pgn": PGN,
    "xlsx": workbook(
        ["Results"],
        [],
        ["Date", "P1", "P2", "Result"],
        [date(2025, 3, 4), "Zoë", "René", 1],
        [date(2025, 3, 14), "Zoë", "Björn", 0],
    ),
}


@pytest.mark.parametrize("shape", FILES)
def test_every_shape_and_spelling_reads_alike(shape):
    assert read(FILES[shape]) == MEANT


@pytest.mark.parametrize(
    "days",
    [
        ("04/03/2025", "14/03/2025"),
        ("3/4/25", "3/14/25"),
        ("4.3.2025", "14.3.2025"),
        ("2025/03/04", "2025/03/14"),
        ("4 March 2025", "14-Mar-2025"),
        ("4/3-2025", "14 / 03 / 2025"),
        ("4.3.2025 12.00 Uhr", "14.3.2025 12:00-14:00"),
        ("Tue Mar 04 2025 13:00:00 GMT+0100 (Central European Standard Time)", "20250314"),
        ("45720", "45730"),
        ("1741089600", "1741953600000"),
        ("2025-03-04 13:00+01:00", "2025-03-14 12:00 PM"),
    ],
)
def test_dates(days):
    assert read(CLEAN.replace("2025-03-04", days[0]).replace("2025-03-14", days[1])) == MEANT


@pytest.mark.parametrize("draw", ["0.5", ".5", '"0,5"', "½-½", "1/2-1/2", "Draw", "2-2"])
def test_draws(draw):
    assert read(f"date,p1,p2,result\n2025-03-04,Ann,Ben,{draw}\n")[0][1:] == ("Ann", "Ben", 0.5)


@pytest.mark.parametrize(
    "file",
    [
        "date,t1_p1,t1_p2,t2_p1,t2_p2,score\n2025-03-04,A,B,C,D,4-10\n",
        "date,winners,losers\n2025-03-04,C + D,A+B\n",
        "date,player 1,player 2,opponent 1,opponent 2,score\n2025-03-04,A,B,C,D,4-10\n",
        "date,player 1,partner 1,player 2,partner 2,score\n2025-03-04,A,B,C,D,4-10\n",
        "date,winner,winner partner,loser,loser partner\n2025-03-04,C,D,A,B\n",
        '[{"date": "2025-03-04", "winners": ["C", "D"], "losers": ["A", "B"]}]',
    ],
)
def test_doubles(file):
    assert read(file)[0][1:] == ("C+D", "A+B", 1)


def test_a_date_order_that_the_column_cannot_settle_is_asked_for():
    file = "date,winner,loser\n04/03/2025,Ann,Ben\n05/03/2025,Ann,Ben\n"
    with pytest.raises(Refused, match=r"(?s)04/03/2025.*--date-order"):
        load(file)
    assert read(file, "--date-order", "month")[0][0] == "2025-04-03T12:00:00Z"


def test_unknown_columns_are_listed_and_can_be_named():
    file = "Zoë,René,1,2025-03-04\nZoë,Björn,0,2025-03-14\n"
    with pytest.raises(Refused, match=r"(?s)2\. René, Björn.*--first"):
        load(file)
    assert read(file, "--first", 1, "--second", 2, "--outcome", 3, "--date-column", 4) == MEANT


@pytest.mark.parametrize(
    ("file", "way_forward"),
    [
        (pair("away,home,score", "Ann,Ben,3-1", "Ann,Ben,2-0"), "--first"),
        (pair("p1,p2,Score,", "Ann,Ben,1,3", "Ann,Ben,4,0"), "--first"),
        (pair("p1,p2,p3,p4,score", "A,B,C,D,3-1", "A,B,C,D,3-1"), "--first"),
        ("date,winner,loser\n25/03/01,Ann,Ben\n25/03/15,Ann,Ben\n", "--date-order"),
        (pair("winner,winner_id,loser", "Alex,1,Ben", "Alex,2,Ben"), "Rename one"),
    ],
)
def test_what_could_be_read_two_ways_is_asked_about(file, way_forward):
    with pytest.raises(Refused, match=way_forward):
        load(file)


def test_a_file_that_lists_each_match_from_both_sides_is_noticed():
    rows = "".join(f"2025-03-0{day},Ann,Ben,W\n2025-03-0{day},Ben,Ann,L\n" for day in "123")
    assert [match[1] for match in read(f"date,player,opponent,result\n{rows}")] == ["Ann"] * 3


def test_a_draw_column_a_date_column_by_name_and_a_time_zone():
    file = "Runde,winner,loser,draw\n2025-03-04,Ann,Ben,TRUE\n,A+ Student,Ben,FALSE\n"
    options = "--date-column", "runde", "--date", "2025-03-05", "--time-zone", "Asia/Tokyo"
    assert read(file, *options) == [
        ("2025-03-04T03:00:00Z", "Ann", "Ben", 0.5),
        ("2025-03-05T03:00:00Z", "A+ Student", "Ben", 1),
    ]


def test_a_file_with_no_dates_needs_one_and_keeps_its_order():
    file = "winner,loser\nCat,Ben\nAnn,Ben\nBen,Cat\n"
    with pytest.raises(Refused, match="--date 2026"):
        load(file)
    assert [match[1] for match in read(file, "--date", "2025-03-04")] == ["Cat", "Ann", "Ben"]


def test_a_table_of_ratings_seeds_them_with_a_wide_rd():
    header = "Rank,Player Name,IGN,MMR,Wins,Losses,Total Games\n"
    load(file := header + '1,Ann,a,"1,820",9,1,10\n2,Ben,b,1400.5,1,9,10\n')
    assert "Nothing new" in load(file)
    rows = [(row["name"], row["rating"], row["rd"], row["games"]) for row in standings()]
    assert rows == [("Ann", 1820, 350, 0), ("Ben", 1400.5, 350, 0)]


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("2025-03-04,Ann,Ben,Cat,", "The winner, “Cat”, is neither player"),
        ("2025-03-04,Ann,ann,,3-1", "The same player is in it twice"),
        ("2025-03-04,Ann,,Ann,", "A player is missing"),
        ("1-2 March 2025,Ann,Ben,Ann,", "“1-2 March 2025” is not a whole date"),
        ("202503011000,Ann,Ben,Ann,", "“202503011000” is not a whole date"),
        ("2025-03-04,Ann,Ben,Ann,2-2", "The result and the score"),
        ("March,Ann,Ben,Ann,", "“March” is not a whole date"),
        ("2025-02-30,Ann,Ben,Ann,", "“2025-02-30” is not a whole date"),
        ("2999-03-04,Ann,Ben,Ann,", "Its date is in the future"),
        ("2025-03-04,1.23457E+17,Ben,Ben,", "A spreadsheet has rounded"),
        ("2025-03-04,Smith, Ann,Ben,Ben,3-1", "It has more cells"),
    ],
)
def test_a_problem_row_stops_the_import_unless_skipped(row, why):
    file = f"date,p1,p2,winner,score\n2025-03-01,Ann,Ben,Ann,\n{row}\n"
    with pytest.raises(Refused, match=f"Line 3: {why}"):
        load(file)
    assert len(read(file, "--skip-problems")) == 1


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not CSV"),
        (FILES["xlsx"][:900], "not a readable xlsx"),
        (CLEAN.replace("Zoë,René", '"Zoë,René'), "quotation mark on line 2"),
        ("date,winner,loser\n", "no matches"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(content, why):
    with pytest.raises(Refused, match=why):
        load(content)


def test_limits():
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(2 << 20))
    with pytest.raises(LadderError, match="unpacks to over 1 MB"):
        Table(packed.getvalue(), max_unpacked=1 << 20)


@pytest.mark.parametrize("cells", [("3,1", "9,10"), ("6:4,6:2", "4:6,2:6")])
def test_columns_can_be_named_by_header_below_a_title(cells):
    file = f"Liga,Herren,2025\nWann,Wer,Gegen,X,Y\n2025-03-04,Zoë,René,{cells[0]}\n"
    file += f"2025-03-14,Zoë,Björn,{cells[1]}\n"
    named = "--date-column", "wann", "--first", "wer", "--second", "gegen", "--outcome", "x", "y"
    assert read(file, *named) == MEANT
