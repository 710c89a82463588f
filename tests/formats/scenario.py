"""Ten days in a made-up server, which leaves one of every kind of record."""

from bot import store
from bot.ladder import service
from bot.records.chores import ChoreKind
from bot.store.caches.layouts import ODDS
from tests.formats import games, tournaments
from tests.formats.steps import imported, new_ladder
from tests.support import tables
from tests.support.format_1 import open_format_1
from tests.support.guests import play_guest
from tests.support.times import configure
from tests.support.web import published
from tests.support.world import DAY, WEEK


async def play(world, database, monkeypatch):
    await open_format_1(world, database, monkeypatch)  # Some kinds only that format wrote.
    await world.run(world.mod, "mod unban", player=world.dan)
    world.home = world.channel
    world.ref = world.member("Ref")
    await tables.appoint_referee(world, world.ref)

    await corrections(world)
    await imports_and_merges(world)
    await alerts(world)
    await organising(world)
    await games.ended(world)
    await tournaments.finished(world)
    await world.wait(WEEK)

    await games.left_to_run_out(world)
    await departures(world)
    await tournaments.under_way(world)
    await games.open_ones(world)
    await previews(world)
    await interrupted(world, monkeypatch)


async def corrections(world):
    ann, ben, cat, dan, mod = world.ann, world.ben, world.cat, world.dan, world.mod
    await world.record(cat, dan, score="2-1")
    await world.run(mod, "mod edit", match="5", winner=dan, date="2026-01-02", reason="Mixed up")
    await world.run(mod, "mod edit", match="5", remove="Cat", add=ben)
    await world.run(mod, "mod void", match="5", reason="Practice")
    await world.run(mod, "mod restore", match="5")
    await world.run(world.ref, "record", winner=ann, loser=dan)
    await world.record(ann, dan)
    await world.agree(mod, "mod void-pair", player=ann, opponent=dan, reason="Practice")
    await play_guest(world, cat, "Gran")


async def imports_and_merges(world):
    ann, ben, cat, mod = world.ann, world.ben, world.cat, world.mod
    await new_ladder(world, "Archive")
    await world.play(ann, ben)
    await imported(world, "name,rating", "Benny,1600", "Zed,1400", "Zoë,1550")
    head, old = "date,winner,loser", ["2023-01-06,Zed,Zeddy", "2025-01-07,Zoë,Cat"]
    await imported(world, head, *old, "2026-01-08 00:01,Annie,Benny")
    await imported(world, head, *old, "2025-01-08,Yan,Xia", "2025-01-09,Wes,Zed")
    await imported(world, head, "2025-02-01,Vi,Wes")
    await world.agree(world.boss, "ladder undo-import", number="5")
    await world.agree(mod, "mod merge", player="Benny", into=ben)
    await world.agree(mod, "mod merge", player="Annie", into=ann)  # Her match is a repeat.
    await world.agree(mod, "mod merge", player="Zeddy", into_guest="Zed")  # They had met.
    await world.agree(mod, "mod merge", player="Gran", into=ann)  # She had a game's card.
    await world.agree(mod, "mod merge", player="Yan", into=cat)
    await world.agree(mod, "mod unmerge", merge="Yan")
    await world.agree(mod, "mod erase-guest", guest="Xia")
    await world.run(ann, "claim", guest="Wes")
    await world.click(mod, world.posts("claimed the record", world.staff)[-1], "Refuse")
    await world.run(ben, "claim", guest="Yan")


async def alerts(world):
    await new_ladder(world, "Blitz")
    await world.record(world.cat, world.dan)
    for _ in range(10):  # A boost is noticed at eight, and a one-sided run at ten.
        await world.play(world.ann, world.ben)
        await world.tick()
    case = world.staff.history()[-1]
    await world.click(world.mod, case, "It's honest play")
    await world.click(world.mod, case, "Undo")


