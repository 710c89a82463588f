"""Several ladders, their settings and their seasons."""

from datetime import datetime

import pytest

from tests.support import paper
from tests.support.cli import load
from tests.support.world import DAY, HOUR, WEEK, approx, labels, refusal, text


async def test_ladders_never_mix_and_a_channel_can_have_its_own(world):
    ann, ben, boss = world.ann, world.ben, world.boss
    await world.play(ann, ben)
    await world.run(boss, "ladder create", name="Chess")
    assert "already a ladder" in refusal(await world.run(boss, "ladder create", name=" CHESS"))
    home = world.guild.create_text_channel("chess")
    await world.run(boss, "ladder channel", ladder="chess", channel=home)
    report = await ben.slash(home, "report", opponent=ann, result="win")
    await world.click(ann, report, "Confirm")

    assert "Match #2" in text(report)
    assert (list(await world.board()), list(await world.board("Chess"))) == (
        ["Ann", "Ben"],
        ["Ben", "Ann"],
    )
    await world.run(boss, "ladder rename", ladder="Chess", name="Blitz")
    await world.run(boss, "ladder default", ladder="Blitz")
    assert list(await world.board()) == ["Ben", "Ann"]
    assert "Blitz · default" in text(await world.run(boss, "ladder list"))
    choices = await ann.autocomplete(world.channel, "leaderboard", "ladder", "bl")
    assert [choice["value"] for choice in choices] == ["Blitz"]


async def test_an_archived_ladder_is_frozen_until_reopened(world):
    await world.play(world.ann, world.ben)
    frozen = await world.values()
    await world.run(world.boss, "ladder archive")
    await world.wait(20 * WEEK)
    assert await world.values() == frozen
    assert "archived" in refusal(await world.run(world.ann, "challenge", opponent=world.ben))
    await world.run(world.boss, "ladder reopen")
    assert await world.values() == approx(paper.replay([(0, ["Ann"], ["Ben"], 1)], 20))


async def test_a_value_out_of_range_is_refused_with_the_range(world):
    for options, why in [
        ({"tau": 5.0}, "Tau must be from 0.2 to 1.2"),
        ({"turn_hour": 24}, "from 0 to 23"),
        ({"team_size": 13}, "from 1 to 12"),
        ({"time_zone": "../etc"}, "not a time zone"),
    ]:
        assert why in refusal(await world.run(world.boss, "ladder settings", **options))
    zones = await world.boss.autocomplete(world.channel, "ladder settings", "time_zone", "new y")
    assert [zone["value"] for zone in zones] == ["America/New_York"]


async def test_settings_take_effect(world):
    await world.run(
        world.boss, "ladder settings", allow_draws=False, challenge_hours=2, confirm_hours=1
    )
    assert "draws off" in text(await world.run(world.boss, "ladder settings"))
    assert "draws" in refusal(
        await world.run(world.ann, "report", opponent=world.ben, result="draw")
    )
    offer = await world.run(world.cat, "challenge", opponent=world.dan)
    card = await world.accepted(world.ann, world.ben)
    assert "Draw" not in labels(card)
    await world.click(world.ann, card, "I won")
    await world.wait(HOUR)
    assert ("Match #1" in text(card), "expired" in text(offer)) == (True, False)
    await world.wait(HOUR)
    assert "expired" in text(offer)


async def test_a_change_that_affects_ratings_is_previewed_then_replayed(world):
    await world.play(world.ann, world.ben)
    await world.wait(DAY)
    await world.play(world.ann, world.cat)
    before = await world.values()
    turn = {"turn_day": "Thursday", "turn_hour": 18, "time_zone": "europe/berlin"}
    preview = await world.run(
        world.boss, "ladder settings", start_rating=1000.0, start_rd=200.0, **turn
    )
    assert await world.values() == before

    played = [(0, ["Ann"], ["Ben"], 1), (1, ["Ann"], ["Cat"], 1)]
    expected = paper.replay(played, 1, start=(1000, 200, 0.06))
    assert f"Ann {before['Ann'][0]:.0f} → {expected['Ann'][0]:.0f}" in text(preview)
    await world.click(world.boss, preview, "Yes, do it")
    assert await world.values() == approx(expected)
    assert (await world.ladder()).closes_at == datetime.fromisoformat(
        "2026-01-08T18:00+01:00"
    ).timestamp()


async def test_a_season_keeps_its_standings_and_corrections_respect_it(world):
    await world.play(world.ann, world.ben)
    await world.play(world.cat, world.ben)
    await world.agree(world.boss, "ladder end-season")
    (podium,) = world.posts("season 1\n")
    assert "🥇 Ann" in text(podium)
    await world.play(world.ben, world.ann)
    played = [(0, ["Ann"], ["Ben"], 1), (0, ["Cat"], ["Ben"], 1), (1, ["Ben"], ["Ann"], 1)]
    assert await world.values() == approx(paper.replay(played, 1, seasons={1: False}))
    assert "1W 0L this season, 3 matches in all" in text(await world.run(world.ben, "profile"))

    await world.run(world.mod, "mod void", match="1", reason="x")
    assert await world.values() == approx(paper.replay(played[1:], 1, seasons={1: False}))
    final = text(await world.run(world.dan, "leaderboard", season=1))
    assert ("🥇 Cat" in final, "Ann" in final) == (True, False)
    assert "hasn't ended" in refusal(await world.run(world.dan, "leaderboard", season=2))


async def test_a_season_from_scratch_and_taking_it_back(world):
    await world.play(world.ann, world.ben)
    await world.wait(WEEK)
    await world.agree(world.boss, "ladder end-season", ratings="reset")
    assert await world.board() == {}
    assert "1500 → 1662" in text(await world.play(world.ben, world.cat))
    assert (await world.run(world.ben, "chart")).response.attachments
    await world.agree(world.boss, "ladder resume-season")
    played = [(0, ["Ann"], ["Ben"], 1), (1, ["Ben"], ["Cat"], 1)]
    assert await world.values() == approx(paper.replay(played, 1))


async def test_starting_ratings_hold_from_the_last_reset(world):
    await world.play(world.ann, world.ben)
    await world.wait(WEEK)
    await world.agree(world.boss, "ladder end-season", ratings="reset")
    load(f"name,rating\n{world.ann.id},1900\n", guild=world.guild.id)
    await world.play(world.ann, world.ben)
    await world.run(world.mod, "mod edit", match="1", draw=True)
    seeded = paper.update((1900, 350, 0.06), [([], [paper.NEWCOMER], 1)])
    assert (await world.values())["Ann"] == pytest.approx(seeded)
    assert (await world.board(board=1))["Ann"].rating == pytest.approx(1500)
