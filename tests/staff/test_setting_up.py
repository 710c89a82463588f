"""The hello, the set-up card, the settings card and the doctor."""

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from bot.ladder.core.setting_names import SECTIONS, SETTINGS
from bot.ladder.core.settings import LadderSettings, in_section, time_zones
from bot.ladder.staff import presets, set_up
from bot.words import render
from tests.support.world import DAY, HOUR, controls, labels, refusal, text

HELLO = "I run ladders"


async def invite(world):
    """simcord tells of a new server as if it were back from an outage."""
    backend = world.env.backend
    joined = guild_create_payload(backend, backend.get_guild(world.guild.id))
    backend.emit("GUILD_CREATE", {key: joined[key] for key in joined.keys() - {"unavailable"}})
    await world.env.settle()


async def pick(world, card, menu, *values, member=None):
    [custom_id] = [item["custom_id"] for item in controls(card) if menu in item["custom_id"]]
    return await (member or world.boss).select(card.response, values, custom_id=custom_id)


async def section(world, name):
    card = await world.run(world.boss, "ladder settings")
    await pick(world, card, "section", name)
    return card


async def settings(world):
    return (await world.ladder()).settings


async def doctor(world):
    await world.env.settle()
    return text(await world.run(world.boss, "ladder doctor"))


async def test_hello_is_said_once_through_errors_restarts_and_a_new_invitation(world):
    await invite(world)
    world.env.inject_error("POST", "/channels/*/messages", status=500)
    await world.tick()
    assert not world.posts(HELLO)
    await world.wait(HOUR)
    assert len(world.posts(HELLO)) == 1
    await world.restart()
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.wait(DAY)
    await invite(world)
    await world.tick()
    assert len(world.posts(HELLO)) == 1


async def test_a_hello_that_went_out_before_a_crash_is_not_repeated(world):
    await invite(world)
    await world.wait(60)
    sql = "UPDATE guild SET hello_in = ?"
    await world.bot.service(world.guild.id).write(lambda ctx: ctx.db.run(sql, world.channel.id))
    await world.restart(after=HOUR)
    await invite(world)
    await world.tick()
    assert len(world.posts(HELLO)) == 1


async def test_a_server_with_a_ladder_gets_no_hello(world):
    await invite(world)
    await world.play(world.ann, world.ben)
    await world.restart()
    assert not world.posts(HELLO)


async def test_six_taps_make_a_working_club_ladder(world):
    club = world.guild.create_text_channel("club")
    await invite(world)
    await world.tick()
    card = await world.click(world.boss, world.posts(HELLO)[0], "Set up")
    assert card.response.ephemeral
    await pick(world, card, "preset", "club")
    await pick(world, card, "channel", club)
    await pick(world, card, "zone", "Europe/London")
    await world.click(world.boss, card, "Tier roles: off")
    await world.click(world.boss, card, "Start the ladder")

    assert "Ladder is ready" in text(card)
    made = await world.ask(set_up.overview, None)
    rules = made.ladder.settings
    assert (rules.challenge_reach, rules.challenge_hours, rules.reminders) == (3, 168, True)
    assert (rules.time_zone, made.ladder.row.channel_id) == ("Europe/London", club.id)
    assert sorted(tier.threshold for tier in made.tiers) == [0, 1, 1500, 1700]
    assert len(club.history()) == 1
    await world.play(world.ann, world.ben)
    assert "All is well" in await doctor(world)


async def test_a_double_tap_makes_one_of_everything(world):
    card = await world.run(world.boss, "ladder setup")
    await pick(world, card, "preset", "in-house-5")
    async with world.at_once():
        for _ in range(2):
            await world.boss.click(card.response, label="Start the ladder")
    [made] = await world.ask(set_up.overviews)
    assert made.ladder.settings.team_size == 5
    assert len(world.requests("POST", f"/channels/{world.channel.id}/messages")) == 2


