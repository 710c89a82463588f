"""From joining a queue to the leaderboard."""

import pytest

from bot import store
from bot.ladder.core import players
from bot.ladder.core.context import Person
from bot.ladder.staff import erasure, set_up
from tests.support.cli import load
from tests.support.world import DAY, HOUR, labels, refusal, text

MINUTE = 60


def checks(world):
    return world.posts("Ready check\n")


def pinged(world, message):
    everyone = world.ann, world.ben, world.cat, world.dan
    return {member.name for member in everyone if member.mention in message.content}


def told(world, why):
    return [pinged(world, message) for message in world.posts(why)]


async def join(world, *members, **options):
    for member in members:
        await world.run(member, "queue", **options)


async def configure(world, **changes):
    with world.env.time_context():
        service = world.bot.service(world.guild.id, None, Person(world.boss.id, "Boss"))
        await service.write(set_up.configure, None, changes)
    await world.tick()


def fail_posts(world, times, status=500):
    world.env.inject_error("POST", "/channels/*/messages", status=status, times=times)


async def waiting(world, **options):
    shown = text(await world.run(world.mod, "queue", action="show", **options))
    return [line.split()[0] for line in shown.splitlines() if " joined " in line]


def seed(world, **ratings):
    rows = "".join(
        f"{name},{getattr(world, name).id},{rating}\n" for name, rating in ratings.items()
    )
    load(f"name,discord id,rating\n{rows}", guild=world.guild.id)


async def test_a_2v2_from_simultaneous_joins_through_a_restart_to_the_leaderboard(world):
    seed(world, ann=1600, ben=1580, cat=1520, dan=1500)
    await world.run(world.boss, "ladder settings", team_size=2)
    await world.run(world.boss, "ladder queue-panel")
    (panel,) = world.posts("Nobody is waiting for a 2v2")
    four = world.ann, world.ben, world.cat, world.dan
    async with world.at_once():
        for member in *four, world.ann:
            await member.click(panel, label="Join")
    await world.tick()
    (check,) = checks(world)
    assert pinged(world, check) == {"Ann", "Ben", "Cat", "Dan"}
    await world.click(world.ann, check, "Ready")
    await world.restart(after=30)
    assert len(checks(world)) == 1
    for member in four[1:]:
        await world.click(member, check, "Ready")
    assert "already found you" in refusal(await world.click(world.ann, panel, "Join"))
    await world.click(world.ben, check, "We lost")
    assert world.posts("Ann & Dan beat Ben & Cat") or world.posts("Ann & Dan beat Cat & Ben")
    assert text(await world.run(world.ann, "leaderboard")).count("1W 0L") == 2
    assert await waiting(world) == []


async def test_the_gap_widens_with_waiting_and_near_players_go_first(world):
    seed(world, ann=1500, ben=1900, cat=1540, dan=1700)
    for member in world.ann, world.ben, world.dan, world.cat:
        await world.run(member, "queue")
    assert [pinged(world, check) for check in checks(world)] == [{"Ann", "Cat"}]
    await world.wait(3 * MINUTE)
    assert await waiting(world) == ["Ben", "Dan"]
    await world.wait(MINUTE)
    assert [pinged(world, check) for check in checks(world)] == [{"Ben", "Dan"}]


async def test_a_rematch_waits_for_someone_else_first(world):
    await world.play(world.ann, world.ben, "draw")
    for member in world.ann, world.ben, world.cat:
        await world.run(member, "queue")
    assert [pinged(world, check) for check in checks(world)] == [{"Ann", "Cat"}]


async def test_whoever_does_not_answer_is_dropped_and_the_rest_keep_their_place(world):
    seed(world, ann=1500, ben=1500, cat=2500)
    for member in world.ann, world.ben, world.cat:
        await world.run(member, "queue")
        await world.wait(5)
    await world.click(world.ann, checks(world)[0], "Ready")
    await world.wait(2 * MINUTE)
    assert world.posts("Left the queue: Ben. The others kept their place")
    assert told(world, "didn't answer") == [{"Ben"}]
    assert await waiting(world) == ["Ann", "Cat"]
    await world.run(world.ben, "queue")
    await world.click(world.ann, checks(world)[0], "Not now")
    assert await waiting(world) == ["Cat", "Ben"]


async def test_nobody_is_in_two_pairings_at_once(world):
    for name in "Chess", "Go":
        await world.run(world.boss, "ladder create", name=name)
        await world.run(world.ann, "queue", ladder=name)
    await world.run(world.ben, "queue", ladder="Chess")
    await world.run(world.cat, "queue", ladder="Go")
    assert [pinged(world, check) for check in checks(world)] == [{"Ann", "Ben"}]
    await world.click(world.ben, checks(world)[0], "Not now")
    assert [pinged(world, check) for check in checks(world)] == [{"Ann", "Cat"}]


