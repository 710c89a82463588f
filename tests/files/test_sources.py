"""Each format's bytes as rows."""

import json
from datetime import UTC, date, datetime
from io import BytesIO

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import LadderError
from bot.files import apart
from bot.files.apart import Source
from bot.files.choices import Choices
from bot.files.sources import json_stream
from bot.files.tables import Table
from bot.words import render

GAME = {"date": "2025-03-04", "winner": "Ada", "loser": "Bo"}
WHEN = "2025-03-04T20:10:00.000-06:00"


def table(document):
    return Table((document if isinstance(document, str) else json.dumps(document)).encode())


def rows(source):
    return [cells for _line, cells in source]


def pairings(document):
    header, *matches = rows(table(document))
    assert header == ["date", "player_a", "player_b", "result", "score", "status"]
    return [",".join(cells[1:]) for cells in matches]


def workbook(**sheets):
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yy"}) as book:
        for name, cells in sheets.items():
            sheet = book.add_worksheet(name)
            for start, row in cells.items():
                sheet.write_row(start, row)
    return file.getvalue()


def season(winner):
    return {"A1": [*GAME], "A2": [date(2025, 3, 4), winner, "Bo"]}


@pytest.mark.parametrize(
    ("sheet", "winner"), [(None, "Ada"), ("autumn", "Cy"), ("2", "Cy"), ("3", "Di"), ("2025", "Di")]
)
def test_a_sheet_is_chosen_by_name_or_number(sheet, winner):
    data = workbook(Spring=season("Ada"), Autumn=season("Cy"), **{"2025": season("Di")})
    contents = apart.read(Source(data), UTC, Choices(sheet=sheet), lambda *_: None)
    assert contents.entrants[0].name == winner
    assert contents.sheets == apart.sheets(Source(data)) == ["Spring", "Autumn", "2025"]


def test_a_missing_sheet_is_refused_with_those_that_there_are():
    with pytest.raises(LadderError, match=r"no sheet “3”\. The workbook has Spring, Autumn"):
        Table(workbook(Spring=season("Ada"), Autumn=season("Cy")), sheet="3")


def test_cells_read_as_they_are_shown_from_the_first_used_column():
    cells = [date(2025, 3, 4), datetime(2025, 3, 4, 20, 10), 3.0, 0.5, 123456789012345678]  # noqa: DTZ001
    assert [*Table(workbook(Sheet={"C2": cells, "D4": ["x"]}))] == [
        (2, ["2025-03-04", "2025-03-04 20:10:00", "3", "0.5", "1.23456789012346e+17"]),
        (4, ["", "x", "", "", ""]),
    ]


@pytest.mark.parametrize(("cell", "row"), [("XFD2", 2), ("XFD3", 3), ("A5000", 5000)])
def test_a_stray_cell_is_left_out_and_mentioned(cell, row):
    found = Table(workbook(Sheet=season("Ada") | {cell: ["oops"]}))
    assert rows(found) == [[*GAME], [*GAME.values()]]
    assert render(found.caveat) == f"1 stray cell, on row {row}, is left out."


def test_a_match_far_below_the_rest_is_no_stray():
    found = Table(workbook(Sheet=season("Ada") | {"A5000": ["2025-03-05", "Cy", "Bo"]}))
    assert [*found][-1] == (5000, ["2025-03-05", "Cy", "Bo"])


@pytest.mark.parametrize(
    "document",
    [[GAME], {"games": [GAME]}, {"tags": ["a"], "data": {"n": 1, "games": [GAME], "more": []}}],
)
def test_one_list_of_records_is_read_wherever_it_is(document):
    assert rows(table(document)) == [[*GAME], [*GAME.values()]]


def test_records_may_differ_in_their_keys():
    found = table([{"a": 1, "b": ["x", "y"]}, {"c": "\ud800", "a": None}])
    assert rows(found) == [["a", "b", "c"], ["1", "x + y", ""], ["", "", "?"]]


def test_a_nested_extra_is_left_out_and_mentioned():
    found = table([GAME | {"venue": {"town": "Ely"}}])
    assert rows(found) == [[*GAME], [*GAME.values()]]
    assert "nested under “venue”" in render(found.caveat)


def test_records_are_read_across_the_edges_of_the_buffer(monkeypatch):
    monkeypatch.setattr(json_stream, "MAX_ITEM", 40)
    found = table(json.dumps({"games": [{"n": 7**n} for n in range(20)]}, indent=1))
    assert rows(found) == [["n"], *([str(7**n)] for n in range(20))]


