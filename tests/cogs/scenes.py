"""What a component needs before it can be used. Each scene returns part of a custom id."""

from tests.support.components import arguments

FILE = "f.csv", b"date,winner,loser\n2025-01-01,Secret one,Secret two\n"


# Games: Ann starts each, against Ben.


async def offered(world):
    return arguments(await world.run(world.ann, "challenge", opponent=world.ben), "Accept")


async def accepted(world):
    card = await world.accepted(world.ann, world.ben)
    return arguments(card, "I won")


async def reported(world):
    card = await world.run(world.ann, "report", opponent=world.ben, result="win")
    return arguments(card, "Confirm")


async def disputed(world):
    card = await world.run(world.ann, "report", opponent=world.ben, result="win")
    await world.click(world.ben, card, "Dispute")
    return arguments(await world.run(world.mod, "mod disputes"), "Dismiss")


# Previews: Boss owns each.


async def voiding(world):
    pair = {"player": world.ann, "opponent": world.ben}
    return arguments(await world.run(world.boss, "mod void-pair", **pair, reason="x"), "Cancel")


async def ending(world):
    return arguments(await world.run(world.boss, "ladder end-season"), "Cancel")


async def upload(world):
    return arguments(await world.run(world.boss, "ladder import", file=FILE), "Cancel")


# The rest.


async def ladder(world):
    return (await world.ladder()).id


async def teams(world):
    await world.run(world.boss, "ladder create", name="Secret teams", team_size=2)
    return (await world.ladder("Secret teams")).id


async def ann(world):
    return (await world.board())["Ann"].player.id


async def queued(world):
    await world.run(world.ben, "queue")
    return await ladder(world)


async def imported(world):
    preview = await world.run(world.boss, "ladder import", file=FILE)
    await world.click(world.boss, preview, "Import")
    return arguments(preview, "Undo this import")


async def page_of_disputes(world):
    await disputed(world)
    return 1


async def farmed(world):
    for _ in range(9):
        await world.play(world.ann, world.ben)
    case = await world.run(world.mod, "mod disputes")
    return arguments(case, "Review and void").split(":")[1]
