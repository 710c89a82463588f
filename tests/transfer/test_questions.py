"""An import's questions, in Discord and on the command line, and the way back from each."""

import pytest

from bot.files import apart
from bot.files.choices import Question
from bot.words import _
from tests.support.cli import Refused, load
from tests.support.world import labels, text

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
