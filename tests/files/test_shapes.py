"""What rows mean, and what is asked when they could mean two things."""

from datetime import UTC
from pathlib import Path

import pytest

from bot.errors import LadderError
from bot.files import reading
from bot.files.choices import Choices, Named, Question
from bot.files.shapes import entrants
from bot.files.tables import Table
from bot.words import render

SAMPLES = Path(__file__).with_name("samples")


def contents(text, named="", answers=None, date="2025-01-01"):
    """`named` is the columns of the date, the sides and the outcome, like "1|2 3|4 5|6"."""
    data = text.encode() if "\n" in text else (SAMPLES / text).read_bytes()
    columns = Named(*(part.split() for part in named.split("|")))
    choices = Choices(columns, date=date, answers=answers or {})
    return reading.read(Table(data), UTC, choices, lambda *_: None)


def games(*arguments, **options):
    found = contents(*arguments, **options)
    assert [render(problem.why) for problem in found.problems.first] == []
    written = []
    for sides, result in zip(found.matches.teams(), found.matches.result, strict=True):
        one, other = ("+".join(found.entrants[i].name for i in side) for side in sides)
        written.append({1: f"{one}>{other}", 0: f"{other}>{one}", 0.5: f"{one}={other}"}[result])
    return written


def notes(*arguments):
    return [render(note) for note in contents(*arguments).notes]


def question(*arguments):
    with pytest.raises(Question) as asked:
        contents(*arguments)
    return asked.value


@pytest.mark.parametrize(
    ("file", "meant"),
    [
        ("slash_pairs.csv", ["Ada+Bo>Cy+Di", "Bo+Di>Ada+Cy", "Ada>Di"]),
        ("walkover_retired.csv", ["Ada Finch>Bo Reed", "Bo Reed>Cy Marsh", "Di Holt>Ada Finch"]),
        ("dq_minus_one.csv", ["Bo>Ada", "Bo>Di"]),
        ("bye_rows.csv", ["Otters>Herons", "Voles>Otters"]),
        ("bye.pgn", ["Reed,Bo>Finch,Ada", "Marsh,Cy=Holt,Di"]),
        ("italian_fixtures.csv", ["Ada>Bo", "Di>Cy"]),
        ("unknown_side_word.csv", ["Comet>Anvil", "Comet>Gale", "Anvil>Gale"]),
    ],
)
def test_files_that_need_no_question(file, meant):
    assert games(file, date=None) == meant


def test_a_given_date_covers_rows_that_say_they_have_none():
    assert games("na_dates.json") == ["Ada>Bo", "Cy>Ada", "Bo>Cy"]


def test_a_row_with_no_date_can_be_skipped_and_says_how_to_keep_it():
    found = contents("na_dates.json", date=None)
    assert len(found.matches) == 2
    [(_line, why)] = found.problems.first
    assert "has no date" in render(why) and "date option" in render(why)


def test_retirements_and_match_tie_breaks_keep_their_scores():
    assert contents("walkover_retired.csv").scores[1:] == ["4–6, 2–1 ret.", "6–3, 4–6, [10–7]"]


@pytest.mark.parametrize("ending", ["ret.,", "(Aufgabe),", "ab.,", "rit,", ",Retired"])
def test_whoever_retires_loses_though_ahead(ending):
    file = f"winner,loser,score,status\nAnn,Ben,2-6 0-1 {ending}\n"
    assert (games(file), contents(file).scores) == (["Ann>Ben"], ["2–6, 0–1 ret."])


def test_a_retirement_needs_a_winner():
    (problem,) = contents("p1,p2,score\nAnn,Ben,6-2 ret.\n").problems.first
    assert "doesn't say who won" in render(problem.why)


@pytest.mark.parametrize(
    ("row", "kind"),
    [
        *((f"Ann,{name},Ann,,,", "bye") for name in ("BYE", "Freilos", "(bye)", "Bye 2")),
        *(
            (f"Ann,Ben,Ann,{score},,", "walkover")
            for score in ("W/O", "w.o.", "6-0 6-0 wo", "+/-", "1F-0F", "kampflos", "Forfait", "DEF")
        ),
        ("Ann,Ben,Ann,3-0,,won by forfeit", "walkover"),
        ("Ann,Ben,Ann,3-0,walkover,", "walkover"),
        ("Ann,Ben,Ann,3-0,bye,", "bye"),
        ("Ann,Ben,Ann,,dq,", "disqualification"),
        ("Ann,Ben,Ann,0--1,,", "disqualification"),
        ("Ann,Ben (DQ),Ann,,,", "disqualification"),
        ("Ann,Ben,,0-0,unplayed,", "unplayed fixture"),
        ("Ann,Ben,Ann,cancelled,,", "unplayed fixture"),
        ("Ann,TBD,,,,", "unplayed fixture"),
        ("Ann,Ben,-,vs,,", "unplayed fixture"),
    ],
)
def test_what_was_not_played_is_left_out_and_counted(row, kind):
    file = f"p1,p2,winner,score,status,notes\nCat,Dan,Cat,2-1,complete,postponed\n{row}\n"
    assert (games(file), notes(file)) == (["Cat>Dan"], [f"Left out: 1 {kind}."])


