"""From joining a queue to the leaderboard."""

from bot.rating.pairing import splits
from tests.support.cli import load
from tests.support.world import HOUR, labels, refusal, text

MINUTE = 60


def checks(world):
    return world.posts("Ready check\n")


def pinged(world, message):
    everyone = world.ann, world.ben, world.cat, world.dan
    return {member.name for member in everyone if member.mention in message.content}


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
    assert world.posts("no penalty: Ben. The others keep their place")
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


def test_every_split_is_tried_once():
    line_ups = splits(range(10))
    assert len({frozenset(map(frozenset, sides)) for sides in line_ups}) == len(line_ups) == 126


async def test_a_report_or_an_accepted_challenge_ends_the_wait(world):
    for member in world.ann, world.ben, world.cat:
        await world.run(member, "queue")
    await world.click(world.ann, checks(world)[0], "Ready")
    await world.run(world.ben, "report", opponent=world.ann, result="win")
    await world.accepted(world.cat, world.dan)
    assert await waiting(world) == []
    await world.wait(25 * HOUR)
    assert len(world.posts("Not confirmed in time by Ann")) == 2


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
