"""Free-for-alls as people keep them by hand: with totals, merged cells and slips."""

import pytest

from bot.errors import LadderError
from bot.words import render
from tests.files.test_placings import LONG, tables
from tests.files.test_shapes import contents, notes, question

POINTS = {"numbers": "points", "wins": "high"}
DATED = "game,date,player,place\n"
TWO_GAMES = ["1 Al, 2 Bo, 3 Cy", "1 Cy, 2 Al, 3 Bo"]


def problems(file):
    found = contents(file)
    assert len(found.lines) == 0
    return [(problem.line, render(problem.why)) for problem in found.problems.first]


@pytest.mark.parametrize(
    "file",
    [
        "Game,Al,Bo,Cy\n1,10,8,7\n2,5,9,12\nTotal,15,17,19\n",
        "Game,Al,Bo,Cy\n1,10,8,7\n2,5,9,12\n,15,17,19\n",
        "Date,Al,Bo,Cy\n2025-01-01,10,8,7\nSum:,10,8,7\n2025-01-02,5,9,12\n",
        "match,player,points\n1,Al,10\n1,Bo,8\n1,Cy,7\n1,Total,25\n2,Al,5\n2,Bo,9\n2,Cy,12\n",
    ],
)
def test_a_row_of_totals_is_no_match_and_no_player(file):
    assert tables(file, "", POINTS) == ["1 Al 10, 2 Bo 8, 3 Cy 7", "1 Cy 12, 2 Bo 9, 3 Al 5"]
    assert "Left out: 1 row of totals." in notes(file, "", POINTS)


def test_a_game_that_happens_to_add_up_is_kept():
    assert len(tables("Game,Al,Bo,Cy\n1,1,2,3\n2,1,2,3\n3,2,4,6\n4,3,2,1\n", "", POINTS)) == 4


@pytest.mark.parametrize("header", ["Al,Max,Victor", "Al score,Max score,Victor score"])
def test_max_and_victor_are_players(header):
    file = f"Date,{header}\n2025-01-01,10,12,7\n"
    assert tables(file, "", POINTS) == ["1 Max 12, 2 Al 10, 3 Victor 7"]


def test_a_column_of_maximums_is_no_player():
    file = "Date,Al,Bo,Cy,Max,Min\n2025-01-01,10,12,7,12,7\n"
    assert tables(file, "", POINTS) == ["1 Bo 12, 2 Al 10, 3 Cy 7"]


@pytest.mark.parametrize("places", ["first,Second,T-3", "🥇,🥈,🥉"])
def test_places_in_words_and_medals(places):
    rows = zip(["Al", "Bo", "Cy"], places.split(","), strict=True)
    assert tables(LONG + "".join(f"1,{who},{place}\n" for who, place in rows)) == TWO_GAMES[:1]


@pytest.mark.parametrize(
    ("answer", "meant"),
    [("absent", "1 Al, 2 Bo"), ("last", "1 Al, 2 Bo, 3 Cy"), ("first", "1 Cy, 2 Al, 3 Bo")],
)
def test_a_place_of_0_is_asked_about(answer, meant):
    file = LONG + "1,Al,1\n1,Bo,2\n1,Cy,0\n"
    assert tables(file, "", {question(file).key: answer}) == [meant]


@pytest.mark.parametrize(
    "rows",
    [
        "1,2025-01-01,Al,1\n,,Bo,2\n,,Cy,3\n2,2025-01-02,Cy,1\n,,Al,2\n,,Bo,3\n",
        "1,2025-01-01,Al,1\n1,,Bo,2\n1,,Cy,3\n1,2025-01-02,Cy,1\n1,,Al,2\n1,,Bo,3\n",
        "1,2025-01-01 23:58,Al,1\n1,2025-01-02 00:01,Bo,2\n1,2025-01-02 00:02,Cy,3\n"
        "2,2025-01-02 00:30,Cy,1\n2,2025-01-02 00:30,Al,2\n2,2025-01-02 00:30,Bo,3\n",
    ],
)
def test_merged_cells_and_midnight_split_no_match(rows):
    assert tables(DATED + rows) == TWO_GAMES


@pytest.mark.parametrize("times", [("", ""), (" 19:00", " 21:00")])
def test_one_game_played_twice_in_an_evening(times):
    games = zip(times, ["Al,1 Bo,2 Cy,3", "Cy,1 Al,2 Bo,3"], strict=True)
    file = DATED + "".join(f"Catan,2025-01-01{t},{r}\n" for t, rows in games for r in rows.split())
    assert tables(file, "", {question(file).key: "yes"}) == TWO_GAMES


def test_a_slip_is_reported_at_its_own_line():
    [(line, why)] = problems(LONG + "1,Al,1\n1,Bo,2\n1,Cy,3rf\n")
    assert line == 4 and "3rf" in why


def test_one_bad_date_keeps_the_whole_match_out():
    [(line, why)] = problems(DATED + "1,2025-01-01,Al,1\n1,2025-13-45,Bo,2\n1,2025-01-01,Cy,3\n")
    assert line == 3 and "2025-13-45" in why


def test_several_losers_are_not_taken_for_a_team():
    file = "Winner,Loser 1,Loser 2,Loser 3\nAl,Bo,Cy,\n"
    key = question(file).key
    assert tables(file, "", {key: "alone"}) == ["1 Al, 2 Bo, 2 Cy"]
    assert tables(file, "", {key: "team"}) == ["1 Al, 2 Bo+Cy"]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("Player,Race 1,Race 2,Total\nAl,15,12,27\nBo,12,15,27\n", "a column for each match"),
        ('Date,Players,Winner\n2025-01-01,"Al, Bo, Cy",Bo\n', "players in one cell"),
    ],
)
def test_other_shapes_are_refused_by_name(file, cause):
    with pytest.raises(LadderError) as refused:
        contents(file)
    assert cause in render(refused.value.words)


def test_a_list_of_losers_is_not_one_long_name():
    file = 'Winner,Losers\nAl,"Bo, Cy and Di"\nBo,Al\n'
    meant = ["1 Al, 2 Bo, 2 Cy, 2 Di", "1 Bo, 2 Al"]
    assert tables(file, "", {question(file).key: "alone"}) == meant
