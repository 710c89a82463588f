"""The weekly recap and a season's podium: where they go, and that they stay true."""

import re

import discord
import pytest

from bot.ladder.upkeep import announcements
from tests.support.cli import load
from tests.support.world import DAY, HOUR, WEEK, labels, text

RECAP, PODIUM, NOWHERE = "the week\n", "season 1\n", "nowhere to post"
TO_MONDAY = 4 * DAY


async def test_the_recap_tells_the_weeks_story(world):
    await world.establish(world.ann, world.ben)
    assert "Newly established\nAnn\nBen" in text(world.posts("the week\n")[1])
    await world.play(world.ben, world.ann)
    await world.play(world.ben, world.cat)
    await world.wait(WEEK)
    recap = world.posts("the week\n")[-1]
    for part in (
        "2 matches by 3 players",
        "🥇 Ben",
        "Climbers\nBen",
        "upset\nBen beat Ann",
        "active\nBen 2",
    ):
        assert part in text(recap)
    assert recap.attachments


async def test_after_an_outage_one_recap_is_posted_and_empty_weeks_get_none(world):
    await world.play(world.ann, world.ben)
    load("date,winner,loser\n2026-01-02,Cat,Dan", guild=world.guild.id)
    await world.restart(after=5 * WEEK)
    await world.restart()
    await world.wait(WEEK)
    assert len(world.posts("the week\n")) == 1


async def test_a_crash_just_after_posting_does_not_repeat_the_recap(world, monkeypatch):
    await world.play(world.ann, world.ben)
    mark = announcements.mark

    def dying(ctx, notice_id, state):
        if state == "done":
            raise OSError("power cut")
        mark(ctx, notice_id, state)

    with monkeypatch.context() as patch:
        patch.setattr(announcements, "mark", dying)
        await world.wait(WEEK)
    await world.restart(after=DAY)
    assert len(world.posts("the week\n")) == 1


