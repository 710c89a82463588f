"""Looking things up. Each first read follows a write that changed what it shows."""

from benchmarks.ladders import SIZES
from benchmarks.visitor import PICTURE
from tests.support.loopback import labels


async def _after_a_match(v):
    one, other = v.players(2)
    await v.click(other, await v.report(one, other, "draw", score="1-1"), "Confirm")
    return one, other


async def board(v):
    one, _ = await _after_a_match(v)
    card = await v.slash(one, "leaderboard")
    await v.click(one, card, "Next")
    for order in "Rating", "Wins", "Games":
        by_order = await v.click(one, card, order, f"Sort by {order.lower()}")
    await v.click(one, by_order, "My place", "My place, by games")
    page = v.random.randint(1, SIZES[v.size] // 10)
    await v.click(one, await v.slash(one, "leaderboard", ", any page", page=page), "My place")


async def profile(v):
    one, _ = await _after_a_match(v)
    card = await v.slash(one, "profile")
    for label in "Details", "History", "Chart":
        await v.click(one, card, label)


async def history(v):
    one, _ = await _after_a_match(v)
    if "Older" in labels(card := await v.slash(one, "history")):
        await v.click(one, card, "Older")


async def charts(v):
    one, other = await _after_a_match(v)
    await v.pictured("/versus", v.discord.slash(one, "versus", opponent=other, until=PICTURE))
    card = await v.slash(one, "chart", player=other)
    await v.timed("Chart: a range", v.discord.choose(one, card))
    await v.click(one, card, "Add me")
    await v.click(one, card, "Show rank")


async def typing(v):
    [one] = v.players(1)
    await v.suggest("ladder", "leaderboard", ladder="la")
    await v.suggest("player", "profile", guest=f"p{one.id // 100}")
    await v.suggest("match", "mod void", match=str(v.random.randint(1, v.size // 10)))
    await v.suggest("match by name", "mod void", match=f"p{one.id}")
    await v.suggest("time zone", "ladder settings", time_zone="eur")
    await v.click(one, await v.slash(one, "help"), "Ratings", "Help topic")
