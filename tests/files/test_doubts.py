"""Rows that look like plain results, and aren't."""

import pytest

from bot.words import render
from tests.files.test_shapes import contents, games, notes, question

D = "2025-03-04"


def dated(header, *rows):
    return "".join([f"date,{header}\n", *(f"{D},{row}\n" for row in rows)])


def answered(file, answer, named=""):
    return games(file, named, {question(file, named).key: answer})


def problem(file):
    (only,) = contents(file).problems.first
    return render(only.why)


@pytest.mark.parametrize("count", [1, 4, 300])
@pytest.mark.parametrize("heading", ["match_id", "table"])
def test_a_match_listed_from_each_side_counts_once(heading, count):
    rows = [f"{n},{view}" for n in range(count) for view in ("Ada,Bo,W", "Bo,Ada,L")]
    file = dated(f"{heading},player,opponent,result", *rows)
    assert games(file) == ["Ada>Bo"] * count
    assert "from the other side" in notes(file)[0]


@pytest.mark.parametrize(
    ("file", "once"),
    [
        (dated("player,opponent,result", "Ada,Bo,W", "Cy,Di,W", "Bo,Ada,L"), ["Ada>Bo", "Cy>Di"]),
        (dated("p1,p2,score", "Ada,Bo,3-1", "Bo,Ada,1-3"), ["Ada>Bo"]),
    ],
)
def test_what_could_be_a_rematch_is_asked_about(file, once):
    assert answered(file, "one") == once
    assert answered(file, "two") == [*once, "Ada>Bo"]


@pytest.mark.parametrize("other_view", ["Bo,Ada,3-1", "Bo,Ada,2-3"])
def test_two_views_that_disagree_are_not_two_matches(other_view):
    rows = "1,Ada,Bo,3-1", "2,Cy,Di,3-0", f"1,{other_view}", "2,Di,Cy,0-3"
    found = contents(dated("match_id,player,opponent,score", *rows))
    assert found.lines.tolist() == [3]
    assert [line for line, _why in found.problems.first] == [2, 4]


def test_the_two_views_may_be_far_apart():
    file = dated("p1,p2,result", *["Ada,Bo,W"] * 300, *["Bo,Ada,L"] * 300)
    assert answered(file, "one") == ["Ada>Bo"] * 300


def test_another_score_is_another_match():
    assert games(dated("player,opponent,score", "Ada,Bo,3-1", "Bo,Ada,2-3")) == ["Ada>Bo"] * 2


@pytest.mark.parametrize(
    ("heading", "counts", "does_not"),
    [
        ("played", "yes", "no"),
        ("completed", "true", "false"),
        ("deleted", "", "true"),
        ("method", "KO", "No Contest"),
        ("notes", "close", "Di did not show up so walkover given to Cy"),
        *(
            ("status", "confirmed", status)
            for status in [
                "rejected",
                "declined",
                "invalid",
                "annulled",
                "disputed",
                "live",
                "Awarded",
            ]
        ),
    ],
)
def test_another_column_rules_a_match_out(heading, counts, does_not):
    file = dated(f"p1,p2,score1,score2,{heading}", f"Ada,Bo,3,1,{counts}", f"Cy,Di,1,0,{does_not}")
    assert games(file) == ["Ada>Bo"]
    assert "Left out: 1" in notes(file)[0]


def test_an_unknown_status_is_asked_about_however_far_down():
    file = dated("winner,loser,status", *["Ada,Bo,done"] * 300, "Cy,Di,flagged")
    assert [len(answered(file, answer)) for answer in ("yes", "no", "ignore")] == [301, 300, 301]


def test_nil_all_is_asked_about_unless_there_are_other_draws():
    file = dated("p1,p2,score1,score2", "Ada,Bo,11,7", "Cy,Di,0,0")
    assert answered(file, "unplayed") == ["Ada>Bo"]
    assert answered(file, "draw") == ["Ada>Bo", "Cy=Di"]
    assert games(f"{file}{D},Ada,Di,1,1\n") == ["Ada>Bo", "Cy=Di", "Ada=Di"]