def test_in_chess_nil_all_is_a_double_forfeit():
    assert games("white,black,result\nAl,Bo,0-0\nAl,Cy,0-1\n") == ["Cy>Al"]
    assert games("home,away,result\nAl,Bo,0-0\n") == ["Al=Bo"]


def test_a_column_of_forfeits():
    assert games("winner,loser,is_forfeit\nAnn,Ben,TRUE\nBen,Ann,FALSE\n") == ["Ben>Ann"]


def test_names_and_remarks_that_only_resemble_endings():
    file = "p1,p2,winner,notes\nWo,DQ,DQ,nearly a forfeit\nDef,Ab,Ab,tie break\n"
    assert games(file) == ["DQ>Wo", "Ab>Def"]


@pytest.mark.parametrize("join", ["/", " / ", " & ", " and ", " und ", " y ", ", ", "-", " - "])
def test_pairs_that_change_partners_are_split(join):
    file = 'p1,p2,winner\n"Al*Bo","Cy*Di","Bo*Al"\n"Al*Cy","Bo*Di",Di\n'.replace("*", join)
    assert games(file) == ["Al+Bo>Cy+Di", "Bo+Di>Al+Cy"]


def test_fixed_pairs_are_asked_about():
    file = "winner,loser\nAl & Bo,Cy & Di\n"
    key = question(file).key
    assert games(file, "", {key: "split"}) == ["Al+Bo>Cy+Di"]
    assert games(file, "", {key: "whole"}) == ["Al & Bo>Cy & Di"]


@pytest.mark.parametrize(
    "names",
    [
        ["AC/DC", "Ann", "Ben", "Cat"],
        ["Trinidad and Tobago", "Peru", "Guinea-Bissau", "Guinea"],
        ["Finch, Ada", "Finch, Bo", "Reed, Cy", "Holt, Di"],
        ["Jean-Luc", "Jean-Paul", "Anne-Marie", "Ben"],
    ],
)
def test_names_with_such_marks_stay_whole(names):
    file = 'winner,loser\n"{}","{}"\n"{}","{}"\n'.format(*names)
    assert [entrant.name for entrant in contents(file).entrants] == names


@pytest.mark.parametrize(
    "file",
    [
        "Data;Vencedor;Perdedor;Placar\n14/03/2025;Ann;Ben;3x1\n",
        "Quand,Vainqueur,Perdant\n14/03/2025,Ann,Ben\n",
        "born,completed,BeyA,BeyB,Winner\n1990-01-01,2025-03-14,Ben,Ann,Ann\n",
        "date,Car 1,Pilot 1,Car 2,Pilot 2,Winner\n2025-03-14,X,Ann,Y,Ben,Ann\n",
        "date,p1,p2,loser\n2025-03-14,Ben,Ann,Ben\n",
        "date,p1,p2,Stand\n2025-03-14,Ben,Ann,1-3\n",
        "Fecha,Jugador 1,Jugador 2,Resultado\n2025-03-14,Ben,Ann,Derrota\n",
    ],
)
def test_columns_are_known_by_their_contents_and_in_other_languages(file):
    assert games(file, date=None) == ["Ann>Ben"]
    assert contents(file).matches.played_at.tolist() == [1741953600]


def test_unknown_letters_are_asked_about_and_then_so_is_d():
    file = "player,opponent,result\nAnn,Ben,V\nAnn,Cat,D\n"
    assert question(file, "", {"means-v": "win"}).key == "means-d"
    assert games(file, "", {"means-v": "win", "means-d": "loss"}) == ["Ann>Ben", "Cat>Ann"]


@pytest.mark.parametrize("named", ["", "|3|4|5 6"])
def test_a_score_from_both_sides(named):
    answers = {question("padel_both_views.csv", named).key: "5"}
    answers[question("padel_both_views.csv", named, answers).key] = "whole"
    meant = ["Ada-Bo>Los Patos", "Cy-Di>Ada-Bo", "Los Patos=Cy-Di"]
    assert games("padel_both_views.csv", named, answers) == meant