def hidden_channel(world, name, *roles):
    overwrites = {world.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    overwrites |= {role: discord.PermissionOverwrite(view_channel=True) for role in roles}
    return world.guild.create_text_channel(name, overwrites=overwrites)


async def test_results_recorded_only_by_staff_get_a_recap_and_a_podium(world):
    await world.record(world.ann, world.ben)
    await world.wait(WEEK)
    await world.agree(world.boss, "ladder end-season", ratings="keep")
    assert (len(world.posts(RECAP)), len(world.posts(PODIUM))) == (1, 1)


async def test_with_nowhere_to_post_the_organisers_are_told_once(world):
    load("date,winner,loser\n2026-01-01,A,B\n", guild=world.guild.id)
    await world.wait(WEEK)
    await world.agree(world.boss, "ladder end-season", ratings="keep")
    assert (len(world.posts(NOWHERE)), world.posts(RECAP)) == (1, [])
    assert NOWHERE in text(await world.run(world.boss, "ladder settings"))
    await world.run(world.boss, "ladder settings", announcements_channel=world.channel)
    assert NOWHERE not in text(await world.run(world.boss, "ladder settings"))


async def test_last_weeks_results_imported_after_the_close_get_their_recap(world):
    await world.wait(TO_MONDAY + DAY)
    file = "results.csv", b"date,winner,loser\n2026-01-02,A,B\n2026-01-03,A,C\n"
    await world.click(world.boss, await world.run(world.boss, "ladder import", file=file), "Import")
    await world.tick()
    assert len(world.posts("2 matches by 3 players")) == 1


@pytest.mark.parametrize("behind_a_role", [False, True])
async def test_a_stray_challenge_does_not_move_the_recap(world, behind_a_role):
    admins = world.guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
    members = world.guild.create_role("Members")
    bots = world.bot.get_guild(world.guild.id).me
    world.ann, world.ben, admin = (
        world.guild.add_member(world.env.create_user(name), roles=[role])
        for name, role in [("Ann", members), ("Ben", members), ("Admin", admins)]
    )
    staff = hidden_channel(world, "staff")
    if behind_a_role:
        world.channel = hidden_channel(world, "league", members, bots)
    await world.play(world.ann, world.ben)
    await admin.slash(staff, "challenge", opponent=world.ann)
    await world.wait(WEEK)
    assert (len(world.posts(RECAP)), world.posts(RECAP, staff)) == (1, [])


async def test_someone_who_left_still_counts_among_the_weeks_players(world):
    await world.play(world.ann, world.ben)
    world.guild.remove_member(world.ben)
    await world.wait(2 * DAY)
    assert "Ben" not in await world.board()
    await world.wait(WEEK)
    assert len(world.posts("1 match by 2 players")) == 1


async def test_a_later_time_zone_does_not_repeat_the_recap(world):
    await world.play(world.ann, world.ben)
    await world.wait(TO_MONDAY + HOUR)
    await world.play(world.cat, world.dan)
    await world.agree(world.boss, "ladder settings", time_zone="America/Los_Angeles")
    await world.wait(DAY)
    (recap,) = world.posts(RECAP)
    assert "2 matches by 4 players" in text(recap)
    await world.play(world.ann, world.ben)
    await world.wait(WEEK)
    assert len(world.posts(RECAP)) == 2


async def test_an_earlier_time_zone_does_not_skip_the_recap(world):
    await world.play(world.ann, world.ben)
    await world.wait(TO_MONDAY - HOUR)
    await world.agree(world.boss, "ladder settings", time_zone="Asia/Tokyo")
    await world.wait(DAY)
    assert len(world.posts(RECAP)) == 1


@pytest.mark.parametrize(("earlier", "told"), [(0, "1 match by 2"), (1, "2 matches by 4")])
async def test_a_sunday_match_confirmed_on_monday_is_in_the_recap(world, earlier, told):
    if earlier:
        await world.play(world.cat, world.dan)
    await world.wait(TO_MONDAY - HOUR)
    report = await world.report(world.ann, world.ben)
    await world.wait(2 * HOUR)
    await world.click(world.ben, report, "Confirm")
    await world.tick()
    (recap,) = world.posts(RECAP)
    assert told in text(recap)
    assert ("Updated" in text(recap)) == bool(earlier)
    assert len(recap.attachments) == 1


async def test_a_posted_recap_follows_corrections_and_is_otherwise_left_alone(world):
    await world.play(world.ann, world.ben)
    await world.wait(WEEK)
    (recap,) = world.posts(RECAP)
    await world.run(world.mod, "mod edit", match="1", score="3-1")
    await world.tick()
    assert world.requests("PATCH", str(recap.id)) == []
    for command, options, words in [
        ("mod edit", {"winner": world.ben}, "🥇 Ben"),
        ("mod void", {"reason": "x"}, "counts any more"),
        ("mod restore", {}, "🥇 Ben"),
    ]:
        await world.run(world.mod, command, match="1", **options)
        await world.tick()
        (recap,) = world.posts(RECAP)
        assert words in text(recap)


async def test_a_posted_podium_follows_a_correction_and_a_resumed_season(world):
    await world.play(world.ann, world.ben)
    await world.agree(world.boss, "ladder end-season", ratings="reset")
    await world.run(world.mod, "mod edit", match="1", winner=world.ben)
    await world.tick()
    (podium,) = world.posts(PODIUM)
    assert "🥇 Ben" in text(podium)
    await world.agree(world.boss, "ladder resume-season")
    await world.wait(HOUR)
    await world.agree(world.boss, "ladder end-season", ratings="keep")
    await world.tick()
    old, new = world.posts(PODIUM)
    assert ("no longer stands" in text(old), labels(old)) == (True, [])
    assert "🥇 Ben" in text(new)


async def test_a_ban_takes_its_player_off_a_posted_podium(world):
    await world.play(world.ann, world.ben)
    await world.agree(world.boss, "ladder end-season", ratings="keep")
    await world.run(world.mod, "mod ban", player=world.ann, reason="x")
    await world.tick()
    (podium,) = world.posts(PODIUM)
    assert "🥇 Ben" in text(podium) and "Ann" not in text(podium)


async def test_a_match_has_the_odds_of_its_card_in_the_recap_and_in_why(world):
    for _ in range(3):
        await world.play(world.ann, world.ben)
    card = await world.accepted(world.ann, world.ben)
    given = re.search(r"Ben .* (\d+%) to win", text(card))[1]
    await world.click(world.ben, card, "I won")
    for _ in range(3):  # The forecaster moves on before it is confirmed.
        await world.play(world.ann, world.cat)
    await world.click(world.ann, card, "Confirm")
    await world.run(world.mod, "mod void", match="1", reason="x")
    await world.wait(WEEK)
    assert f"Ben beat Ann, with a {given} chance" in text(world.posts(RECAP)[0])
    assert re.findall(r"\d+%", text(await world.click(world.ben, card, "Why?"))) == [given]


async def test_an_imported_upset_has_the_forecasters_odds(world):
    await world.run(world.boss, "ladder board")
    ann, ben = world.ann.id, world.ben.id
    load("date,winner,loser\n" + f"2026-01-01T00:00,{ann},{ben}\n" * 4, guild=world.guild.id)
    await world.wait(1)
    versus = await world.run(world.ann, "versus", opponent=world.ben)
    given = re.findall(r"(\d+%) to win", text(versus))[1]
    load(f"date,winner,loser\n2026-01-01T00:00:01,{ben},{ann}\n", guild=world.guild.id)
    await world.wait(WEEK)
    assert f"with a {given} chance" in text(world.posts(RECAP)[0])
