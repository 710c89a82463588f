"""Steps that the parts of the scenario share."""


async def new_ladder(world, name, **options):
    """In a channel of its own, where the steps that follow take place."""
    world.channel = world.guild.create_text_channel(name.lower())
    await world.run(world.boss, "ladder create", name=name, **options)
    await world.run(world.boss, "ladder channel", ladder=name, channel=world.channel)
    await world.run(world.boss, "ladder settings", moderators_channel=world.staff)


async def imported(world, *lines):
    file = "results.csv", "\n".join(lines).encode()
    card = await world.run(world.boss, "ladder import", file=file)
    await world.click(world.boss, card, "Import")
    return card