async def test_leaving_expiry_and_bans_show_on_the_panel(world):
    await world.run(world.boss, "ladder queue-panel")
    mine = await world.run(world.ann, "queue")
    assert world.posts("Ann joined") and labels(mine) == ["Leave"]
    await world.click(world.ann, mine, "Leave")
    assert "not in the queue" in refusal(await world.run(world.ann, "queue", action="leave"))
    await world.run(world.ben, "queue")
    await world.wait(HOUR)
    assert world.posts("Nobody is waiting")
    await world.run(world.cat, "queue")
    await world.run(world.mod, "mod ban", player=world.cat, reason="Cheating")
    assert "banned" in refusal(await world.run(world.cat, "queue"))
    assert await waiting(world) == []
    assert told(world, "place was withdrawn") == [{"Cat"}] and not world.posts("banned from")


async def test_a_report_or_an_accepted_challenge_ends_the_wait(world):
    for member in world.ann, world.ben, world.cat:
        await world.run(member, "queue")
    await world.click(world.ann, checks(world)[0], "Ready")
    await world.run(world.ben, "report", opponent=world.ann, result="win")
    await world.accepted(world.cat, world.dan)
    assert await waiting(world) == []
    await world.wait(25 * HOUR)
    assert len(world.posts("Not confirmed in time by Ann")) == 1


async def test_a_ready_check_goes_to_wherever_its_players_joined(world):
    other = world.guild.create_text_channel("other")
    await world.run(world.ann, "queue")
    await world.ben.slash(other, "queue")
    await world.click(world.ann, checks(world)[0], "Ready")
    await world.click(world.ben, world.posts("Ready check", other)[0], "Ready")
    assert world.posts("Match on") and world.posts("Match on", other)


async def test_nobody_is_dropped_for_a_ready_check_that_they_could_not_answer(world):
    world.env.inject_error("POST", "/channels/*/messages", status=500)
    for member in world.ann, world.ben:
        await world.run(member, "queue")
    await world.wait(2 * MINUTE)
    assert len(checks(world)) == 1
    await world.restart(after=10 * MINUTE)
    assert world.posts("Called off") and len(checks(world)) == 1


async def test_the_hours_end_is_told_with_a_way_back_and_queue_renews_a_place(world):
    seed(world, ann=100, ben=4000)
    await join(world, world.ann, world.ben)
    await world.wait(50 * MINUTE)
    await join(world, world.ann)
    assert await waiting(world) == ["Ann", "Ben"]
    await world.wait(10 * MINUTE)
    assert told(world, "ran out") == [{"Ben"}] and await waiting(world) == ["Ann"]
    await world.click(world.ann, await world.run(world.ann, "queue"), "Leave")
    for _ in range(2):
        await world.click(world.ben, world.posts("ran out")[0], "Join again")
    assert await waiting(world) == ["Ben"]
    await world.wait(HOUR)
    assert told(world, "ran out") == [{"Ben"}, {"Ben"}]


async def test_a_place_outlasts_a_ready_check_at_the_hours_end(world):
    await join(world, world.ann)
    await world.wait(59 * MINUTE)
    await join(world, world.ben)
    await world.click(world.ann, checks(world)[0], "Ready")
    await world.wait(2 * MINUTE)
    assert await waiting(world) == ["Ann"]


async def test_an_old_challenge_being_accepted_ends_a_ready_check(world):
    old = await world.run(world.ann, "challenge", opponent=world.cat)
    await join(world, world.ann, world.ben)
    (check,) = checks(world)
    await world.click(world.ann, check, "Ready")
    await world.click(world.cat, old, "Accept")
    assert world.posts("Called off") and not checks(world)
    assert told(world, "Another match of yours began") == [{"Ann"}]
    assert await waiting(world) == ["Ben"]


async def test_a_pairing_on_one_ladder_is_told_on_the_other(world):
    for name in "Chess", "Go":
        await world.run(world.boss, "ladder create", name=name)
        await join(world, world.ann, ladder=name)
    await join(world, world.ben, ladder="Chess")
    for member in world.ann, world.ben:
        await world.click(member, checks(world)[0], "Ready")
    assert told(world, "taken out") == told(world, "Go: queue") == [{"Ann"}]


async def test_a_report_on_a_ready_check_is_told_and_its_withdrawal_takes_no_place(world):
    await join(world, world.ann, world.ben)
    card = await world.report(world.ben, world.ann)
    assert told(world, "A result was given") == [{"Ann", "Ben"}]
    await world.click(world.ann, world.posts("A result was given")[0], "Join again")
    await world.click(world.ben, card, "Withdraw")
    assert await waiting(world) == ["Ann"]


async def test_a_ruling_on_a_ready_check_is_told_and_a_later_one_takes_no_place(world):
    await join(world, world.ann, world.ben)
    await world.record(world.ann, world.ben)
    assert told(world, "A result was given") == [{"Ann", "Ben"}]
    await join(world, world.ann)
    await world.run(world.mod, "mod void", match="1", reason="Practice")
    assert world.posts("Voided by a moderator") and await waiting(world) == ["Ann"]


