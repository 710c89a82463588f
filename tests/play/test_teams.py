"""Team ladders."""

import re

import pytest

from tests.support import paper
from tests.support.cli import ladder, load, standings
from tests.support.world import DAY, WEEK, approx, refusal, text


@pytest.fixture
async def doubles(world):
    await world.run(world.boss, "ladder create", name="Doubles", team_size=2)
    return world


async def picking(world, member, command, first, second, /, **options):
    form = await world.run(member, command, **options)
    return await member.submit_modal(form, {"0": first, "1": second})


async def record(world, winners, losers):
    options = {"winner": winners[0], "loser": losers[0]}
    reply = await picking(world, world.mod, "mod record", winners, losers, **options)
    return await world.new_game(world.mod, reply)


async def test_a_challenge_needs_everyone_and_then_one_opponents_word(doubles):
    w = doubles
    card = await picking(w, w.ann, "challenge", [w.ben], [w.cat, w.dan], opponent=w.cat)
    for member in w.ben, w.cat, w.dan:
        assert member.mention in card.response.content
        await w.click(member, card, "Accept")
    await w.click(w.ann, card, "We won")
    await w.click(w.ben, card, "Confirm")
    assert await w.board() == {}
    await w.click(w.dan, card, "Confirm")
    assert "Ann & Ben beat Cat & Dan" in text(card)
    assert await w.values() == approx(paper.replay([(0, ["Ann", "Ben"], ["Cat", "Dan"], 1)], 0))
    assert "against Ann & Ben" in text(await w.click(w.cat, card, "Why?"))


async def test_an_unarranged_report_needs_every_players_word(doubles):
    w = doubles
    options = {"opponent": w.cat, "result": "loss"}
    form = await w.run(w.ann, "report", **options)
    card = await w.ann.submit_modal(form, {"0": [w.ben], "1": [w.cat, w.dan], "score": "4-10"})
    assert "Cat & Dan beat Ann & Ben 10–4" in text(card)
    await w.click(w.cat, card, "Confirm")
    await w.click(w.dan, card, "Confirm")
    await w.wait(2 * DAY)
    assert await w.board() == {}
    card = await picking(w, w.ann, "report", [w.ben], [w.cat, w.dan], **options)
    for member in w.ben, w.cat, w.dan:
        await w.click(member, card, "Confirm")
    assert (await w.board())["Ben"].losses == 1


async def test_nobody_appears_twice(doubles):
    w = doubles
    for mate, opponents in (w.ann, [w.cat, w.dan]), (w.ben, [w.ben, w.dan]):
        reply = await picking(w, w.ann, "challenge", [mate], opponents, opponent=w.dan)
        assert "in a match twice" in refusal(reply)


async def test_corrections_merges_seasons_and_views(doubles):
    w, eve = doubles, doubles.member("Eve")
    for _ in range(3):
        await record(w, [w.ann, w.ben], [w.cat, w.dan])
    await w.wait(WEEK)
    await record(w, [w.cat, w.ben], [w.ann, eve])
    await record(w, [w.ann, w.cat], [w.dan, eve])
    await w.run(w.mod, "mod edit", match="1", winner=w.dan)
    await w.agree(w.mod, "mod merge", player="Eve", into=w.dan)  # Voids the last.
    await w.agree(w.boss, "ladder end-season")
    first_week = [(0, ["Ann", "Ben"], ["Cat", "Dan"], result) for result in (0, 1, 1)]
    played = [*first_week, (1, ["Cat", "Ben"], ["Ann", "Dan"], 1)]
    assert await w.values() == approx(paper.replay(played, 2, seasons={2: False}))
    assert "Best partners \nBen 2W 1L\nDan 0W 1L" in text(await w.run(w.ann, "profile"))
    assert "Lost vs Cat & Ben with Dan" in text(await w.run(w.ann, "history"))
    assert "Level at 2–2" in text(await w.run(w.ann, "versus", opponent=w.cat))
    assert (await w.run(w.ann, "chart")).response.attachments
    assert "4 matches" in text(await w.run(w.boss, "ladder audit"))
    suggested = await w.click(w.ann, await w.run(w.ann, "suggest"), "Challenge Cat")
    card = await w.ann.submit_modal(suggested, {"0": [w.ben], "1": [w.cat, w.dan]})
    assert len(re.findall(r"win \+\d+", text(card))) == 4


def test_a_doubles_file_makes_a_doubles_ladder_and_is_refused_by_a_singles_one():
    file = "date,winners,losers\n2025-03-04,A+B,C+D\n2025-03-05,A,C\n"
    load(file)
    expected = paper.replay([(0, "AB", "CD", 1), (0, "A", "C", 1)], 0)
    ratings = {row["name"]: row["rating"] for row in standings("--at", "2025-03-06")}
    assert ratings == pytest.approx({name: values[0] for name, values in expected.items()})
    assert "A,B,C,D,1" in ladder("export")
    load("date,winner,loser\n2025-03-04,A,B\n", "--ladder", "Singles")
    assert "team size, 1" in load(file, "--ladder", "Singles", "--skip-problems")


async def test_farming_with_changing_partners_is_flagged_once(doubles):
    w, eve, fay = doubles, doubles.member("Eve"), doubles.member("Fay")
    for mate, other in [(w.ann, w.ben), (w.cat, w.dan), (w.ben, w.cat)] * 4:
        reply = await picking(w, eve, "report", [mate], [other, fay], opponent=fay, result="win")
        card = await w.new_game(eve, reply)
        for member in mate, other, fay:
            await w.click(member, card, "Confirm")
    shown = text(await w.run(w.mod, "mod disputes"))
    assert "1 of 1 waiting" in shown and "Eve won 12 of 12 matches against Fay" in shown
