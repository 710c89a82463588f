"""Playing at tables."""

from tests.support.world import labels, text


async def free_for_all(world, **sizes):
    await world.run(world.boss, "ladder create", name="Night", kind="free-for-all", **sizes)
    await world.run(world.boss, "ladder default", ladder="Night")


def crowd(world, count):
    return [world.member(f"Racer {number:02}") for number in range(1, count + 1)]


async def seated(world, host, *others, **options):
    card = (await world.run(host, "table", **options)).response
    for member in others:
        await world.click(member, card, "Join")
    return card


async def tapped(world, member, card, *taps, opener="Result"):
    """The private draft, after these taps."""
    draft = (await world.click(member, card, opener)).response
    for label in taps:
        await world.click(member, draft, label)
    return draft


async def entered(world, member, card, *taps, opener="Result"):
    draft = await tapped(world, member, card, *taps, "Send", opener=opener)
    for answer in "Everyone played", "Another game":
        if answer in labels(draft):
            await world.click(member, draft, answer)
    return draft


async def reseated(world, member, card, **fields):
    return await member.submit_modal(await world.click(member, card, "Players"), fields)


async def played(world, *members):
    """A counted game, in which they finish in this order."""
    card = await seated(world, *members)
    await entered(world, members[0], card, *(member.name for member in members[:-1]))
    for member in members[::-1]:
        if "Match #" not in text(card):
            await world.click(member, card, "Confirm")
    return card


async def appoint_referee(world, member):
    role = world.guild.create_role("Referee")
    world.env.backend.get_member(world.guild.id, member.id).role_ids.append(role.id)
    await world.run(world.boss, "ladder settings", referee_role=role)
