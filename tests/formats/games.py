"""The scenario's games, in every state, and its queues."""

from tests.formats.steps import new_ladder
from tests.support import tables
from tests.support.components import arguments
from tests.support.times import configure, proposed
from tests.support.world import DAY, HOUR, labels


async def fix(world, member, card, label):
    await world.click(member, await world.click(member, card, "Fix"), label)
    await world.tick()


async def disputed(world, reporter, opponent):
    """The moderators' case."""
    await world.click(opponent, await world.report(reporter, opponent), "Dispute")
    await world.tick()
    return world.staff.history()[-1]


async def ended(world):
    ann, ben, cat, dan, mod = world.ann, world.ben, world.cat, world.dan, world.mod
    await new_ladder(world, "Duels")
    world.duels = world.channel
    for opponent, label in (ben, "I won"), (cat, "Not played"):
        card = await world.play(ann, opponent)
        await fix(world, opponent, card, label)
        await world.click(ann, card, "Confirm")
    await world.click(mod, await disputed(world, ann, dan), "Dan won")
    await world.click(mod, await disputed(world, ben, cat), "Dismiss")
    await world.click(ben, await world.report(ben, dan), "Withdraw")
    game = arguments(await world.accepted(cat, dan), "Score").partition(":")[0]
    listing = await world.run(mod, "mod matches")
    await mod.select(listing.response, [game])
    await world.click(mod, listing, "Cancel the match")
    await world.click(cat, await world.run(cat, "challenge", opponent=ben), "Cancel")

    await new_ladder(world, "Doubles", team_size=2)
    world.doubles = world.channel
    form = await world.run(ann, "challenge", opponent=ben)
    card = await ann.submit_modal(form, {"0": [cat], "1": [ben, dan]})
    for member in ben, cat, dan:
        await world.click(member, card, "Accept")
    await world.click(dan, card, "Sub me out")
    await world.click(mod, card, "Step in for Dan")
    await world.click(ann, card, "We won")
    await world.click(ben, card, "Confirm")

    await new_ladder(world, "Tables", kind="free-for-all")
    world.tables = world.channel
    await tables.played(world, dan, cat, ben, ann)


async def left_to_run_out(world):
    ann, ben, cat, dan = world.ann, world.ben, world.cat, world.dan
    world.channel = world.duels
    await configure(world, "Duels", ignore_limit=1, reminders=True, match_times=True)
    await world.click(ben, await world.run(ann, "challenge", opponent=ben), "Decline")
    await world.run(ann, "challenge", opponent=world.member("Ivo"))
    await world.report(cat, dan)
    await world.wait(DAY - HOUR)
    await world.wait(HOUR)


async def open_ones(world):
    ann, ben, cat, dan = world.ann, world.ben, world.cat, world.dan
    world.channel = world.duels
    for member in world.mod, world.ref:
        await world.run(member, "queue")
    await world.tick()
    [check] = [card for card in world.channel.history() if "Not now" in labels(card)]
    await world.click(world.ref, check, "Not now")
    await world.run(ann, "challenge", opponent=ben, best_of=3)
    await disputed(world, ann, dan)
    await fix(world, cat, await world.play(ben, cat), "I won")
    contested = await world.play(ben, dan)
    await fix(world, dan, contested, "Not played")
    await world.click(ben, contested, "Dispute")
    await proposed(world, cat, await world.accepted(cat, dan), "tomorrow 8pm")
    await configure(world, "Duels", match_rooms=True)
    await world.accepted(ann, cat)

    world.channel = world.tables
    await tables.tapped(world, ann, await tables.seated(world, ann, ben, cat), "Ann")

    world.channel = world.doubles
    keen = world.guild.create_role("Keen", mentionable=True)
    await configure(world, "Doubles", queue_role=keen.id)
    await world.run(world.boss, "ladder queue-panel")
    panel = world.posts("Doubles: queue")[-1]
    for name, friend in ("Pia", "Quin"), ("Sam", "Tam"):
        host, friend = world.member(name), world.member(friend)
        form = await world.click(host, panel, "Join with friends")
        invitation = await host.submit_modal(form, {"friends": [friend]})
        if name == "Pia":
            await world.click(friend, invitation, "I'm in")
            await world.click(host, panel, "Ask for players")
    form = await world.run(dan, "challenge", opponent=ben)
    await dan.submit_modal(form, {"0": [ben], "1": [ben, cat]})  # Refused, and kept to try again.