async def test_a_ladder_that_appears_meanwhile_is_changed_only_after_a_preview(world):
    card = await world.run(world.boss, "ladder setup")
    await pick(world, card, "preset", "in-house-2")
    await world.play(world.ann, world.ben)
    await world.report(world.cat, world.dan)
    before = await world.values()
    await world.click(world.boss, card, "Start the ladder")
    assert "team size from 1 to 2" in text(card) and "Result dropped" in text(card)
    assert (await settings(world)).team_size == 1
    await world.click(world.boss, card, "Yes, do it")
    assert (await settings(world)).team_size == 2
    assert await world.values() == before


async def test_running_it_again_changes_nothing_unasked(world):
    await world.run(world.boss, "ladder settings", time_zone="Asia/Tokyo", challenge_hours=5)
    card = await world.run(world.boss, "ladder setup")
    assert "nothing to change" in refusal(await world.click(world.boss, card, "Preview"))
    form = await pick(world, card, "zone", "another")
    await world.boss.submit_modal(form, {"time_zone": "lisbon"})
    await world.click(world.boss, card, "Preview")
    await world.click(world.boss, card, "Yes, do it")
    assert await settings(world) == LadderSettings(time_zone="Europe/Lisbon", challenge_hours=5)


async def test_what_discord_refuses_is_named_and_can_be_tried_again(world):
    card = await world.run(world.boss, "ladder setup")
    await world.click(world.boss, card, "Tier roles: off")
    world.env.inject_error("POST", "/guilds/*/roles", status=403, code=50013)
    await world.click(world.boss, card, "Start the ladder")
    assert "Tier roles: I need Manage Roles" in text(card) and "✅ [Live board]" in text(card)
    await world.click(world.boss, card, "Try the rest again")
    assert "is ready" in text(card) and "Live board" not in text(card)
    assert len((await world.ask(set_up.overview, None)).tiers) == 4


def test_zones_are_suggested_from_locales():
    assert presets.guessed_zone(["en-US", "de"]) == "Europe/Berlin"
    assert presets.guessed_zone(["en-US"]) == "UTC"
    assert presets.likely_zones(["fi"])[0] == "Europe/Helsinki"
    assert set(presets.likely_zones([])) <= set(time_zones().values())


async def test_every_setting_is_on_the_card(world):
    reached = set()
    for name in SECTIONS:
        card = await section(world, name)
        reached |= {part for item in controls(card) for part in item["custom_id"].split(":")}
        if "Edit" in labels(card):
            form = await world.click(world.boss, card, "Edit")
            reached |= {field["component"]["custom_id"] for field in form.modal["components"]}
        assert len(in_section(name, "typed")) <= 5
    assert reached >= LadderSettings.model_fields.keys() == SETTINGS.keys()
    assert max(len(render(setting.title)) for setting in SETTINGS.values()) <= 45


async def test_a_section_is_edited_in_place_and_logged(world):
    card = await section(world, "challenges")
    await world.click(world.boss, card, "Reminders: off")
    typed = {"challenge_hours": "24", "rematch_hours": "0", "ignore_limit": "0"}
    form = await world.click(world.boss, card, "Edit")
    refused = await world.boss.submit_modal(form, typed | {"challenge_reach": "two"})
    assert "a whole number from 0 to 100" in refusal(refused)
    form = await world.click(world.boss, card, "Edit")
    await world.boss.submit_modal(form, typed | {"challenge_reach": "2"})
    assert "one may challenge: 2" in text(card) and "Reminders: on" in labels(card)
    assert await settings(world) == LadderSettings(reminders=True, challenge_reach=2)
    assert "challenge reach from any to 2" in text(await world.run(world.mod, "mod log"))


