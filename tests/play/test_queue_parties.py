"""Friends who queue together."""

import pytest

from bot.ladder.core import away, players
from bot.ladder.core.context import Person
from bot.ladder.staff import erasure
from tests.play.test_queue import MINUTE, checks, configure, join, seed, told
from tests.play.test_queue_tables import answer, set_up, table
from tests.support.world import DAY, labels, refusal, text


async def invite(world, host, *friends, **options):
    shown = await world.run(host, "queue", action="show", **options)
    form = await world.click(host, shown, "Join with friends")
    return await host.submit_modal(form, {"friends": [*friends]})


async def party(world, host, *friends):
    card = await invite(world, host, *friends)
    for friend in friends:
        await world.click(friend, card, "I'm in")


async def line(world):
    shown = text(await world.run(world.mod, "queue", action="show"))
    return [row.partition(" joined ")[0] for row in shown.splitlines() if " joined " in row]


async def test_a_party_goes_in_once_all_agree_and_plays_on_one_team(world):
    ann, ben, cat, dan = await set_up(world, 4, team_size=2)
    seed(world, ann=1520, ben=1520, cat=1480, dan=1480)
    card = await invite(world, ann, ben)
    assert ben.mention in text(card) and not card.response.ephemeral
    await world.click(ann, card, "I'm in")
    assert await line(world) == []
    await world.restart(after=MINUTE)
    await world.click(ben, card, "I'm in")
    assert await line(world) == ["Ann + Ben"] and not labels(card)
    await world.restart()
    await join(world, cat, dan)
    assert (await table(world))[1] == [["Ann", "Ben"], ["Cat", "Dan"]]
    await answer(world, "Not now", cat)
    assert await line(world) == ["Ann + Ben", "Dan"]


async def test_the_rest_go_on_without_whoever_declines_and_an_invitation_ends(world):
    ann, ben, cat, dan = await set_up(world, 4, team_size=3)
    card = await invite(world, ann, ben, cat)
    await world.click(ben, card, "I'm in")
    await world.click(cat, card, "Count me out")
    assert await line(world) == ["Ann + Ben"]
    card = await invite(world, cat, dan)
    await world.click(dan, card, "Count me out")
    assert "party is off" in text(card)
    card = await invite(world, cat, dan)
    await world.wait(15 * MINUTE)
    assert "invitation is over" in refusal(await world.click(dan, card, "I'm in"))
    assert await line(world) == ["Ann + Ben"]


async def test_agreeing_to_another_party_takes_back_the_first_yes(world):
    ann, ben, cat, _ = await set_up(world, 4, team_size=2)
    first = await invite(world, ann, ben)
    await party(world, cat, ann)
    await world.click(ben, first, "I'm in")
    assert await line(world) == ["Cat + Ann"] and "⏳ Ann" in text(first)


@pytest.mark.parametrize("how", ["leave", "ban", "erase", "merge"])
async def test_a_party_outlasts_a_member(world, how):
    ann, ben, cat, dan = await set_up(world, 4, team_size=3)
    seed(world, ann=1500, dan=1500)
    await party(world, ann, ben, cat)
    if how == "leave":
        await world.run(ann, "queue", action="leave")
    elif how == "ban":
        await world.run(world.mod, "mod ban", player=ann, reason="Cheating")
    elif how == "merge":
        await world.agree(world.mod, "mod merge", player="Ann", into=dan, reason="One person")
    else:
        with world.env.time_context():
            service = world.bot.service(world.guild.id, None, Person(ann.id, "Ann"))
            await service.write(erasure.erase)
    assert await line(world) == ["Ben + Cat"]


async def test_smaller_teams_split_a_party_and_refuse_one_that_is_too_big(world):
    ann, ben, cat, dan, p4, p5 = await set_up(world, 6, team_size=3)
    await party(world, ann, ben, cat)
    card = await invite(world, dan, p4, p5)
    await configure(world, team_size=2)
    assert await line(world) == ["Ann + Ben", "Cat"]
    assert "too big" in refusal(await world.click(p4, card, "I'm in"))


async def test_parties_that_do_not_fit_say_so_and_block_nobody(world):
    members = await set_up(world, 12, team_size=5)
    for first in 0, 3, 6:
        await party(world, *members[first : first + 3])
    await join(world, members[9])
    shown = text(await world.run(world.mod, "queue", action="show"))
    assert "3 more players needed" in shown and "don't all fit" in shown
    await party(world, *members[10:])
    await join(world, world.member("Last"))
    assert len(checks(world)) == 1 and await line(world) == ["P6 + P7 + P8"]


async def test_a_shrinking_table_keeps_parties_whole(world):
    ann, ben, cat, dan, p4, p5 = await set_up(
        world, 6, team_size=2, smallest_table=2, largest_table=3
    )
    await join(world, ann)
    await party(world, cat, dan)
    await join(world, ben)
    await party(world, p4, p5)
    await answer(world, "Not now", ben)
    assert (await table(world))[1] == [["Cat", "Dan"], ["P4", "P5"]]
    assert told(world, "went back to your place") == [{"Ann"}]


async def test_a_party_waits_for_a_member_who_is_in_another_ready_check(world):
    ann, ben, cat, dan, p4, p5 = await set_up(world, 6, team_size=2)
    await world.run(world.boss, "ladder create", name="Duel")
    await party(world, ann, ben)
    await join(world, ann, p5, ladder="Duel")
    await join(world, cat, dan, p4)
    assert len(checks(world)) == 1
    await answer(world, "Not now", p5)
    assert ["Ann", "Ben"] in (await table(world))[1]


async def test_whoever_goes_away_after_agreeing_is_asked_again_and_comes_back_by_joining(world):
    ann, ben, _, _ = await set_up(world, 4, team_size=2)
    card = await invite(world, ann, ben)
    player = await world.ask(players.known, Person(ann.id, "Ann"))
    with world.env.time_context():
        await world.bot.service(world.guild.id).write(away.set_until, player, world.now + DAY)
    assert "Ann is away" in refusal(await invite(world, ben, ann))
    await world.click(ben, card, "I'm in")
    assert await line(world) == []
    await world.click(ann, card, "I'm in")
    assert await line(world) == ["Ann + Ben"]
