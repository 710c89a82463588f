"""Using a button, menu or form by its custom id, whether or not the bot would show it to you."""

import discord
from simcord.backend.serializers import message_payload

from tests.support.loopback import member as member_payload
from tests.support.loopback import user as user_payload
from tests.support.world import controls


def component_names(bot):
    """The first part of every custom id that the bot answers."""

    return set(bot.get_cog("Router").handlers)


def arguments(shown, label):
    """What follows the name in a button's custom id."""
    [custom_id] = [item["custom_id"] for item in controls(shown) if item.get("label") == label]
    return custom_id.partition(":")[2]


async def message_with(world, channel, *items):
    """A message of the bot's, as if it had been posted long ago."""
    view = discord.ui.View()
    for item in items:
        view.add_item(item)
    view.stop()
    with world.env.time_context():
        return await world.bot.get_channel(channel.id).send(view=view)


async def press(world, member, channel, custom_id):
    button = discord.ui.Button(label="Press", custom_id=custom_id)
    return await member.click(await message_with(world, channel, button), custom_id=custom_id)


async def choose(world, member, channel, custom_id, value):
    menu = discord.ui.Select(custom_id=custom_id, options=[discord.SelectOption(label=value)])
    return await member.select(await message_with(world, channel, menu), [value])


async def submit(world, member, channel, custom_id, fields):
    """Each field is a text, a tuple of a menu's choices, or a list of members.

    simcord only submits forms that it has shown.
    """
    components, picked = [], []
    for name, value in fields.items():
        if isinstance(value, str):
            components.append({"type": 4, "custom_id": name, "value": value})
        elif isinstance(value, tuple):
            components.append({"type": 3, "custom_id": name, "values": list(value)})
        else:
            ids = [str(player.id) for player in value]
            components.append({"type": 5, "custom_id": name, "values": ids})
            picked += ids
    data = {
        "custom_id": custom_id,
        "components": [{"type": 18, "component": component} for component in components],
        "resolved": {
            "users": {user_id: user_payload(user_id) for user_id in picked},
            "members": {user_id: member_payload(user_id) for user_id in picked},
        },
    }
    opener = await message_with(world, channel, discord.ui.Button(label="Open"))
    backend = world.env.backend
    source = {"message": message_payload(backend, backend.get_message(channel.id, opener.id))}
    return await member._dispatch_interaction(
        discord.InteractionType.modal_submit.value,
        channel,
        data,
        extra=source,
        source_message_id=opener.id,
    )