async def test_a_change_that_moves_ratings_is_previewed(world):
    await world.play(world.ann, world.ben)
    card = await section(world, "ratings")
    form = await world.click(world.boss, card, "Edit")
    typed = {"start_rd": "350", "start_volatility": "0.06", "tau": "0.5", "placement_matches": "5"}
    await world.boss.submit_modal(form, typed | {"start_rating": "1000"})
    assert (await settings(world)).start_rating == 1500
    await world.click(world.boss, card, "Yes, do it")
    assert await settings(world) == LadderSettings(start_rating=1000)


@pytest.mark.parametrize("why", ["hand out that role", "moderation powers", "referees need"])
async def test_the_queues_role_must_be_harmless(world, why):
    referees = world.guild.create_role("Refs")
    powerful = world.guild.create_role("Kick", permissions=discord.Permissions(kick_members=True))
    senior = world.guild.create_role("Senior", permissions=discord.Permissions(administrator=True))
    world.env.backend.get_guild(world.guild.id).roles[senior.id].position = 50
    world.env.backend.edit_role(world.guild.id, senior.id, {})
    admin = world.guild.add_member(world.env.create_user("Senior"), roles=[senior])
    await world.run(world.boss, "ladder settings", referee_role=referees)
    card = await world.run(admin, "ladder settings")
    await pick(world, card, "section", "queue", member=admin)
    role = {"h": world.guild.default_role, "m": powerful, "r": referees}[why[0]]
    assert why in refusal(await pick(world, card, "queue_role", role, member=admin))
    assert (await settings(world)).queue_role is None


async def test_the_doctor_names_each_fault_with_its_fix(world):
    assert "All is well" in await doctor(world)
    news, role = world.guild.create_text_channel("news"), world.guild.create_role("Queue")
    home = world.channel_denying(
        attach_files=False, create_public_threads=False, mention_everyone=False
    )
    await world.run(world.boss, "ladder settings", announcements_channel=news)
    await world.run(world.boss, "ladder channel", ladder="Ladder", channel=home)
    rules = {"match_rooms": True, "queue_role": role.id, "player_role": 404}
    await world.bot.service(world.guild.id).write(set_up.configure, None, rules)
    with world.env.time_context():
        await world.bot.get_channel(news.id).delete()
    found = await doctor(world)
    for fault in (
        "the announcements channel has been deleted",
        "the role needed to play has been deleted",
        f"I can't post in <#{home.id}>",
        "Give me Create Public Threads",
        f"I can't ping <@&{role.id}>",
    ):
        assert found.count(fault) == 1, found
    await world.click(world.boss, await section(world, "roles"), "Clear the role needed to play")
    assert "needed to play" not in await doctor(world)


async def test_hello_goes_to_the_system_channel(world):
    welcome = world.guild.create_text_channel("welcome")
    world.env.backend.edit_guild(world.guild.id, {"system_channel_id": welcome.id})
    await invite(world)
    await world.tick()
    assert (len(world.posts(HELLO, welcome)), len(world.posts(HELLO))) == (1, 0)


async def test_a_channel_that_is_closed_to_the_bot_still_leaves_a_ladder(world):
    closed = world.channel_denying(embed_links=False)
    card = await world.run(world.boss, "ladder setup")
    await pick(world, card, "channel", closed)
    await world.click(world.boss, card, "Start the ladder")
    assert "Created the ladder" in text(card) and "Live board: In #guarded I need" in text(card)
    assert not closed.history()


async def test_the_doctor_notices_a_deleted_board_and_tier_role(world):
    card = await world.run(world.boss, "ladder setup")
    await world.click(world.boss, card, "Tier roles: off")
    await world.click(world.boss, card, "Start the ladder")
    made = await world.ask(set_up.overview, None)
    with world.env.time_context():
        await world.bot.get_guild(world.guild.id).get_role(made.tiers[0].role_id).delete()
        channel = world.bot.get_channel(world.channel.id)
        await channel.get_partial_message(made.panels[0].message_id).delete()
    found = await doctor(world)
    assert "can't update the live board" in found and "tier's role was deleted" in found
