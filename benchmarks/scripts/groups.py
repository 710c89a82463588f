"""Teams and free-for-alls, on the same ladder and so with the same history behind them."""

from tests.support.loopback import labels


async def doubles(v):
    one, mate, *others = v.players(4)
    teams = {"0": [mate], "1": others}
    form = await v.slash(one, "challenge", ", teams", opponent=others[0])
    card = await v.timed("Team picker", v.discord.fill_in(one, form, **teams))
    for member in mate, *others:
        card = await v.click(member, card, "Accept", "Accept, teams")
    card = await v.click(one, card, "won", "We won")
    card = await v.click(others[0], card, "Confirm", "Confirm, teams")
    await v.click(one, card, "Why?", "Why?, teams")
    form = await v.slash(one, "report", ", teams", opponent=others[0], result="loss")
    reply = await v.discord.fill_in(one, form, **teams)
    card = await v.new_game("Team picker, reporting", one, reply)
    await v.click(others[0], card, "Confirm", "Confirm, teams")
    await v.slash(one, "profile", ", with partners")


async def party(v):
    one, friend = v.players(2)
    queue = await v.slash(one, "queue", ", showing", action="show")
    form = await v.click(one, queue, "Join with friends")
    card = await v.timed("Party: the form", v.discord.fill_in(one, form, queue, friends=[friend]))
    await v.click(friend, card, "I'm in")
    for member in one, friend:
        await v.discord.slash(member, "queue", action="leave")


async def game_night(v):
    """Twelve at a table."""
    host, *others = v.players(12)
    card = await v.slash(host, "table")
    for member in others:
        card = await v.click(member, card, "Join", "Join a table")
    draft = await v.click(host, await v.click(host, card, "Start", "Start a table"), "Result")
    for name in labels(draft)[:11]:
        draft = await v.click(host, draft, name, "Tap a name")
    await v.click(host, draft, "Send")
    card = await v.timed("Show a card", v.discord.choose(host, await v.slash(host, "challenges")))
    for member in others[:5]:
        card = await v.click(member, card, "Confirm", "Confirm, at a table")
    card = await v.click(others[5], card, "Confirm", "Confirm, counting twelve")
    await v.click(host, card, "Why?", "Why?, at a table")
    card = await v.click(host, card, "Again")
    for member in host, *others:
        card = await v.click(member, card, "Leave", "Leave a table")
