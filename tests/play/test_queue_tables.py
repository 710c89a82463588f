"""The queue on a free-for-all ladder, and for large teams."""

from bot import store
from bot.records.games import UNPLAYED, State
from tests.play.test_queue import MINUTE, checks, join, told, waiting
from tests.support.cli import load
from tests.support.world import refusal, text


async def set_up(world, count, **sizes):
    await world.run(world.boss, "ladder create", name="Club", **sizes)
    more = [world.member(f"P{number}") for number in range(4, count)]
    return [world.ann, world.ben, world.cat, world.dan, *more]


async def open_games(world):
    def read(ctx):
        return store.games.in_states(ctx.db, ctx.guild_id, ladder.id, UNPLAYED)

    ladder = await world.ladder()
    return await world.ask(read)


async def table(world):
    (game,) = await open_games(world)
    return game.state, sorted(sorted(player.name for player in team) for team in game.teams)


async def answer(world, label, *members):
    for member in members:
        await world.click(member, checks(world)[0], label)


async def test_a_full_table_starts_at_once_and_the_panel_says_when_a_smaller_one_will(world):
    ann, ben, cat, dan = await set_up(world, 4, largest_table=4)
    await world.run(world.boss, "ladder queue-panel")
    assert world.posts("as soon as 4 are here. With 3 or more, it waits 3 minutes")
    await join(world, ann, ben)
    await world.wait(10 * MINUTE)
    assert world.posts("1 more player needed for a table")
    soon = f"A table starts <t:{world.now + 3 * MINUTE}:R>, or as soon as 1 more player joins"
    assert soon in text(await world.run(cat, "queue")) and world.posts(soon)
    await join(world, dan)
    await answer(world, "Ready", ann, ben, cat, dan)
    assert await table(world) == (State.ACCEPTED, [["Ann"], ["Ben"], ["Cat"], ["Dan"]])


async def test_a_smaller_table_starts_after_the_wait_even_through_a_restart(world):
    ann, ben, cat, _dan = await set_up(world, 4, largest_table=8)
    await join(world, ann, ben, cat)
    await world.restart(after=3 * MINUTE - 1)
    assert not await open_games(world)
    await world.wait(1)
    assert await table(world) == (State.OFFERED, [["Ann"], ["Ben"], ["Cat"]])


async def test_those_who_are_ready_start_without_the_silent(world):
    ann, ben, cat, dan = await set_up(world, 4, largest_table=4)
    await join(world, ann, ben, cat, dan)
    await answer(world, "Ready", ann, cat, dan)
    await world.wait(2 * MINUTE)
    assert await table(world) == (State.ACCEPTED, [["Ann"], ["Cat"], ["Dan"]])
    assert told(world, "taken out") == told(world, "didn't answer") == [{"Ben"}]
    assert await waiting(world) == []
    await join(world, ben)
    await world.wait(10 * MINUTE)
    assert await waiting(world) == ["Ben"] and (await table(world))[0] is State.ACCEPTED


async def test_too_few_who_are_ready_keep_their_place(world):
    ann, ben, cat, dan = await set_up(world, 4, largest_table=4)
    await join(world, ann, ben, cat, dan)
    await answer(world, "Ready", ann, cat)
    await world.wait(2 * MINUTE)
    assert not await open_games(world) and await waiting(world) == ["Ann", "Cat"]


async def test_a_late_tap_is_told_that_the_table_has_started(world):
    ann, ben, cat, dan = await set_up(world, 4, largest_table=4)
    await join(world, ann, ben, cat, dan)
    await answer(world, "Ready", ann, ben, cat)
    await world.env.advance_time(2 * MINUTE)
    assert "have started" in refusal(await world.click(dan, checks(world)[0], "Ready"))
    assert await table(world) == (State.ACCEPTED, [["Ann"], ["Ben"], ["Cat"]])


async def test_nobody_taps_ready_twice_because_another_declined(world):
    ann, ben, cat, dan, fifth = await set_up(world, 5, largest_table=5)
    await join(world, ann, ben, cat, dan, fifth)
    await answer(world, "Ready", ann, ben, dan)
    await world.run(cat, "queue", action="leave")
    assert (await table(world))[0] is State.OFFERED
    await answer(world, "Not now", fifth)
    assert await table(world) == (State.ACCEPTED, [["Ann"], ["Ben"], ["Dan"]])
    assert await waiting(world) == [] and not world.posts("taken out")


async def test_someone_whom_the_card_never_reached_keeps_their_place(world):
    ann, ben, cat, dan = await set_up(world, 4, largest_table=4)
    other = world.guild.create_text_channel("other")
    await dan.slash(other, "queue")
    world.env.inject_error("POST", f"/channels/{other.id}/messages", status=500, times=None)
    await join(world, ann, ben, cat)
    await answer(world, "Ready", ann, ben, cat)
    await world.wait(2 * MINUTE)
    assert await table(world) == (State.ACCEPTED, [["Ann"], ["Ben"], ["Cat"]])
    assert await waiting(world) == ["Dan"]


async def test_teams_are_dealt_afresh_and_whoever_is_left_over_keeps_their_place(world):
    everyone = await set_up(world, 8, team_size=2, largest_table=4)
    ratings = 1500, 1000, 1200, 1400, 1600, 1800, 2000, 1500
    rows = "".join(f"{m.name},{m.id},{r}\n" for m, r in zip(everyone, ratings, strict=True))
    load(f"name,discord id,rating\n{rows}", guild=world.guild.id)
    for member in [*everyone[1:], world.ann]:
        await join(world, member)
        await world.wait(1)
    await answer(world, "Ready", *everyone[:7])
    await world.wait(2 * MINUTE)
    assert await table(world) == (State.ACCEPTED, [["Ben", "P6"], ["Cat", "P5"], ["Dan", "P4"]])
    assert told(world, "went back to your place") == [{"Ann"}]
    assert await waiting(world) == ["Ann"]


async def test_twelve_against_twelve(world):
    everyone = await set_up(world, 24, team_size=12)
    await join(world, *everyone)
    await answer(world, "Ready", *everyone)
    state, teams = await table(world)
    assert (state, [*map(len, teams)]) == (State.ACCEPTED, [12, 12])


async def test_new_table_sizes_keep_places_and_seat_those_who_now_fill_one(world):
    ann, ben, cat, _dan = await set_up(world, 4, smallest_table=4, largest_table=4)
    await join(world, ann, ben, cat)
    assert "keeps their place" in text(
        await world.run(world.boss, "ladder settings", largest_table=3)
    )
    assert await table(world) == (State.OFFERED, [["Ann"], ["Ben"], ["Cat"]])
    await world.run(world.boss, "ladder settings", largest_table=2)
    await answer(world, "Ready", ann, ben, cat)
    assert (await table(world))[0] is State.ACCEPTED