async def organising(world):
    boss = world.boss
    await new_ladder(world, "Chess")
    await world.run(boss, "ladder rename", name="Schach")
    await configure(world, "Schach", placement_matches=1)
    silver = world.guild.create_role("Silver")
    await world.run(boss, "ladder tier", role=silver, rating=1400)
    await world.run(boss, "ladder remove-tier", role=silver)
    await world.run(boss, "ladder tier", new_role="Meister", top=1)
    await world.play(world.cat, world.ann, score="3-1")
    await world.wait(DAY)
    await world.agree(boss, "ladder end-season")
    await world.agree(boss, "ladder resume-season")
    await world.agree(boss, "ladder end-season", ratings="reset")
    await world.wait(60)
    await world.play(world.ben, world.cat)
    await configure(world, "Schach", language="de")
    await world.run(boss, "ladder board")
    await published(world, "Schach")
    for command in "archive", "reopen", "archive":
        await world.run(boss, f"ladder {command}", ladder="Blitz")
    await world.run(boss, "ladder default", ladder="Archive")
    await world.run(boss, "ladder default", ladder="Ladder")
    closed = world.channel_denying(send_messages=False)  # The week's recap becomes a warning.
    await configure(world, "Ladder", announcements_channel=closed.id)


async def departures(world):
    world.channel = world.home
    erased, banned, gone, renamed = map(world.member, ["Eli", "Bo", "Gil", "Ren"])
    await world.play(erased, banned)
    await world.play(gone, renamed, "draw")
    privacy = await world.run(erased, "privacy")
    for label in "Erase me", "Yes, erase me":
        await world.click(erased, privacy, label)
    await world.run(world.mod, "mod ban", player=banned, reason="Abuse")
    world.guild.remove_member(gone)
    world.env.backend.get_member(world.guild.id, renamed.id).nick = "Renée 🎲"
    await world.run(renamed, "away", until="2026-02-01")
    await world.run(renamed, "reminders", on=False)
    await world.wait(DAY / 4)  # Until the bot next looks at who is in the server.


async def previews(world):
    """Each is left unanswered."""
    boss, ann, ben = world.boss, world.ann, world.ben
    world.channel = world.home
    await world.run(boss, "mod void-pair", player=ann, opponent=ben, reason="Practice")
    await world.run(boss, "mod merge", player="Zoë", into=world.dan)
    await world.run(boss, "mod unmerge", merge="Gran")
    await world.run(boss, "mod erase-guest", guest="Wes")
    await world.run(boss, "ladder settings", start_rd=200)
    await world.run(boss, "ladder end-season")
    await world.run(boss, "ladder resume-season")
    await world.run(boss, "ladder delete", ladder="Blitz")
    await world.run(boss, "ladder undo-import", number="1")
    await world.run(boss, "ladder import", file=("more.csv", b"winner,loser\nAnn,Zed\n"))
    await world.click(boss, await world.run(boss, "ladder setup"), "Live board: off")
    world.member("wes_")
    await world.run(boss, "ladder link")

    one, other = world.member("Una"), world.member("Otto")
    await world.report(one, other)
    await world.run(other, "report", opponent=one, result="win")
    await world.run(world.mod, "mod record", winner=one, loser=other)
    await world.run(world.ref, "record", winner=one, loser=other)


async def interrupted(world, monkeypatch):
    """The bot stops before it has done what these changes call for."""
    await new_ladder(world, "Doomed")
    await configure(world, "Doomed", placement_matches=1)
    await world.run(world.boss, "ladder tier", new_role="Best", top=1)
    await world.run(world.boss, "ladder board")
    await world.play(world.ann, world.ben)
    await world.tick()

    monkeypatch.setattr(world.bot.ticker, "wake", lambda *_: None)
    monkeypatch.setattr(service, "repair", lambda *_: None)
    await world.agree(world.boss, "ladder delete", ladder="Doomed")
    world.channel = world.home
    await world.record(world.ann, world.cat, ladder="Schach")
    await world.record(world.ann, world.cat, ladder="Archive", date="2023-01-02")
    await world.run(world.dan, "queue")
    await world.accepted(world.dan, world.mod)  # He has yet to be told that he left the queue.
    await world.bot.database.write(lambda db: leave_odds_to_rebuild(db, world.guild.id))


def leave_odds_to_rebuild(db, guild_id):
    """As if a rebuild had done only the first ladder. The others' odds would double the dump."""
    with db.writing():
        for (ladder_id,) in db.all("SELECT id FROM ladder WHERE id > 1 AND NOT deleted"):
            store.chores.schedule(db, ChoreKind.ODDS, ladder_id, guild_id)
            for table in ODDS.tables:
                db.run(f"DELETE FROM {table} WHERE ladder_id = ?", ladder_id)
