"""What a component needs before it can be used. Each scene returns part of a custom id."""

from tests.support import tables
from tests.support.components import arguments

FILE = "f.csv", b"date,winner,loser\n2025-01-01,Secret one,Secret two\n"


# Games: Ann starts each, against Ben.


async def offered(world):
    return arguments(await world.run(world.ann, "challenge", opponent=world.ben), "Accept")


async def accepted(world):
    card = await world.accepted(world.ann, world.ben)
    return arguments(card, "I won")


async def playing(world):
    return arguments(await world.accepted(world.ann, world.ben), "Score")


async def series(world):
    card = await world.run(world.ann, "challenge", opponent=world.ben, best_of=3)
    await world.click(world.ben, card, "Accept")
    return card


async def series_playing(world):
    return arguments(await series(world), "Score")


async def series_counted(world):
    card = await series(world)
    await world.click(world.ben, card, "Lost 0–2")
    return arguments(card, "Fix")


async def cancelling(world):
    card = await world.accepted(world.ann, world.ben)
    await world.click(world.ann, card, "Cancel")
    return arguments(card, "Play on")


async def doubles(world):
    """Ann and Cat against Ben and Dan."""
    await teams(world)
    form = await world.run(world.ann, "challenge", opponent=world.ben, ladder="Secret teams")
    card = await world.ann.submit_modal(form, {"0": [world.cat], "1": [world.ben, world.dan]})
    for member in world.ben, world.cat, world.dan:
        await world.click(member, card, "Accept")
    return card


async def doubles_playing(world):
    return arguments(await doubles(world), "Sub me out")


async def place_on_offer(world):
    card = await doubles(world)
    await world.click(world.dan, card, "Sub me out")
    return arguments(card, "Step in for Dan")


async def looking_for_a_substitute(world):
    return (await place_on_offer(world)).partition(":")[0]


async def reported_with_a_guest(world):
    return arguments(await world.run(world.ann, "report", guest="Secret", result="win"), "Confirm")


async def reported(world):
    return arguments(await world.report(world.ann, world.ben), "Confirm")


async def reported_twice(world):
    await world.report(world.ann, world.ben)
    return arguments(await world.report(world.ann, world.ben), "Confirm all 2")


async def counted(world):
    return arguments(await world.play(world.ann, world.ben), "Fix")


async def fixing(world):
    card = await world.play(world.ann, world.ben)
    await world.click(world.ann, await world.click(world.ann, card, "Fix"), "Not played")
    await world.tick()
    return arguments(card, "Confirm")


async def disputed(world):
    card = await world.report(world.ann, world.ben)
    await world.click(world.ben, card, "Dispute")
    return arguments(await world.run(world.mod, "mod disputes"), "Dismiss")


# Previews: Boss owns each.


async def question(world):
    """The preview's id, and that of the game that Boss's report might be."""
    await world.report(world.ben, world.boss)
    asked = await world.run(world.boss, "report", opponent=world.ben, result="loss")
    return arguments(asked, "Same game")


async def asked(world):
    return (await question(world)).partition(":")[0]


async def staff_question(world):
    await world.report(world.cat, world.dan)
    asked = await world.run(world.boss, "mod record", winner=world.cat, loser=world.dan)
    return arguments(asked, "Same game")


async def staff_asked(world):
    return (await staff_question(world)).partition(":")[0]


async def referee_question(world):
    await world.run(world.boss, "ladder settings", referee_role=world.referee_role)
    await world.report(world.cat, world.dan)
    asked = await world.run(world.referee, "record", winner=world.cat, loser=world.dan)
    return arguments(asked, "Same game")


async def referee_asked(world):
    return (await referee_question(world)).partition(":")[0]


async def refused_picker(world):
    await teams(world)
    form = await world.run(world.boss, "challenge", opponent=world.ben, ladder="Secret teams")
    refused = await world.boss.submit_modal(form, {"0": [world.ben], "1": [world.ben, world.dan]})
    return arguments(refused, "Try again")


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


async def refereed_teams(world):
    ladder_id, role = await teams(world), world.referee_role
    await world.run(world.boss, "ladder settings", referee_role=role, ladder="Secret teams")
    return ladder_id


async def dan(world):
    [choice] = await world.ann.autocomplete(world.channel, "profile", "guest", "Dan")
    return choice["value"].removeprefix("player:")


async def ann(world):
    return (await world.board("Secret"))["Ann"].player.id


async def queued(world):
    await world.run(world.ben, "queue")
    return await ladder(world)


async def imported(world):
    preview = await world.run(world.boss, "ladder import", file=FILE)
    await world.click(world.boss, preview, "Import")
    return arguments(preview, "Undo this import")


async def guest(world):
    await imported(world)
    return arguments(await world.run(world.ben, "profile", guest="Secret one"), "This is me")


async def claimed(world):
    await imported(world)
    return arguments(
        await world.run(world.ben, "claim", guest="Secret one"), "Withdraw: Secret one"
    )


async def suggested(world):
    await imported(world)
    world.member("secret_one")
    return arguments(await world.run(world.boss, "ladder link"), "Accept 1 suggestion")


async def page_of_disputes(world):
    await disputed(world)
    return 1


async def farmed(world):
    for _ in range(9):
        await world.play(world.ann, world.ben)
    case = await world.run(world.mod, "mod disputes")
    return arguments(case, "Review and void").split(":")[1]


async def cleared(world):
    alert = await farmed(world)
    await world.click(world.mod, await world.run(world.mod, "mod disputes"), "It's honest play")
    return alert


async def tier_role(world):
    return world.guild.create_role("Tier").id


# Tables: Ann opens each.


async def table(world, *others, **sizes):
    await tables.free_for_all(world, **sizes)
    return await tables.seated(world, world.ann, world.ben, *others)


async def lobby(world):
    return arguments(await table(world, world.cat), "Join")


async def team_lobby(world):
    return arguments(await table(world), "Join")


async def table_counted(world):
    await tables.free_for_all(world)
    return arguments(await tables.played(world, world.ann, world.ben, world.cat), "Again")


async def draft(world):
    card = await table(world, world.boss)
    return arguments(await tables.tapped(world, world.boss, card, "Ann"), "Send")


async def referees_draft(world):
    card = await table(world, world.cat)
    await tables.appoint_referee(world, world.outsider)
    return arguments(await tables.tapped(world, world.outsider, card, "Ann"), "Send")


async def doubted(world):
    await tables.free_for_all(world)
    first = await tables.played(world, world.boss, world.ben, world.cat, world.dan)
    second = await world.click(world.boss, first, "Again")
    return arguments(await tables.tapped(world, world.boss, second, "Boss", "Send"), "Back")
