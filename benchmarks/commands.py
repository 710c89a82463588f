"""Every slash command, button and autocomplete, from the gateway event to the answer's arrival."""

import asyncio
import sqlite3
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from random import Random
from statistics import median

from benchmarks import ladders
from benchmarks.ladders import BOSS, SIZES
from benchmarks.replay import peer_times
from benchmarks.timing import best_of, milliseconds, show, verdict
from tests.support.loopback import ROLE, File, labels

ROUNDS = 60
READS = "/leaderboard", "/profile", "/history", "autocomplete"
WRITES = "/challenge", "/report", "/report, asking", "Another game", "Confirm", "Rematch"
SUCCESSES = "Posted", "You have been erased"
"""Any other private line of text is a refusal, which must not be timed as the real thing."""


class Visitor:
    """Uses one bot, and notes how long each thing took."""

    def __init__(self, discord, size):
        self.discord, self.size, self.random = discord, size, Random(size)
        self.times = defaultdict(list)

    def players(self, count):
        """Drawn from the matches, so busy players turn up most."""
        chosen, seats = set(), ladders.matches(self.size).player
        while len(chosen) < count:
            chosen.add(self.random.choice(seats))
        return [*map(ladders.member, chosen)]

    async def timed(self, name, answering):
        return await self.note(name, await answering)

    async def note(self, name, answer):
        private_text = answer.get("flags") and not (answer["embeds"] or answer["components"])
        assert (
            not private_text or not answer["content"] or answer["content"].startswith(SUCCESSES)
        ), (name, answer)
        self.times[name].append(answer["took"])
        await asyncio.sleep(0.004)
        return answer

    async def slash(self, who, command, note="", /, **options):
        return await self.timed(f"/{command}{note}", self.discord.slash(who, command, **options))

    async def click(self, who, card, label, name=None, **waiting):
        return await self.timed(name or label, self.discord.click(who, card, label, **waiting))

    async def report(self, who, opponent, result, **options):
        """A new game's card. Asking whether it is one is timed apart."""
        reply = await self.discord.slash(who, "report", opponent=opponent, result=result, **options)
        if "Another game" not in labels(reply):
            return await self.note("/report", reply)
        await self.note("/report, asking", reply)
        return await self.timed("Another game", self.discord.new_game(who, reply))

    async def suggest(self, what, command, **typed):
        asking = self.discord.slash(BOSS, command, focused=next(iter(typed)), **typed)
        assert (await self.timed(f"autocomplete: {what}", asking))["choices"]

    async def staff(self, command, note="", /, **options):
        """Says yes to any preview, then lets the bot finish what follows."""
        card = await self.slash(BOSS, command, note, **options)
        if "Yes, do it" in str(card):
            await self.click(BOSS, card, "Yes, do it", f"/{command}{note}: Yes")
        await self.settled()
        return card

    async def settled(self):
        """A correction refits the odds afterwards, which would slow whatever is timed next."""
        while ladders.pending(self.discord.database, "odds"):
            await asyncio.sleep(0.05)