async def test_a_new_team_size_keeps_places_and_archiving_tells_everyone(world):
    await world.run(world.boss, "ladder create", name="Go")
    await join(world, world.ann, world.ben)
    await world.run(world.boss, "ladder settings", team_size=2)
    assert await waiting(world) == ["Ann", "Ben"] and not world.posts("taken out")
    await world.run(world.boss, "ladder archive", ladder="Go")
    assert told(world, "The ladder was archived") == [{"Ann", "Ben"}]


async def test_declining_earns_a_growing_pause_that_is_forgiven(world):
    async def decline():
        await join(world, world.ann, world.ben)
        await world.click(world.ben, checks(world)[0], "Not now")

    await decline()
    for minutes in 1, 5, 15, 60, 60:
        await decline()
        until = world.now + minutes * MINUTE
        await world.wait(minutes * MINUTE - 1)
        assert f"<t:{until}:R>" in refusal(await world.run(world.ben, "queue"))
        await world.wait(1)
    await world.wait(DAY)
    await decline()
    await join(world, world.ben)
    assert len(checks(world)) == 1


async def test_ignoring_earns_a_pause_that_is_erased_with_the_member(world):
    for _ in range(2):
        await join(world, world.ann, world.ben)
        await world.click(world.ann, checks(world)[0], "Ready")
        await world.wait(2 * MINUTE)
    assert "try again" in refusal(await world.run(world.ben, "queue"))
    ben = Person(world.ben.id, "Ben")
    player = await world.ask(players.known, ben)
    with world.env.time_context():
        await world.bot.service(world.guild.id, None, ben).write(erasure.erase)
    assert await world.ask(lambda ctx: store.queue.misses(ctx.db, player.id)) == []


async def test_two_people_alone_get_their_second_game_soon(world):
    await world.play(world.ann, world.ben)
    await join(world, world.ann, world.ben)
    await world.wait(30)
    assert len(checks(world)) == 1


@pytest.mark.parametrize("status", [403, 500])
async def test_a_stuck_ready_check_is_offered_again_with_time_to_answer(world, status):
    await join(world, world.ann)
    fail_posts(world, None, status)
    await join(world, world.ben)
    await world.wait(110)
    card = await world.run(world.ben, "queue")
    await world.wait(110)
    for member in world.ann, world.ben:
        await world.click(member, card, "Ready")
    assert "Match on" in text(card)


async def test_leave_works_in_a_stuck_ready_check_and_earns_no_pause(world):
    fail_posts(world, None)
    for _ in range(3):
        await join(world, world.ann, world.ben)
        assert "Ann joined" in text(await world.run(world.ben, "queue", action="leave"))
        assert await waiting(world) == ["Ann"]


async def test_a_ready_check_that_cannot_be_posted_is_given_up_and_told(world):
    fail_posts(world, 3)
    await join(world, world.ann, world.ben)
    for _ in range(3):
        await world.wait(2 * MINUTE)
    assert told(world, "couldn't post its ready check") == [{"Ann", "Ben"}]
    assert await waiting(world) == [] and not checks(world)


async def test_two_ready_checks_of_one_second_are_both_posted_after_a_failure(world):
    seed(world, ann=1000, ben=1080, cat=2000, dan=2080)
    await join(world, world.ann, world.ben, world.cat, world.dan)
    fail_posts(world, 2)
    await world.wait(MINUTE)
    assert not checks(world)
    await world.wait(20)
    assert [pinged(world, check) for check in checks(world)] == [{"Ann", "Ben"}, {"Cat", "Dan"}]


@pytest.mark.parametrize(("minutes", "matches"), [(70, 0), (180, 1)])
async def test_a_slow_5v5_fills_if_places_last_long_enough(world, minutes, matches):
    await world.run(world.boss, "ladder create", name="Club", team_size=5)
    await configure(world, queue_minutes=minutes)
    for number in range(10):
        await world.wait(8 * MINUTE)
        await join(world, world.member(f"P{number}"))
    assert len(checks(world)) == matches


async def test_the_ready_check_and_the_tables_wait_follow_their_settings(world):
    await world.run(world.boss, "ladder create", name="Club", largest_table=4)
    await world.run(world.boss, "ladder queue-panel")
    await configure(world, ready_minutes=10, table_wait_minutes=1)
    assert world.posts("it waits 1 minute for")
    await join(world, world.ann, world.ben, world.cat)
    assert world.posts(f"A table starts <t:{world.now + MINUTE}:R>")
    await world.wait(MINUTE)
    await world.wait(10 * MINUTE - 1)
    assert len(checks(world)) == 1
    await world.wait(1)
    assert told(world, "didn't answer") == [{"Ann", "Ben", "Cat"}]


async def test_joining_takes_the_ladders_role(world):
    club = world.guild.create_role("Club")
    await world.run(world.boss, "ladder create", name="Club")
    await configure(world, player_role=club.id)
    assert "doesn't have the role" in refusal(await world.run(world.ann, "queue"))
    await join(world, world.guild.add_member(world.env.create_user("Eve"), roles=[club]))
    assert await waiting(world) == ["Eve"]