def test_the_losers_points_and_a_name_written_twice():
    file, named = "singles_name_twice.csv", "6|1 2|3 4|5"
    meant = ["ada+bo>cy+di", "ada>cy", "di+cy>bo+ada", "bo+di>ada+cy"]
    assert games(file, named, {question(file, named).key: "first"}) == meant


@pytest.mark.parametrize("named", ["5|2|3", "5|2|3|4"])
def test_a_draw_that_only_a_remark_gives(named):
    meant = ["Ada>Bo", "Cy>Di", "Ada=Cy", "Bo>Ada"]
    data = (SAMPLES / "draw_note_yymmdd.csv").read_text().replace(",25", ",2025")
    assert games(data, named, {"empty": "first"}) == meant


def test_the_word_draw_in_a_full_column_is_asked_about():
    file = "winner,loser,on the\nAnn,Ben,play\nBen,Ann,draw\n"
    assert games(file, "", {question(file).key: "no"}) == ["Ann>Ben", "Ben>Ann"]


@pytest.mark.parametrize(
    ("file", "named", "why"),
    [
        ("ffa_one_winner.csv", "1|2|4|10", "“Player 3” names more players"),
        ("a,b,c,d,won\nAl,Bo,Cy,Di,1\nCy,Di,Al,Bo,0\n", "|a|b|won", "“c” names more players"),
        ("long_format.csv", "1|2|3|4", "a row for each player"),
        ("ffa_placings.csv", "1|4|5", "free-for-alls"),
        ("winner,loser\nAl,Bo\n", "|2|1", "Name the winners first"),
        ("p1,p2,winner score,loser score\nAl,Bo,3,1\n", "|1|2|3 4", "winner's and the loser's"),
        ("p1,p2,score 1,score 2\nAl,Bo,3,1\n", "|1|2|4 3", "opposite order"),
        ("p1,p2,elo 1,elo 2\nAl,Bo,1500,1400\n", "|1|2|3 4", "not a result"),
        ("p1,p2,result\nAl,Bo,0\n", "|1|2", "holds losses"),
        ("x,y,v,w\n" + "Al,Bo,3,10\n" * 4, "|x|y|v w", "second side won every"),
        ("p1,p2,winner\nAl,,Al\nBo,,Cy\n", "", "“p2” should name players, but it is empty"),
        ("match,player,place\n1,,1\n1,,2\n", "", "“player” should name players, but it is empty"),
        ("packed_scores.csv", "", "“Scores” packs.*A40.*date,player 1"),
        (",Al,Bo,Cy\nAl,x,1,0\nBo,0,x,1\nCy,1,0,x\n", "", "grid of results"),
    ],
)
def test_what_looks_wrong_is_said(file, named, why):
    with pytest.raises(LadderError, match=why):
        contents(file, named)


def test_a_row_for_each_player_in_the_files_own_letters():
    answers = {}
    for meaning in ("win", "loss", "draw"):
        answers[question("long_format.csv", "", answers).key] = meaning
    assert games("long_format.csv", "", answers, date=None) == ["Ada+Cy>Bo+Di", "Ada=Di"]


@pytest.mark.parametrize(
    ("header", "won", "lost"),
    [
        ("result", "Win", "Loss"),
        ("place", "1st", "2nd"),
        ("score", "10", "7"),
        ("won", "TRUE", "FALSE"),
        ("winner", "red", "red"),
    ],
)
def test_the_rows_of_a_match_need_not_be_together(header, won, lost):
    rows = f"1,Al,red,{won}\n2,Al,blue,{lost}\n1,Bo,blue,{lost}\n1,Cy,red,{won}\n"
    rows += f"1,Di,blue,{lost}\n2,Bo,red,{won}\n3,Al,red,\n3,Bo,blue,\n"
    assert games(f"match_id,player,team,{header}\n{rows}") == ["Al+Cy>Bo+Di", "Bo>Al"]


def test_a_fault_far_down_is_not_met_again_for_every_row(monkeypatch):
    passes, rows = [], Table.__iter__
    monkeypatch.setattr(Table, "__iter__", lambda table: passes.append(1) or rows(table))
    file = "date,winner,loser\n" + "14/3/25,Al,Bo\n" * 300 + '14/3/25,"Al,Bo\n14/3/25,Al,Bo\n'
    with pytest.raises(LadderError, match="never closed"):
        contents(file)
    assert len(passes) < 5


def test_too_many_players(monkeypatch):
    monkeypatch.setattr(entrants, "MAX_PLAYERS", 3)
    assert len(games("winner,loser\nAl,Bo\nCy,Al\n")) == 2
    with pytest.raises(LadderError, match="over 3 players"):
        contents("winner,loser\nAl,Bo\nCy,Di\n")