@pytest.mark.parametrize(
    "file",
    [
        dated("p1,p2,score", "Cy (ret.),Di,6-4 2-1"),
        dated("winner,loser", "Di,Cy (ret.)"),
        dated("p1,p2,score,notes", "Cy,Di,6-4 2-1,Cy injured and retired"),
    ],
)
def test_a_player_marked_as_retired_loses(file):
    assert games(file) == ["Di>Cy"]


@pytest.mark.parametrize(
    ("file", "why"),
    [
        (dated("winner,loser", "Cy (ret.),Di"), "two different winners"),
        (dated("p1,p2,score,notes", "Cy,Di,6-4 2-1,one of them sadly retired"), "who won"),
        (dated("p1,p2,winner,score", "Cy,Di,Cy,TBD"), "its score is “TBD”"),
        (dated("p1,p2,winner,notes", "Cy,Di,Cy,draw by repetition"), "contradict"),
    ],
)
def test_a_win_that_the_row_itself_doubts(file, why):
    assert why in problem(file)


@pytest.mark.parametrize("rest", ["vrij,", "Libre,", "pauza,", "DQ,", "Di,DNS"])
def test_a_win_over_nobody(rest):
    assert games(dated("winner,loser,score", "Ada,Bo,", f"Cy,{rest}")) == ["Ada>Bo"]


@pytest.mark.parametrize("join", [" i ", "_"])
def test_more_ways_to_write_a_pair(join):
    file = dated("winner,loser", "Al*Bo,Cy*Di", "Al*Cy,Bo*Di").replace("*", join)
    assert games(file) == ["Al+Bo>Cy+Di", "Al+Cy>Bo+Di"]
    assert games(dated("winner,loser", "al_b,cy_d", "al_c,bo_x")) == ["al_b>cy_d", "al_c>bo_x"]


def test_places_are_not_taken_for_points():
    file = dated("p1,p2,place1,place2", "Ada,Bo,1,2", "Cy,Di,2,1")
    assert answered(file, "low", "1|2|3|4 5") == ["Ada>Bo", "Di>Cy"]
    assert answered(file, "high", "1|2|3|4 5") == ["Bo>Ada", "Cy>Di"]


def test_a_winner_counted_from_zero():
    file = dated("player0,player1,winner", "Ada,Bo,1", "Cy,Di,0")
    assert answered(file, "index", "1|2|3|4") == ["Bo>Ada", "Cy>Di"]
    assert answered(file, "result", "1|2|3|4") == ["Ada>Bo", "Di>Cy"]


def test_a_blank_winner_among_played_matches():
    file = dated("p1,p2,winner", "Cy,Di,", "Ada,Bo,Ada") + "2025-04-01,Ada,Di,\n"
    assert answered(file, "draw") == ["Cy=Di", "Ada>Bo"]
    assert answered(file, "unplayed") == ["Ada>Bo"]


@pytest.mark.parametrize("named", ["", "1|2|3|4"])
def test_results_as_on_a_betting_slip(named):
    file = dated("home,away,result", "Ada,Bo,1", "Cy,Di,X", "Ada,Di,2")
    meant = ["Ada>Bo", "Cy=Di", "Di>Ada"]
    assert games(file, named) == answered(file.replace("X", "0"), "side", named) == meant
    assert answered(file.replace("X", "0"), "points", named) == ["Ada=Bo", "Di>Cy", "Ada>Di"]


def test_neither_side_won():
    file = dated("game,name,side,won", "1,Ada,a,FALSE", "1,Bo,b,FALSE")
    assert (answered(file, "draw"), answered(file, "unplayed")) == (["Ada=Bo"], [])


def test_each_players_own_goals_add_up():
    file = dated("game,name,side,goals", "1,Ada,a,2", "1,Bo,a,2", "1,Cy,b,3", "1,Di,b,0")
    assert answered(file, "yes") == ["Ada+Bo>Cy+Di"]
    assert contents(file, "", {"add": "yes"}).scores == ["4–3"]
