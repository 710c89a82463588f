"""/chart: who is on it, and whether its figures are those of the other screens."""

import random
import re

import numpy as np
import pytest

from bot import store
from bot.charts.plot import TIER
from bot.ladder.core.calendar import WEEK
from bot.ladder.core.context import Person
from bot.ladder.views import charts, history
from bot.records.standings import LAST_CLOSE
from tests.charts.pictures import count
from tests.support.web import published
from tests.support.world import controls, labels, refusal, text


def on_it(reply):
    return re.findall(r"^[🔵🟠🟢🟡🟣🔴] (\w+)", text(reply), re.MULTILINE)


def alt_text(reply):
    return reply.response.attachments[0].description


async def chart_of(world, *members, weeks=None):
    return await world.ask(charts.chart, None, [Person(m.id, m.name) for m in members], weeks)


async def test_who_is_drawn(world):
    ann, ben, cat, dan, eve = world.ann, world.ben, world.cat, world.dan, world.member("Eve")
    fay, new = world.member("Fay"), world.member("New")
    for rival in ben, cat, dan, eve, fay:
        await world.record(ann, rival)
    await world.run(world.mod, "mod record", winner=ann, guest_loser="Gran")

    async def drawn(caller, **options):
        return " ".join(on_it(await world.run(caller, "chart", **options)))

    assert await drawn(ann) == "Ann"
    assert await drawn(ann, player=ben) == "Ben"
    assert await drawn(ann, guest="Gran") == "Gran"
    assert await drawn(ann, player2=ben) == "Ann Ben"
    assert await drawn(ann, player=ben, player2=cat) == "Ben Cat"
    assert await drawn(ann, player=ben, guest="Gran") == "Ben Gran"
    four = {"player": ben, "player2": cat, "player3": dan, "player4": eve}
    assert await drawn(ann, **four) == "Ben Cat Dan Eve Ann"
    assert await drawn(ben, **four) == await drawn(new, **four) == "Ben Cat Dan Eve"
    assert await drawn(ann, **four, player5=fay, guest="Gran") == "Ben Gran Cat Dan Eve Fay"


async def test_someone_without_matches_is_left_out_with_a_note(world):
    await world.play(world.ann, world.ben)
    reply = await world.run(world.ann, "chart", player2=world.cat, player3=world.ben)
    assert on_it(reply) == ["Ann", "Ben"]
    assert "Cat has no matches on this ladder yet." in text(reply)
    assert "You have no matches" in refusal(await world.run(world.cat, "chart"))


async def test_a_short_chart_has_the_steps_of_the_history(world):
    for result in "win", "loss", "draw":
        await world.play(world.ann, world.ben, result)
    await world.wait(2 * WEEK)
    await world.play(world.ann, world.cat)
    (curve,) = (await chart_of(world, world.ann)).curves
    steps = (await world.ask(history.history, None, Person(world.ann.id, "Ann"), 1)).steps[::-1]
    assert [(m.before, m.after) for m in curve.matches] == [(s.before, s.after) for s in steps]
    assert [(m.week, m.result) for m in curve.matches] == [(0, 1), (0, 0), (0, 0.5), (2, 1)]
    assert curve.rating == pytest.approx([steps[2].after, steps[2].after, steps[3].after])
    reply = await world.run(world.ann, "chart")
    assert "Rating by match" in text(reply)
    assert re.search(f"1500 to {steps[3].after:.0f} .*won 2, lost 1, drew 1", alt_text(reply))
    await world.wait(8 * WEEK)
    assert "Rating by week" in text(await world.run(world.ann, "chart"))


async def test_ranks_are_those_that_the_boards_had(world, monkeypatch):
    members, dice = [world.ann, world.ben, world.cat, world.dan], random.Random(3)
    await world.run(world.boss, "ladder settings", inactive_weeks=2)
    await world.record(world.ann, world.dan)
    boards = []
    for week in range(8):
        for _ in range(2):
            await world.record(*dice.sample(members[: 3 if week < 6 else 4], 2))
        if week == 4:
            await world.agree(world.boss, "ladder end-season", ratings="reset")
            boards.append(await world.board(board=1))
            await world.record(world.cat, world.ann)
        await world.wait(WEEK)
        boards.append(await world.board(board=LAST_CLOSE))
    await world.record(world.dan, world.ann)
    boards.append(await world.board())
    expected = [[b[m.name].rank if m.name in b else None for b in boards] for m in members]
    expected = np.array(expected, float)
    assert np.isnan(expected).any()

    chart = await chart_of(world, *members)
    ranks = await world.ask(charts.ranks, chart)
    np.testing.assert_array_equal(ranks.rows, expected)
    assert ranks.resets == chart.curves[0].resets == [5]
    monkeypatch.setattr(charts, "MOST_BOARDS", 4)
    sampled = await world.ask(charts.ranks, chart)
    np.testing.assert_array_equal(sampled.rows, expected[:, ::3])
    assert sampled.resets == [2]


async def test_no_rank_in_the_range_is_said(world):
    await world.play(world.ann, world.ben)
    await world.wait(30 * WEEK)
    assert "no rank" in refusal(await world.run(world.ann, "chart", show="rank", range="month"))
    await world.play(world.ben, world.cat)
    reply = await world.run(world.ann, "chart", show="rank", range="month", player2=world.ben)
    assert "Ann no rank now" in text(reply)
    assert "Ben rank 1 of 2" in text(reply)
    assert "Ann has no rank in these weeks" in alt_text(reply)


async def test_the_controls_change_ones_own_chart_and_copy_anothers(world):
    await world.play(world.ann, world.ben)
    reply = await world.run(world.ben, "chart", player=world.ann, range="year")
    await world.click(world.ben, reply, "Show rank")
    assert "Ann rank 1 of 2" in text(reply)
    await world.click(world.ben, reply, "Add me")
    assert "Ben rank 2 of 2" in text(reply)
    assert labels(reply) == [None, "Show rating"]
    menu = controls(reply)[0]
    assert [option["value"] for option in menu["options"] if option.get("default")] == ["year"]
    await world.ben.select(reply.response, ["month"], custom_id=menu["custom_id"])
    assert controls(reply)[1]["custom_id"].endswith(":rating:month")
    copy = await world.click(world.cat, reply, "Show rating")
    assert copy.response.ephemeral
    assert "Rating by match" in text(copy)
    assert "Rank by week" in text(reply)


async def test_a_tier_is_drawn_on_the_chart_of_its_kind(world):
    await world.play(world.ann, world.ben)
    await world.run(world.boss, "ladder tier", role=world.guild.create_role("Gold"), rating=1550)
    for show, drawn in ("rating", True), ("rank", False):
        (picture,) = (await world.run(world.ann, "chart", show=show)).response.attachments
        assert (count(await picture.read(), TIER) > 20) == drawn


async def test_one_players_chart_links_to_their_page_unless_they_hide(world):
    async def link(**options):
        return (await world.run(world.ann, "chart", **options)).response.embeds[0].url

    await world.play(world.ann, world.ben)
    await world.bot.link_cards_to("https://ladder.example")
    assert not await link()
    path, ann = await published(world), (await world.board())["Ann"].player
    assert await link() == f"https://ladder.example{path}players/{ann.id}"
    assert not await link(player2=world.ben)
    await world.bot.database.write(lambda db: store.players.update(db, ann.id, hidden=True))
    assert not await link()
