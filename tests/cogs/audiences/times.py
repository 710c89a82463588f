"""Open challenges, times, reminders and being away."""

from tests.cogs.audiences.who import ANYONE, MODERATORS, PLAYERS, Who
from tests.support.components import arguments
from tests.support.times import configure, proposed

COMMANDS = {"away": ANYONE, "reminders": ANYONE, "mod unanswered": MODERATORS}

COMPONENTS = {
    "take-challenge:{open_challenge}": Who("ben", {"ann": "your own challenge"}),
    "time:{time_proposed}": PLAYERS,
    "ask-time:{time_proposed}": PLAYERS,
    "time-given:{time_proposed}": PLAYERS,
    "agree-time:{time_to_agree}": Who("ben", PLAYERS.refused | {"ann": "the other side"}),
    "calendar:{time_agreed}": PLAYERS,
    "reminders:0": ANYONE,
    "back": ANYONE,
}

FORMS = {"time-given": {"time": "friday 9pm"}}


async def open_challenge(world):
    return arguments(await world.run(world.ann, "challenge"), "Take it")


async def time_proposed(world):
    await configure(world, match_times=True)
    card = await world.accepted(world.ann, world.ben)
    await proposed(world, world.ann, card, "tomorrow 8pm")
    return arguments(card, "Time")


async def time_to_agree(world):
    await time_proposed(world)
    return arguments(world.posts("suit you")[-1], "That suits me")


async def time_agreed(world):
    game = await time_proposed(world)
    await world.click(world.ben, world.posts("suit you")[-1], "That suits me")
    return game
