"""Setting a ladder's rules, and proposing times."""

from bot.ladder.staff import set_up


async def configure(world, ladder=None, **changes):
    with world.env.time_context():
        await world.bot.service(world.guild.id).write(set_up.configure, ladder, changes)


async def proposed(world, member, card, typed):
    form = await world.click(member, card, "Time")
    if not form.modal:
        form = await world.click(member, form, "Propose another")
    reply = await member.submit_modal(form, {"time": typed})
    await world.tick()
    return reply
