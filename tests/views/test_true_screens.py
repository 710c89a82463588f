"""Figures that several screens show are the same on each."""

import re

from tests.support import paper
from tests.support.world import HOUR, WEEK, text


async def test_the_best_close_is_the_same_in_any_range_and_never_the_live_rating(world):
    await world.play(world.ann, world.ben)
    assert "Best weekly" not in text(await world.run(world.ann, "profile"))
    for _ in range(7):
        await world.wait(WEEK)
        await world.play(world.ben, world.ann)
    await world.wait(WEEK)
    for _ in range(12):
        await world.record(world.ann, world.cat)
    best = round(paper.replay([(0, "A", "B", 1)], 0)["A"][0])
    assert f"Best weekly close {best}," in text(await world.run(world.ann, "profile"))
    for span in "month", "all time":
        chart = await world.run(world.ann, "chart", range=span)
        assert f"Best weekly close: {best}." in text(chart)
        assert f"Best weekly close: {best}." in chart.response.attachments[0].description


async def test_form_follows_history_when_results_are_confirmed_out_of_order(world):
    first = await world.report(world.ann, world.ben)
    await world.wait(HOUR)
    await world.play(world.cat, world.ann)
    await world.click(world.ben, first, "Confirm")
    assert re.findall("Won|Lost", text(await world.run(world.ann, "history"))) == ["Won", "Lost"]
    assert "Streak 1 win\nForm L W" in text(await world.run(world.ann, "profile"))


async def test_after_a_reset_every_screen_has_the_starting_rating(world):
    for _ in range(3):
        await world.play(world.ann, world.ben)
    await world.agree(world.boss, "ladder end-season", ratings="reset")
    for _ in range(2):
        profile = text(await world.run(world.ann, "profile"))
        assert "1500? ± 350\nUnranked: no match since the ratings were reset" in profile
        assert "0W 0L this season, 3 matches in all" in profile
        card = await world.run(world.ann, "profile")
        assert "Last close" not in text(await world.click(world.ann, card, "Details"))
        history = text(await world.run(world.ann, "history"))
        assert history.index("Before the ratings were reset") < history.index("#3")
        for span in "season", "all time":
            assert "Ann 1500? ± 350" in text(await world.run(world.ann, "chart", range=span))
        versus = text(await world.run(world.ann, "versus", opponent=world.ben))
        assert "Ann 1500?" in versus and "remember past seasons" in versus
        await world.wait(WEEK)


async def test_odds_that_go_against_the_ratings_are_explained(world):
    async def screens():
        card = await world.run(world.ann, "challenge", opponent=world.ben)
        shown = [
            text(card),
            text(await world.run(world.ann, "versus", opponent=world.ben)),
        ]
        await world.click(world.ann, card, "Cancel")
        shown.append(text(await world.run(world.ann, "suggest")))
        return ["Unlike the ratings" in screen for screen in shown], shown[1]

    for _ in range(8):
        await world.record(world.ann, world.ben)
    assert (await screens())[0] == [False] * 3
    await world.wait(WEEK)
    await world.agree(world.boss, "ladder end-season", ratings="reset")
    await world.record(world.ben, world.ann)
    explained, versus = await screens()
    rating, chance = map(int, re.search(r"Ann (\d+)\S* · (\d+)%", versus).groups())
    assert rating < 1500 and chance > 50
    assert explained == [True] * 3
