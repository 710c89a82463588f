"""What a tournament's picture says, and that it can be read."""

import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from itertools import combinations
from typing import NamedTuple

import pytest
from PIL import Image

from bot.brackets import night
from bot.brackets.model import Format, Table
from bot.charts.brackets.drawing import draw
from bot.charts.brackets.sheet import Sheet, round_name
from bot.charts.canvas import Canvas
from bot.records.phrases import percent
from bot.words import render
from tests.charts.sheets import played, sheet_of

KNOCKOUT, DOUBLE = Format.KNOCKOUT, Format.DOUBLE_KNOCKOUT
SHORT = [f"P{seed}" for seed in range(1, 257)]
AWKWARD = [
    f"{name} {number}"
    for number in range(64)
    for name in ("W" * 40, "Alexandra & Maximilian & Jo", "Дмитрий $x^2$", "محمد علي")
]
END = 1000


class Text(NamedTuple):
    text: str
    colour: str
    left: float
    right: float
    baseline: float
    size: int


def written(sheet: Sheet) -> list[Text]:
    """Also checks that all of it is large, inside the picture, and clear of the rest."""
    texts, write = [], Canvas.text

    def record(canvas, x, y, text, size, colour, align, fonts):
        width = write(canvas, x, y, text, size, colour, align, fonts)
        left = x - width * {"left": 0, "center": 0.5, "right": 1}[align]
        texts.append(Text(text, colour, left, left + width, y, size))
        return width

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Canvas, "text", record)
        width, height = Image.open(BytesIO(draw(sheet))).size
    assert width == 900
    assert height <= 1010
    for text in texts:
        assert text.size >= 26
        assert 0 < text.left < text.right < width, text
        assert 0 < text.baseline < height - text.size * 0.75, text
    for one, other in combinations(texts, 2):
        if abs(one.baseline - other.baseline) < 26:
            assert one.right < other.left or other.right < one.left, (one, other)
    return texts


def words(sheet: Sheet) -> list[str]:
    return [text.text for text in written(sheet)]


def entrants(sheet: Sheet) -> set[int]:
    return {SHORT.index(word) + 1 for word in words(sheet) if word in SHORT}


@pytest.mark.parametrize("format", [KNOCKOUT, DOUBLE, Format.SWISS])
@pytest.mark.parametrize("size", [2, 3, 5, 8, 13, 20, 32, 256])
def test_every_stage_is_readable_and_shows_the_reader(format, size):
    for matches in (0, size * 3 // 4, END):
        event = played(format, size, matches, 0.3, third_place=True, swiss_rounds=1)
        assert written(sheet_of(event, AWKWARD))
        assert size in entrants(sheet_of(event, SHORT, focus=size))


@pytest.mark.parametrize("format", [KNOCKOUT, DOUBLE, Format.ROUND_ROBIN])
@pytest.mark.parametrize("size", [2, 3, 5, 8, 13, 16])
def test_a_small_event_starts_with_everyone_in_the_picture(format, size):
    assert entrants(sheet_of(played(format, size, 0), SHORT)) == set(range(1, size + 1))


def test_a_large_round_gives_way_to_the_favourites():
    sheet = sheet_of(played(KNOCKOUT, 256, 0), SHORT)
    assert entrants(sheet) == set(range(1, 13))
    assert "244 more are still in · 128 matches are being played" in words(sheet)


def test_the_reader_sees_whom_they_play_and_could_meet():
    sheet = sheet_of(played(KNOCKOUT, 256, 0), SHORT, focus=256)
    assert entrants(sheet) == {1, 256, 128, 129, 64, 193, 65, 192}
    assert "Matches not shown: 124 playing, 124 to come" in words(sheet)


def test_a_finished_event_shows_its_last_stages_and_no_chances():
    sheet = sheet_of(played(KNOCKOUT, 256, END), SHORT)
    assert entrants(sheet) == set(range(1, 9))
    assert written(sheet)[0].text == "P1"
    assert not [word for word in words(sheet) if "%" in word]


def test_a_double_knockout_shows_both_brackets_and_the_final():
    shown = words(sheet_of(played(DOUBLE, 32, END), SHORT))
    assert {"Winners' final", "Losers' final", "Grand final"} <= set(shown)
    assert "Second final" not in shown


def test_byes_walkovers_and_chances_are_written_beside_the_right_names():
    event = played(KNOCKOUT, 3, 0, withdrawn=frozenset({2}))
    texts = written(sheet_of(event, SHORT))

    def name_before(word):
        (mark,) = [text for text in texts if text.text == word]
        level = [t for t in texts if abs(t.baseline - mark.baseline) < 9 and t.right < mark.left]
        return max(level, key=lambda text: text.right).text

    assert [name_before(word) for word in ("w/o", "75%", "25%")] == ["P3", "P1", "P3"]
    assert [text.text for text in texts].count("bye") == 1


@pytest.mark.parametrize(
    "names",
    [
        [f"The Most Magnificent and Honourable Company of Players {end}" for end in "ABCDEFGH"],
        [f"{'Long' * 12}{middle}{'Long' * 12}{end}" for middle in "AB" for end in "1234"],
        [f"Alexandrina Victoria & Maximilian Joseph & Christopher {end}" for end in "ABCDEFGH"],
        ["Sam"] * 8,
    ],
)
@pytest.mark.parametrize("format", [KNOCKOUT, Format.ROUND_ROBIN])
def test_names_that_start_alike_stay_different(names, format):
    shown = words(sheet_of(played(format, 8, 0), names))
    assert len({word for word in shown if word.startswith(names[0][:3])}) == 8


def test_a_name_with_nothing_to_draw_becomes_a_number():
    assert "Player 2" in words(sheet_of(played(KNOCKOUT, 2, 0), ["Ann", "\u200b"]))


def test_a_long_table_has_the_top_and_the_readers_neighbours():
    sheet = sheet_of(played(Format.ROUND_ROBIN, 40, 0), SHORT, focus=30)
    assert entrants(sheet) == {*range(1, 13), 29, 30, 31}
    assert "25 more not shown" in words(sheet)


def test_a_game_night_is_a_table_even_before_anyone_comes():
    empty = Sheet(Format.GAME_NIGHT, [], [], {}, {}, [], {}, over=False)
    assert words(empty)[0] == "Standings"
    placings = night.placings([1, 2], [Table(1, [[1], [2]], [2, 1])])
    shown = words(replace(empty, placings=placings, names={1: "Ann", 2: "Ben"}))
    assert shown[-8:] == ["Ben", "1", "1", "1–0–0", "Ann", "2", "0", "0–0–1"]


def test_an_open_chance_is_never_rounded_to_a_certainty():
    assert [percent(chance) for chance in (0.004, 0.256, 0.996)] == ["<1%", "26%", "99%"]


def test_rounds_are_named_by_what_is_left():
    def names(format, part, rounds):
        return [render(round_name(format, {part: rounds}, part, n + 1)) for n in range(rounds)]

    assert names(KNOCKOUT, "main", 4) == ["Round of 16", "Quarter-final", "Semi-final", "Final"]
    assert names(DOUBLE, "main", 2) == ["Winners' round 1", "Winners' final"]
    assert names(DOUBLE, "losers", 2) == ["Losers' round 1", "Losers' final"]
    assert names(Format.SWISS, "main", 2) == ["Round 1", "Round 2"]


def test_a_sheet_can_be_made_without_loading_matplotlib():
    code = "import sys, bot.charts.brackets.sheet; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
