"""Arranging, reporting and confirming matches of two."""

from benchmarks.ladders import BOSS


async def challenge(v):
    one, other = v.players(2)
    await v.slash(one, "nothing")
    card = await v.slash(one, "challenge", opponent=other)
    await v.slash(one, "challenges")
    card = await v.click(other, card, "Accept")
    card = await v.click(one, card, "I won")
    card = await v.click(other, card, "Confirm")
    await v.click(one, card, "Why?")


async def second_thoughts(v):
    one, other = v.players(2)
    card = await v.click(one, await v.slash(one, "suggest"), "Challenge", "Challenge (suggested)")
    await v.click(one, card, "Cancel")
    await v.click(other, await v.slash(one, "challenge", opponent=other), "Decline")
    await v.click(one, await v.report(one, other, "win"), "Withdraw")
    await v.click(one, await v.slash(one, "queue"), "Leave", "Leave the queue")
    await v.click(one, await v.slash(one, "away", until_="in 2 weeks"), "back", "I'm back")
    await v.slash(one, "reminders", on=True)


async def evening(v):
    """A pair play on."""
    one, other = v.players(2)
    await v.report(one, other, "win", score="2-0")
    card = await v.report(one, other, "win", score="2-1")
    question = await v.slash(one, "report", ", asking", opponent=other, result="win", score="2-1")
    await v.click(one, question, "Same game")
    page = await v.slash(BOSS, "mod matches")
    await v.timed("Open a match", v.discord.choose(BOSS, page))
    card = await v.click(other, card, "Confirm all")
    card = await v.click(other, await v.click(one, card, "Rematch"), "Accept")
    form = await v.click(one, card, "Score")
    card = await v.timed("Score: the form", v.discord.fill_in(one, form, card, score="3-1"))
    await v.click(other, card, "Confirm")


async def appointment(v):
    """An open challenge, played at an agreed time."""
    one, other = v.players(2)
    card = await v.click(other, await v.slash(one, "challenge", ", open"), "Take it")
    form = await v.click(one, card, "Time")
    await v.timed("Time: the form", v.discord.fill_in(one, form, card, time="tomorrow 8pm"))
    await v.click(other, await v.click(other, card, "Time"), "That suits me")
    await v.click(one, await v.click(one, card, "Time"), "Add to calendar")
    await v.click(other, await v.click(one, card, "I won"), "Confirm")


async def with_a_guest(v):
    one, witness = v.players(2)
    guest = f"Guest {v.random.randrange(5)}"
    reply = await v.discord.slash(one, "report", guest=guest, result="win")
    card = await v.new_game("/report, a guest", one, reply)
    await v.click(witness, card, "Confirm", "Confirm, as a witness")
