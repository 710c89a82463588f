"""Files of free-for-alls, in each shape."""

import pytest

from bot.errors import LadderError
from bot.words import render
from tests.files.test_shapes import contents, notes, question

LONG = "match,player,place\n"


def tables(*arguments, **options):
    """Each match like "1 Bo 12, 2 Al+Cy 8": place, players and any points, best first."""
    found = contents(*arguments, **options)
    assert [render(problem.why) for problem in found.problems.first] == []
    written = []
    for index, teams in enumerate(found.matches.teams()):
        outcome = found.outcome(index)
        names = ["+".join(found.entrants[i].name for i in team) for team in teams]
        points = ["" if own is None else f" {own:g}" for own in outcome.points or []]
        sides = sorted(zip(outcome.places, names, points or [""] * len(names), strict=True))
        written.append(", ".join(f"{place} {name}{own}" for place, name, own in sides))
    return written


def problems(*arguments):
    return [render(problem.why) for problem in contents(*arguments).problems.first]


def test_players_across_with_one_winner():
    meant = ["1 Bo, 2 Ada, 2 Cy, 2 Di", "1 Ada, 2 Cy, 2 Di", "1 Di, 2 Ada, 2 Bo, 2 Cy"]
    assert tables("ffa_one_winner.csv") == tables("ffa_one_winner.csv", "1|2 4 6 8||10") == meant


def test_a_column_for_each_player():
    meant = ["1 Bo, 2 Ada, 3 Cy", "1 Cy, 2 Bo", "1 Ada, 2 Cy, 3 Bo"]
    assert tables("ffa_placings.csv") == tables("ffa_placings.csv", "1|4 5 6") == meant


@pytest.mark.parametrize(
    "file",
    [
        LONG + "1,Cy,3\n1,Al,1\n1,Bo,2\n",
        LONG + "1,Cy,DNF\n1,Al,1st\n1,Bo,7.\n1,Di,DNS\n",
        "race,driver,team,position\n1,Cy,Red,9\n1,Al,Blue,P1\n1,Bo,,P2\n",
        "match,player,place,status\n1,Cy,2,Retired\n1,Al,1,Finished\n1,Bo,3,Finished\n",
        "1st,2nd,3rd,4th\nAl,Bo,Cy,\n",
        "Third place,First place,Second place\nCy,Al,Bo\n",
        "Winner,Runner-up,Loser\nAl,Bo,Cy\n",
        "Place 1,Place 2,Place 3\nAl,Cy (DNF),Bo\n",
        "PlayerA,PlaceA,PlayerB,PlaceB,PlayerC,PlaceC\nCy,3,Al,1,Bo,2\n",
        "date,Cy's place,Al's place,Bo's place,Di's place\n2025-01-01,DSQ,1,2,\n",
    ],
)
def test_ways_to_write_a_finishing_order(file):
    assert tables(file) == ["1 Al, 2 Bo, 3 Cy"]


@pytest.mark.parametrize(
    "file",
    [
        "match,player,points\n1,Cy,-3\n1,Al,12.5\n1,Bo,8\n",
        "Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\nCy,-3,Al,12.5,Bo,8\n",
        "p1,p2,p3,p4,p1_pts,p2_pts,p3_pts,p4_pts\nCy,Al,Bo,,-3,12.5,8,\n",
        "name,score,name,score,name,score\nCy,-3,Al,12.5,Bo,8\n",
        "East;South;West;East score;South score;West score\nCy;Al;Bo;−3;12,5;+8\n",
        "Al score,Bo score,Cy score,Total score\n12.5,8,-3,17.5\n",
    ],
)
def test_points_alone_do_not_say_who_won(file):
    key = question(file).key
    assert tables(file, "", {key: "high"}) == ["1 Al 12.5, 2 Bo 8, 3 Cy -3"]
    assert tables(file, "", {key: "low"}) == ["1 Cy -3, 2 Bo 8, 3 Al 12.5"]


@pytest.mark.parametrize(
    "file",
    [
        "match,player,place,points\n1,Cy,3,9\n1,Al,1,4\n1,Bo,2,4\n",
        "match,player,points,winner\n1,Cy,9,Al\n1,Al,4,Al\n1,Bo,4,Al\n",
        "p1,p2,p3,score 1,score 2,score 3,winner\nCy,Bo,Al,9,4,4,Al\n",
        "1st,1st score,2nd,2nd score,3rd,3rd score\nAl,4,Bo,4,Cy,9\n",
        "Al place,Al points,Bo place,Bo points,Cy place,Cy points\n1,4,2,4,3,9\n",
    ],
)
def test_places_or_a_winner_show_that_low_points_win_and_break_ties(file):
    assert tables(file) == ["1 Al 4, 2 Bo 4, 3 Cy 9"]
    assert contents(file).low_points_win


def test_bare_names_may_head_places_or_points():
    file = "Game,Date,Al,Bo,Cy,Total,Notes\n1,2025-01-01,1,3,2,6,\n2,2025-01-01,,1,2,3,late\n"
    assert "If Al, Bo, Cy are players" in render(question(file).words)
    assert tables(file, "", {"numbers": "places"}) == ["1 Al, 2 Cy, 3 Bo", "1 Bo, 2 Cy"]
    points = {"numbers": "points", "wins": "high"}
    assert tables(file, "", points) == ["1 Bo 3, 2 Cy 2, 3 Al 1", "1 Cy 2, 2 Bo 1"]


