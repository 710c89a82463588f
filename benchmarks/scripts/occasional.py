"""Corrections, and running a ladder."""

from benchmarks.ladders import BOSS
from tests.support.loopback import ROLE, File


async def slip(v):
    """A pair put their own record right."""
    one, other = v.players(2)
    card = await v.click(other, await v.report(one, other, "win"), "Confirm")
    await v.click(one, await v.click(one, card, "Fix"), "I lost", "Fix: ask")
    card = await v.click(other, await v.click(other, card, "Fix"), "I won", "Fix: agree")
    await v.click(one, card, "Show its card here")
    await v.settled("odds")


async def moderating(v):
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


async def settings_card(v):
    card = await v.slash(BOSS, "ladder settings")
    await v.timed("Settings: a section", v.discord.choose(BOSS, card))
    card = await v.slash(BOSS, "ladder setup")
    card = await v.click(BOSS, card, "Live board", "Set-up: a switch")
    await v.click(BOSS, card, "Preview", "Set-up: Preview")
    await v.slash(BOSS, "ladder doctor")


async def organising(v):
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
        "publish": {"address": "bench"},
        "unpublish": {},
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


async def privacy(v):
    [one] = v.players(1)
    card = await v.slash(one, "privacy")
    await v.click(one, card, "Download my data")
    await v.click(one, await v.click(one, card, "Erase me"), "Yes, erase me")