@pytest.mark.parametrize(
    ("document", "seen"),
    [
        ({"3_14": [GAME], "3_15": [GAME]}, "several lists, such as “3_14”, “3_15”"),
        ({"Ada": {"wins": 3}}, "no list of matches"),
        ([["Ada", "Bo"]], "a list of lists or values"),
        ([{"winner": {"name": "Ada"}, "loser": {"name": "Bo"}}], "under “winner”, “loser”"),
        ([GAME | {"id": 1, "winner": {"a": 1}, "loser": [{"a": 2}]}], "under “winner”, “loser”"),
        ('[{"a": ' + "[" * 40 + "]" * 40 + "}]", "over 32 levels"),
        ("[" * 500_000, "over 32 levels"),
        ('{"a":' * 100_000, "over 32 levels"),
        ('[{"a": ' + "9" * 5000 + "}]", "thousands of digits"),
        ('[{"a": 1},\n{"a": 2,,}]', "broken on line 2"),
        ('[{"a": 1}', "broken on line 1"),
        ('{"a": 1}\n{"a": 2}', "broken on line 2"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_other_json_is_refused_with_what_was_seen_and_a_form_that_works(document, seen):
    data = (document if isinstance(document, str) else json.dumps(document)).encode()
    with pytest.raises(LadderError, match=f"{seen}.*This form works") as refusal:
        apart.read(Source(data), UTC, Choices(), lambda *_: None)
    assert "{'" not in str(refusal.value)


def challonge_match(first, second, winner, scores, **more):
    match = {"state": "complete", "player1_id": first, "player2_id": second, "winner_id": winner}
    return {"match": match | {"scores_csv": scores, "completed_at": WHEN} | more}


def test_challonge_version_1():
    participants = [
        {"participant": {"id": 1, "name": "TSM | Ada", "group_player_ids": [11]}},
        {"participant": {"id": 2, "name": "", "display_name": "Bo", "group_player_ids": [12]}},
        {"participant": {"id": 3, "name": "A|Cy + B | C | Di"}},
    ]
    matches = [
        challonge_match(1, 2, 2, "3-1,0-3,2-3"),
        challonge_match(11, 12, None, "1-1"),
        challonge_match(1, 3, 1, "0-0"),
        challonge_match(1, 2, 1, "0--1"),
        challonge_match(1, 2, 1, "", forfeited=True),
        challonge_match(1, None, 1, ""),
        challonge_match(1, 2, None, "1-0", state="open"),
    ]
    document = {"tournament": {"id": 9, "matches": matches, "participants": participants}}
    assert pairings(document) == [
        "Ada,Bo,0,3-1 0-3 2-3,",
        "Ada,Bo,0.5,1-1,",
        "Ada,Cy + Di,1,,",
        "Ada,Bo,,,dq",
        "Ada,Bo,,,walkover",
        "Ada,,,,bye",
        "Ada,Bo,,,unplayed",
    ]
    assert pairings([document]) == pairings(document)
    assert rows(table(document))[1][0] == WHEN


def test_challonge_without_its_participants_says_how_to_get_them():
    with pytest.raises(LadderError, match="include_participants=1"):
        table([challonge_match(1, 2, 1, "2-0")])


def test_challonge_version_2():
    sides = {"player1": {"data": {"id": "1"}}, "player2": {"data": {"id": "2"}}}
    facts = [
        {"winner_id": 1, "score_in_sets": [[3, 1], [4, 2]], "relationships": sides},
        {
            "winner_id": 1,
            "scores": "0 - 2",
            "points_by_participant": [{"participant_id": 2}, {"participant_id": 1}],
        },
    ]
    document = {
        "data": [{"type": "match", "attributes": {"state": "complete"} | fact} for fact in facts],
        "included": [
            {"id": "1", "type": "participant", "attributes": {"name": "Ada"}},
            {"id": "2", "type": "participant", "attributes": {"name": "Bo"}},
        ],
    }
    assert pairings(document) == ["Ada,Bo,1,3-1 4-2,", "Bo,Ada,0,0-2,"]


def startgg(*sets):
    return {"data": {"event": {"sets": {"nodes": sets}}}, "actionRecords": []}


def slot(id, name, points=None, place=None, **entrant):
    standing = {"placement": place, "stats": {"score": {"value": points}}}
    return {"entrant": {"id": id, "name": name} | entrant, "standing": standing}


ADA, BO = slot(1, "TSM | Ada"), slot(2, "Bo 2")
TEAM = slot(3, "Reds", participants=[{"gamerTag": "Cy"}, {"gamerTag": "Di"}])


@pytest.mark.parametrize(
    ("found", "meant"),
    [
        ({"slots": [slot(1, "X | Ada", 1, 2), slot(2, "Bo", 3, 1)]}, "Ada,Bo,0,1-3,"),
        ({"slots": [ADA, BO], "displayScore": "TSM | Ada 3 - Bo 2 1"}, "Ada,Bo 2,1,3-1,"),
        ({"slots": [ADA, BO], "displayScore": "Bo 2 3 - TSM | Ada 1"}, "Ada,Bo 2,0,1-3,"),
        ({"displayScore": "TSM | Ada L - Bo W"}, "Ada,Bo,0,,"),
        ({"slots": [TEAM, slot(4, "A | Ed / Flo")], "winnerId": 4}, "Cy + Di,Ed + Flo,0,,"),
        ({"slots": [ADA, BO], "winnerId": 1, "displayScore": "DQ"}, "Ada,Bo 2,,,dq"),
        ({"slots": [slot(1, "Ada", 0, 1), slot(2, "Bo", -1, 2)]}, "Ada,Bo,,,dq"),
        ({"slots": [ADA, {"entrant": None}], "winnerId": 1}, "Ada,,,,bye"),
        ({"slots": [ADA, {"entrant": None}], "winnerId": None}, "Ada,,,,unplayed"),
        ({"slots": [slot(1, "Ada", 1), slot(2, "Bo", 0)], "state": 2}, "Ada,Bo,,,unplayed"),
        ({"slots": [slot(1, "Ada", 1), slot(2, "Bo", 0)], "winnerId": None}, "Ada,Bo,,,unplayed"),
    ],
)
def test_startgg(found, meant):
    assert pairings(startgg(found)) == [meant]


def test_startgg_pages_can_be_listed_and_are_dated():
    page = startgg({"slots": [ADA, BO], "winnerId": 2, "completedAt": 1741089600})
    source = Source(json.dumps([page, page]).encode())
    matches = apart.read(source, UTC, Choices(), lambda *_: None).matches
    assert matches.played_at.tolist() == [1741089600] * 2


def test_startgg_sets_with_no_results_name_the_fields_to_ask_for():
    with pytest.raises(LadderError, match="winnerId"):
        table(startgg({"slots": [{"entrant": {"name": "Ada"}}, {"entrant": {"name": "Bo"}}]}))


KEYS = st.sampled_from(
    """slots entrant standing displayScore winnerId nodes match participant participants id name
    player1_id player2_id winner_id scores_csv state type attributes score_in_sets""".split()  # noqa: SIM905
)
WORDS = st.sampled_from(["match", "participant", "complete", "A 1 - B 2", "1-0", "²"])
DOCUMENTS = st.recursive(
    st.none() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=6),
)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.dictionaries(KEYS, DOCUMENTS), max_size=3))
def test_any_json_is_rows_or_a_refusal_and_never_pythons_own_text(document):
    try:
        text = "".join(cell for cells in rows(table(document)) for cell in cells)
    except LadderError as refusal:
        text = str(refusal)
    assert "{'" not in text
    assert "['" not in text


