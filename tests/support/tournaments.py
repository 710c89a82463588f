"""Running tournaments."""

from tests.support.world import text


async def signed_up(world, entrants, format="knockout", **options):
    """Entrants with no rating are seeded as they sign up."""
    reply = await world.run(world.boss, "tournament create", name="Cup", format=format, **options)
    for member in entrants:
        await world.click(member, reply, "I'm here" if format == "game_night" else "Sign up")
    return reply.response


async def started(world, entrants, format="knockout", **options):
    card = await signed_up(world, entrants, format, **options)
    await world.click(world.boss, card, "Start (organisers)")
    await world.tick()
    return card


def on(world):
    """The cards that wait for a result, oldest first."""
    return [
        m for m in world.channel.history() if "Match on" in text(m) or "Table playing" in text(m)
    ]


def pairs(world, entrants):
    return [[m for m in entrants if m.mention in (card.content or "")] for card in on(world)]


def card_of(world, member):
    [card] = [card for card in on(world) if f"\n{member.name} " in text(card)]
    return card


async def loses(world, member):
    """Returns the match's number."""
    card = card_of(world, member)
    await world.click(member, card, "I lost")
    await world.tick()
    return text(world.posts("Match #")[-1]).partition("#")[2].split()[0]
