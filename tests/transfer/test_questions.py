"""An import's questions, in Discord and on the command line, and the way back from each."""

from io import BytesIO

import pytest
import xlsxwriter

from bot.files import apart
from bot.files.choices import Question
from bot.words import _
from tests.support.cli import Refused, load
from tests.support.world import HOUR, labels, text

FILE = "spring.csv", b"date,winner,loser\n2025-03-04,Ann,Zed\n"


@pytest.fixture
def answers_read(monkeypatch):
    """Every file raises a question. Collects the answers with which each reading began."""
    seen, read = [], apart.read

    def asking(source, zone, choices, progress):
        seen.append(choices.answers)
        if "a:b" not in choices.answers:
            options = [("one team", _("Pairs")), ("x=y", _("Single names"))]
            raise Question(_("Are these pairs?"), "a:b", options)
        return read(source, zone, choices, progress)

    monkeypatch.setattr(apart, "read", asking)
    return seen


async def test_an_answer_can_be_taken_back_and_each_preview_reads_once(world, answers_read):
    card = await world.run(world.boss, "ladder import", file=FILE)
    assert labels(card) == ["Pairs", "Single names", "Cancel"]
    await world.click(world.boss, card, "Pairs")
    assert "Matched to members: 1" in text(card)
    await world.click(world.boss, card, "Back")
    await world.click(world.boss, card, "Single names")
    assert answers_read == [{}, {"a:b": "one team"}, {}, {"a:b": "x=y"}]


def test_the_command_line_shows_how_to_give_each_answer(answers_read):
    with pytest.raises(Refused, match="--answer 'a:b=one team'  Pairs\n  --answer a:b=x=y  Single"):
        load(FILE[1])
    with pytest.raises(Refused, match="KEY=VALUE"):
        load(FILE[1], "--answer", "pairs")
    assert "Imported" in load(FILE[1], "--answer", "a:b=x=y")
    assert answers_read[-1] == {"a:b": "x=y"}


async def test_a_wrong_order_of_dates_can_be_taken_back(world):
    file = "f.csv", b"date,winner,loser\n03/04/2025,Ann,Zed\n"
    card = await world.run(world.boss, "ladder import", file=file)
    await world.click(world.boss, card, "Month first")
    assert "on 2025-03-04" in text(card)
    await world.click(world.boss, card, "Back")
    await world.click(world.boss, card, "Day first")
    assert "on 2025-04-03" in text(card)


async def test_undoing_names_the_file_and_the_ladder(world):
    card = await world.run(world.boss, "ladder import", file=FILE, ladder="Chess")
    await world.click(world.boss, card, "Import")
    [choice] = await world.boss.autocomplete(world.channel, "ladder undo-import", "number", "spr")
    assert choice["name"] == "1: spring.csv into Chess, 1 match, 2026-01-01"
    preview = text(await world.run(world.boss, "ladder undo-import", number="1"))
    assert "It came from spring.csv.\nChess loses 1 match." in preview


def workbook(first_sheet):
    file = BytesIO()
    with xlsxwriter.Workbook(file) as book:
        results = [["date", "winner", "loser"], ["2025-03-04", "Ann", "Zed"]]
        for name, rows in ("Cover", first_sheet), ("Spring results", results):
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    return file.getvalue()


@pytest.mark.parametrize(
    "first_sheet",
    [
        [],
        [["Item", "Cost"], ["Nets", "cheap"]],
        [["date", "winner", "loser"], ["2024-01-01", "Old", "Older"]],
    ],
)
async def test_a_wrong_first_sheet_is_no_dead_end(world, first_sheet):
    card = await world.run(world.boss, "ladder import", file=("f.xlsx", workbook(first_sheet)))
    if "Another sheet" in labels(card):
        await world.click(world.boss, card, "Another sheet")
    await world.boss.select(card.response, ["2"], custom_id="import-sheet:1")
    assert "Back" in labels(card)
    await world.click(world.boss, card, "Import")
    assert (await world.board()).keys() == {"Ann", "Zed"}


def test_the_command_line_lists_the_sheets():
    data = workbook([["Item", "Cost"], ["Nets", "cheap"]])
    with pytest.raises(Refused, match="--sheet and one of: Cover 'Spring results'"):
        load(data)
    assert "Ann beat Zed" in load(data, "--sheet", "Spring results")


async def test_likely_repeats_can_be_kept(world):
    await world.wait(19 * HOUR)
    await world.play(world.ann, world.ben)
    file = "f.csv", b"date,winner,loser\n2026-01-01,Ann,Ben\n"
    assert "--keep-repeats" in load(file[1], "--dry-run", guild=world.guild.id)
    assert "1 match" in load(file[1], "--dry-run", "--keep-repeats", guild=world.guild.id)
    card = await world.run(world.boss, "ladder import", file=file)
    assert "Nothing new" in text(card)
    await world.click(world.boss, card, "Keep likely repeats")
    assert "Leave out likely repeats" in labels(card)
    await world.click(world.boss, card, "Import")
    assert (await world.board())["Ann"].wins == 2


async def test_a_read_me_sheet_raises_the_question_of_which_sheet(world):
    file = "f.xlsx", workbook([["Read me"], ["The results are on the next sheet."]])
    card = await world.run(world.boss, "ladder import", file=file)
    assert text(card).startswith("Which sheet?")
    await world.click(world.boss, card, "Pick its columns")
    assert text(card).startswith("Which column is which?")
