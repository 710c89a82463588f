"""Results with guests."""


async def report_guest(world, member, guest, result="win"):
    reply = await world.run(member, "report", guest=guest, result=result)
    return await world.new_game(member, reply)


async def play_guest(world, member, guest, result="win"):
    """With Dan as the witness."""
    card = await report_guest(world, member, guest, result)
    await world.click(world.dan, card, "Confirm")
    return card


async def offered(world, typed, command="report", option="guest"):
    choices = await world.ann.autocomplete(world.channel, command, option, typed)
    return [choice["name"] for choice in choices]