@pytest.mark.parametrize(
    ("termination", "moves", "status"),
    [
        *((why, "1-0", "walkover") for why in ("unplayed", "Forfeit", "walkover", "default")),
        ("", "{White wins by forfeit} 1-0", "walkover"),
        ("", "{ White wins\nby forfeit. }\n1-0", "walkover"),
        ("", "1. e4 {White wins by forfeit} 1-0", ""),
        ("", "{Black forfeits on time} 1-0", ""),
        *((why, "1-0", "") for why in ("Time forfeit", "abandoned", "default won on time")),
    ],
)
def test_a_chess_game_that_was_forfeited_is_marked(termination, moves, status):
    tags = '[White "Ada"]\n[Black "Bo"]\n[Result "1-0"]\n'
    games = f'{tags}[Termination "{termination}"]\n\n{moves}\n\n{tags}\n1. e4 1-0\n'
    assert [cells[-1] for cells in rows(table(games))] == ["status", status, ""]


@pytest.mark.parametrize("error", [{"message": "Too high"}, {"detail": "Too high"}, "Too high"])
def test_an_error_from_an_api_is_quoted(error):
    with pytest.raises(LadderError) as refused:
        table({"errors": [error], "data": {"event": None}})
    assert "error from the API: “Too high”" in render(refused.value.words)
