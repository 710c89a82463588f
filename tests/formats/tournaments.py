"""The scenario's tournaments: each format finished, and under way."""

from bot.brackets.model import Format
from tests.formats.steps import new_ladder
from tests.support.tournaments import loses, on, pairs


async def signed_up(world, name, format, entrants, **options):
    world.channel = world.guild.create_text_channel("cup")
    plan = {"name": name, "format": format, "ladder": "Cups", **options}
    card = await world.run(world.boss, "tournament create", **plan)
    for member in entrants:
        await world.click(member, card, "I'm here" if format == "game_night" else "Sign up")
    return card


async def started(world, name, format, entrants):
    card = await signed_up(world, name, format, entrants)
    await world.click(world.boss, card, "Start (organisers)")
    await world.tick()
    return card


async def finished(world):
    await new_ladder(world, "Cups")
    world.rivals = [*map(world.member, ["Kai", "Lea", "Max", "Noor"])]
    for format in Format:
        card = await started(world, f"Winter {format}", format.value, world.rivals[:3])
        while on(world):
            await loses(world, pairs(world, world.rivals)[0][-1])
            if format is Format.GAME_NIGHT:
                await world.click(world.boss, card, "End the night")
                await world.tick()

    await started(world, "Corrected", "knockout", world.rivals[:2])
    number = await loses(world, world.rivals[0])
    await world.run(world.mod, "mod void", match=number, reason="Not played")
    await world.tick()

    await signed_up(world, "Called off", "swiss", world.rivals)
    await world.agree(world.boss, "tournament cancel")


async def under_way(world):
    for format in Format:
        await started(world, f"Spring {format}", format.value, world.rivals)
        if format is Format.ROUND_ROBIN:
            await world.run(world.boss, "tournament drop", player=world.rivals[0])
        else:
            await loses(world, world.rivals[0])
    await world.run(world.boss, "tournament cancel")  # This preview and the next are unanswered.
    card = await signed_up(
        world, "Summer", "knockout", world.rivals[:3], start="in 48 hours", check_in=30
    )
    await world.run(world.boss, "tournament add", guests="Zed")
    await world.run(world.boss, "tournament start")  # Opens check-in.
    for member in world.rivals[:2]:
        await world.click(member, card, "Check in")
    await world.run(world.boss, "tournament start")