def test_players_with_no_result_may_be_in_finishing_order():
    file = "Player 1,Player 2,Player 3\nAl,Bo + Di,Cy\n"
    assert tables(file, "", {question(file).key: "yes"}) == ["1 Al, 2 Bo+Di, 3 Cy"]


@pytest.mark.parametrize(
    "file",
    [
        "p1,p2,p3,p4,score 1,score 2\nAl,Bo,Cy,Di,10,4\n",
        "p1,p2,p3,p4,winner\nAl,Bo,Cy,Di,Al & Bo\n",
        "p1,p2,p3,p4,won\nAl,Bo,Cy,Di,1\n",
        "p1,p2,p3,p4,score 1,score 2,score 3,score 4\nAl,Bo,Cy,Di,10,10,4,4\n",
    ],
)
def test_doubles_are_not_taken_for_tables_of_four(file):
    with pytest.raises(LadderError, match="These are the columns"):
        contents(file)


def test_non_finishers_share_last_place_and_non_starters_are_left_out():
    file = LONG + "1,Al,1\n1,Bo,=2\n1,Cy,=2\n1,Di,DNF\n1,Ed,DQ\n1,Flo,\n1,Gus,DNS\n"
    assert tables(file) == ["1 Al, 2 Bo, 2 Cy, 4 Di, 4 Ed, 4 Flo"]
    assert notes(file) == ["Left out: 1 row of a player who didn't start."]


def test_a_tie_among_races_is_no_pair_of_teams():
    file = LONG + "1,Al,1\n1,Bo,2\n1,Cy,3\n2,Al,3\n2,Bo,2\n2,Cy,1\n"
    assert tables(file + "3,Al,1\n3,Bo,1\n3,Cy,2\n3,Di,2\n")[2] == "1 Al, 1 Bo, 3 Cy, 3 Di"


def test_equal_groups_with_no_team_column_are_asked_about():
    file = LONG + "1,Al,1\n1,Bo,1\n1,Cy,2\n1,Di,2\n1,Ed,3\n1,Flo,3\n"
    key = question(file).key
    assert tables(file, "", {key: "teams"}) == ["1 Al+Bo, 2 Cy+Di, 3 Ed+Flo"]
    assert tables(file, "", {key: "ties"}) == ["1 Al, 1 Bo, 3 Cy, 3 Di, 5 Ed, 5 Flo"]


def test_a_team_column_may_be_of_clubs():
    file = "race,driver,team,place\n1,Al,Red,1\n1,Bo,Red,3\n1,Cy,Blue,2\n1,Di,Blue,4\n"
    assert tables(file, "", {question(file).key: "alone"}) == ["1 Al, 2 Cy, 3 Bo, 4 Di"]


def test_team_mates_points_can_be_added_up():
    file = "match,player,team,points\n1,Al,x,1\n1,Bo,x,5\n1,Cy,y,4\n1,Di,y,4\n1,Ed,z,7\n"
    assert tables(file, "", {"add": "yes", "wins": "high"}) == ["1 Cy+Di 8, 2 Ed 7, 3 Al+Bo 6"]


def test_one_odd_match_among_doubles_may_be_a_slip():
    file = "match,player,result\n" + "".join(
        f"{n},Al,W\n{n},Bo,L\n{n},Cy,L\n" + (f"{n},Di,W\n" if n else "") for n in range(3)
    )
    assert "line 2" in render(question(file).words)
    assert problems(file, "", {"sides": "two"}) == ["Its match has more than two sides."]


def test_thousands_are_not_guessed():
    file = "match;player;place;points\n1;Al;1;41.200\n1;Bo;2;25.000\n1;Cy;3;900\n"
    answers = {question(file).key: "thousands"}
    assert tables(file, "", answers) == ["1 Al 41200, 2 Bo 25000, 3 Cy 900"]


def test_a_long_file_sorted_by_player():
    rows = [f"{n},{who},{place}\n" for place, who in enumerate("XYZ", 1) for n in range(250)]
    assert tables(LONG + "".join(rows)) == ["1 X, 2 Y, 3 Z"] * 250


def test_sixty_four_players_is_the_most():
    rows = [f"1,P{n},{n}\n" for n in range(1, 66)]
    assert contents(LONG + "".join(rows[:64])).matches.place.tolist() == [*range(1, 65)]
    assert "has 65 players, and the most is 64" in problems(LONG + "".join(rows))[0]


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("Al,Bo,Cy,3,2,1,Ed", "“Ed”, is none of its players"),
        ("Al,Bo,Cy,3,2,1,Bo", "doesn't have the best points"),
        ("Al,Bo,Cy,3,,1,Al", "has no points"),
        ("Al,Bo,Cy,3,two,1,Al", "“two” is not a number"),
        ("Al,,Cy,3,2,1,Al", "missing under “p2”"),
        ("Al,,,3,,,Al", "only one side"),
    ],
)
def test_faults_in_a_row(row, why):
    file = "p1,p2,p3,score 1,score 2,score 3,winner\n" + "Al,Bo,Cy,3,2,1,Al\n" * 5 + row + "\n"
    (found,) = problems(file)
    assert why in found


def test_a_winner_may_go_by_initials_that_also_mean_not_finishing():
    assert tables("match,player,winner\n1,Al,DC\n1,DC,DC\n1,Bo,DC\n") == ["1 DC, 2 Al, 2 Bo"]


def test_a_match_is_struck_out_by_any_of_its_rows():
    file = "match,player,place,deleted\n1,Al,1,yes\n1,Bo,2,\n1,Cy,3,\n"
    assert (tables(file), notes(file)) == ([], ["Left out: 1 unplayed fixture."])