async def everyday(v):
    """Each first read follows a write that changed what it shows."""
    one, other = v.players(2)
    await v.slash(one, "nothing")
    card = await v.slash(one, "challenge", opponent=other)
    await v.slash(one, "challenges")
    card = await v.click(other, card, "Accept")
    card = await v.click(one, card, "I won")
    card = await v.click(other, card, "Confirm")
    await v.click(one, card, "Why?")
    for command in "leaderboard", "profile", "history":
        card = await v.report(one, other, "draw", score="1-1")
        await v.click(other, card, "Confirm")
        await v.slash(one, command)
        card = await v.slash(one, command, ", repeated")
        if command == "profile":
            await v.click(one, card, "History")
            await v.click(one, card, "Chart")
        elif card["components"]:
            await v.click(one, card, "Next" if command == "leaderboard" else "Older")
    card = await v.slash(
        one, "leaderboard", ", any page", page=v.random.randint(1, SIZES[v.size] // 10)
    )
    await v.click(one, card, "My place")
    await v.suggest("ladder", "leaderboard", ladder="la")
    await v.suggest("player", "profile", guest=f"p{one.id // 100}")
    await v.suggest("match", "mod void", match=str(v.random.randint(1, v.size // 10)))
    await v.suggest("match by name", "mod void", match=f"p{one.id}")
    await v.suggest("time zone", "ladder settings", time_zone="eur")
    await v.slash(one, "chart")
    await v.slash(one, "versus", opponent=other)
    card = await v.click(one, await v.slash(one, "suggest"), "Challenge", "Challenge (suggested)")
    await v.click(one, card, "Cancel")
    await v.click(other, await v.slash(one, "challenge", opponent=other), "Decline")
    await v.click(one, await v.report(one, other, "win"), "Withdraw")
    await v.click(one, await v.slash(one, "queue"), "Leave")
    await v.click(one, await v.slash(one, "help"), "Ratings", "Help topic")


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
    card = await v.timed("Score: the form", v.discord.type_in(one, form, card, score="3-1"))
    await v.click(other, card, "Confirm")


async def game_night(v):
    """Twelve at a table, on the same ladder and so with the same history behind them."""
    await v.discord.slash(BOSS, "ladder settings", largest_table=24)
    for _ in range(ROUNDS // 4):
        host, *others = v.players(12)
        card = await v.slash(host, "table")
        for member in others:
            card = await v.click(member, card, "Join", "Join a table")
        draft = await v.click(host, await v.click(host, card, "Start"), "Result")
        for name in labels(draft)[:11]:
            draft = await v.click(host, draft, name, "Tap a name")
        card = await v.click(host, await v.click(host, draft, "Send"), "Show its card here")
        for member in others[:5]:
            card = await v.click(member, card, "Confirm", "Confirm, at a table")
        card = await v.click(others[5], card, "Confirm", "Confirm, counting twelve")
        await v.click(host, card, "Why?", "Why?, at a table")
        card = await v.click(host, card, "Again")
        for member in host, *others:
            card = await v.click(member, card, "Leave", "Leave a table")
    await v.discord.slash(BOSS, "ladder settings", largest_table=2)


async def slip(v):
    """A pair put their own record right."""
    one, other = v.players(2)
    card = await v.click(other, await v.report(one, other, "win"), "Confirm")
    await v.click(one, await v.click(one, card, "Fix"), "I lost", "Fix: ask")
    card = await v.click(other, await v.click(other, card, "Fix"), "I won", "Fix: agree")
    await v.click(one, card, "Show its card here")
    await v.settled()


async def occasional(v):
    one, other, third, fourth = v.players(4)
    for answer in "won", "Dismiss":
        await v.click(other, await v.report(one, other, "win"), "Dispute")
        await v.click(BOSS, await v.slash(BOSS, "mod disputes"), answer, "Settle a dispute")
    await v.discord.new_game(BOSS, await v.staff("mod record", winner=one, loser=other))
    await v.staff("mod edit", ", this week", match=str(v.size + 1), draw=True)
    for number in "123":
        await v.staff("mod void", ", oldest", match=number, reason="x")
    await v.staff("mod restore", ", oldest", match="1")
    await v.staff("mod void-pair", player=one, opponent=other, reason="x")
    await v.staff("mod ban", player=one, reason="x")
    await v.staff("mod unban", player=one)
    await v.staff("mod merge", player=f"<@{fourth.id}>", into=third)
    await v.click(BOSS, await v.staff("mod log"), "Older", "Log page")
    await v.staff("ladder settings")
    await v.staff("ladder settings", ", with a replay", tau=0.6)
    await v.staff("ladder end-season")
    await v.staff("ladder resume-season")
    await v.staff("ladder audit")
    await v.staff("ladder export", " standings", what="standings")
    file = File(b"date,winner,loser\n" + b"2026-12-01,Guest,Visitor\n" * 100)
    card = await v.slash(BOSS, "ladder import", ", 100 rows", file=file, until="Import into")
    await v.click(BOSS, card, "Import", until="Imported")
    await v.staff("ladder undo-import", number="2")
    for command, options in {
        "create": {"name": "Other"},
        "list": {},
        "rename": {"name": "Main"},
        "default": {"ladder": "Main"},
        "channel": {"ladder": "Main"},
        "board": {},
        "queue-panel": {},
        "tier": {"role": ROLE, "top": 3},
        "remove-tier": {"role": ROLE},
        "archive": {"ladder": "Other"},
        "reopen": {"ladder": "Other"},
    }.items():
        await v.staff(f"ladder {command}", **options)
    await v.slash(BOSS, "ladder settings", team_size=2)
    form = await v.slash(BOSS, "mod record", " for teams", winner=one, loser=other)
    await v.timed("Team picker", v.discord.submit(BOSS, form, [one, BOSS], [other, third]))
    await v.slash(one, "profile", " with partners")
    card = await v.slash(one, "privacy")
    await v.click(one, card, "Download my data")
    await v.click(one, await v.click(one, card, "Erase me"), "Yes, erase me")


def durable_commit(folder):
    with closing(sqlite3.connect(folder / "commit.db", autocommit=True)) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS t (x)")
        return median(best_of(1, lambda: db.execute("INSERT INTO t VALUES (1)")) for _ in range(99))


async def main(folder):
    async with AsyncExitStack() as stack:
        visitors = []
        for size in SIZES:
            bot = ladders.running(ladders.copy_of(folder, size, "commands"))
            visitors.append(Visitor(await stack.enter_async_context(bot), size))
        for script in *[everyday, evening] * ROUNDS, game_night, *[slip] * 3, occasional:
            for visitor in visitors:  # In turns, so that the machine's moods touch all alike.
                await script(visitor)

    times = {name: [median(v.times[name]) for v in visitors] for name in visitors[0].times}
    nothing, commit, rows = median(times["/nothing"]), durable_commit(folder), []
    for name, took in times.items():
        cost, growth = (max(took) - commit * (name in WRITES)) / nothing, took[-1] / took[0]
        targeted = name in WRITES or name.split(",")[0].split(":")[0] in READS
        met = verdict(cost <= 10 and growth <= 2) if targeted else ""
        rows.append([name, *map(milliseconds, took), f"{cost:,.1f}×", f"{growth:,.1f}×", met])
    header = ["Median, ms", *(f"{size:,}" for size in SIZES), "÷ nothing", "Growth", "Target"]
    show(f"Commands, with a durable commit at {milliseconds(commit)} ms", header, rows)

    ours = times["/mod void, oldest"][1]
    peer = min(peer_times(ladders.matches(100_000), SIZES[100_000]))
    row = [milliseconds(ours), milliseconds(peer), f"{peer / ours:.1f}×", verdict(ours <= peer)]
    header = ["Ours, ms", "Best peer's arithmetic, ms", "Faster by", "Target"]
    show("Voiding the oldest of 100,000 matches", header, [row])
