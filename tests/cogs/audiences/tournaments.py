"""Tournaments."""

from tests.cogs.audiences.who import ANYONE, MODERATORS, ORGANISERS, PLAYERS, Who
from tests.support.components import arguments
from tests.support.tournaments import card_of, loses, signed_up, started

ENTRANTS = Who("ben", dict.fromkeys(["outsider", "boss"], "haven't entered"))

_ORGANISING = "create start add reseed drop disqualify reinstate show cancel resume"
COMMANDS = {f"tournament {name}": ORGANISERS for name in _ORGANISING.split()}

COMPONENTS = {
    "sign-up:{sign_up}": Who("outsider", {"ann": "in already"}),
    "sign-up-team:{team_sign_up}": ANYONE,
    "join-team:{team_invitation}": Who("ben", ENTRANTS.refused),
    "sign-off:{sign_up}": ENTRANTS,
    "ask-to-retire:{bracket}": ENTRANTS,
    "retire:{bracket}": ENTRANTS,
    "my-match:{bracket}": ENTRANTS,
    "entrants:{bracket}:1": ANYONE,
    "present:{bracket_match}": PLAYERS,
    "ask-to-forfeit:{bracket_match}": PLAYERS,
    "forfeit:{bracket_match}": PLAYERS,
    "start-tournament:{sign_up}": ORGANISERS,
    "add-team:{team_sign_up}": ORGANISERS,
    "end-night:{night}": ORGANISERS,
    "resume-night:{night_ended}": ORGANISERS,
    "walkover:{bracket_match}:0": MODERATORS,
    "follow-correction:{bracket_corrected}": MODERATORS,
}

FORMS = {"sign-up-team": {"0": ["cat"]}, "add-team": {"0": ["cat", "dan"]}}


async def sign_up(world):
    return arguments(await signed_up(world, [world.ann, world.ben]), "Sign up")


async def team_sign_up(world):
    await world.run(world.boss, "ladder settings", team_size=2)
    return arguments(await signed_up(world, []), "Sign up")


async def team_invitation(world):
    await world.run(world.boss, "ladder settings", team_size=2)
    form = await world.click(world.ann, await signed_up(world, []), "Sign up")
    return arguments(
        (await world.ann.submit_modal(form, {"0": [world.ben]})).followups[0], "I'm in"
    )


async def bracket(world):
    return arguments(await started(world, [world.ann, world.ben]), "My match")


async def bracket_match(world):
    await bracket(world)
    return arguments(card_of(world, world.ben), "Forfeit")


async def night(world):
    return arguments(await started(world, [world.ann, world.ben], "game_night"), "My match")


async def night_ended(world):
    card = await started(world, [world.ann, world.ben], "game_night")
    return arguments(await world.click(world.boss, card, "End the night"), "Undo")


async def bracket_corrected(world):
    await bracket(world)
    voided = await world.run(
        world.mod, "mod void", match=await loses(world, world.ben), reason="No"
    )
    return arguments(voided.followups[0], "Re-route")
