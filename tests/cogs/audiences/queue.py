"""The queue's parties and pings."""

from tests.cogs import scenes
from tests.cogs.audiences.who import ANYONE, Who
from tests.play.test_queue_parties import invite
from tests.play.test_queue_pings import ping_role
from tests.support.components import arguments

INVITED = Who("ben", dict.fromkeys(["outsider", "boss"], "Only those who were invited"))
WAITING = Who("ben", dict.fromkeys(["outsider", "boss"], "Only someone who is waiting"))

COMPONENTS = {
    "party:{teams}": ANYONE,
    "party-picked:{teams}": ANYONE,
    "party-yes:{party_invitation}": INVITED,
    "party-no:{party_invitation}": INVITED,
    "queue-pings:{pinging_queue}": ANYONE,
    "ask-for-players:{short_of_players}": WAITING,
}
FORMS = {"party-picked": {"friends": ["cat"]}}


async def party_invitation(world):
    await scenes.teams(world)
    return arguments(await invite(world, world.ann, world.ben, ladder="Secret teams"), "I'm in")


async def pinging_queue(world):
    await ping_role(world)
    return await scenes.ladder(world)


async def short_of_players(world):
    await world.run(world.ben, "queue")
    return await pinging_queue(world)
