"""Discord, the disk and the clock going wrong, and a member who floods."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import discord
import pytest

from bot.ladder.core.ladders import stored
from bot.ladder.replay import ratings
from bot.records.chores import ChoreKind
from bot.store.engine import connection
from tests.support import paper, rules
from tests.support.cli import ladder, load
from tests.support.components import press
from tests.support.world import HOUR, WEEK, approx, refusal, text

STATUSES = [403, 404, 429, 500]


@pytest.mark.parametrize("status", STATUSES)
async def test_a_failed_answer_neither_loses_nor_repeats_a_result(world, status):
    card = await world.run(world.ann, "report", opponent=world.ben, result="win")
    world.env.inject_error("POST", "/interactions/*", status=status, times=2)
    await world.ben.click(card.response, label="Confirm")
    again = await press(world, world.ben, world.channel, "confirm:1:1")
    assert "already been counted" in refusal(again)
    assert "Match #1" in text(card)

    world.env.inject_error("POST", "/interactions/*", status=status, times=2)
    await world.ann.slash(world.channel, "report", opponent=world.cat, result="win")
    question = await world.run(world.cat, "report", opponent=world.ann, result="loss")
    await world.click(world.cat, question, "Same game")
    assert (await world.board())["Ann"].wins == 2


@pytest.mark.parametrize("status", STATUSES)
@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("POST", "/webhooks/*"),
        ("PATCH", "/webhooks/*"),
        ("POST", "/channels/*/messages"),
        ("PATCH", "/channels/*/messages/*"),
        ("PUT", "/guilds/*/members/*/roles/*"),
        ("DELETE", "/guilds/*/members/*/roles/*"),
    ],
)
async def test_each_other_call_may_fail(world, method, path, status):
    rows = f"2025-12-20,{world.ann.id},{world.ben.id}\n2025-12-20,{world.ben.id},{world.ann.id}\n"
    load("date,winner,loser\n" + rows * 20, guild=world.guild.id)
    role = world.guild.create_role("Champion")
    await world.run(world.boss, "ladder board")
    await world.play(world.ann, world.ben)
    world.env.inject_error(method, path, status=status, times=2)

    await world.run(world.boss, "ladder tier", role=role, top=1)
    await world.run(world.boss, "ladder export")
    await world.run(world.boss, "ladder export")
    await world.run(world.cat, "challenge", opponent=world.dan)
    await world.wait(WEEK)
    for _ in range(2):
        await world.click(world.ann, await world.accepted(world.ann, world.ben), "I lost")
    for _ in range(4):
        await world.wait(WEEK)

    assert not any(fault["times"] for fault in world.env.backend.faults)
    assert ((await world.board())["Ben"].wins, (await world.board())["Ben"].games) == (22, 43)
    # Two weeks had matches. A recap that can't be posted is dropped at the next close.
    posting_fails = (method, path) == ("POST", "/channels/*/messages")
    assert len(world.posts("the week\n")) == (1 if posting_fails else 2)
    if status >= 429:  # These pass, so everything catches up.
        assert (world.roles_of(world.ann), world.roles_of(world.ben)) == (set(), {role.id})
        assert world.posts("Challenge expired") and world.posts("2 matches by 2 players")
    assert await world.ask(lambda ctx: ctx.db.all("SELECT kind FROM chore WHERE failures")) == []


@pytest.mark.parametrize("status", STATUSES)
async def test_looking_for_an_earlier_attempt_may_fail_too(world, status):
    await world.play(world.ann, world.ben)
    world.env.inject_error("POST", "/channels/*/messages", status=500)
    world.env.inject_error("GET", "/channels/*/messages", status=status)
    for seconds in WEEK, HOUR, HOUR, HOUR:
        await world.wait(seconds)
    assert not any(fault["times"] for fault in world.env.backend.faults)
    channel_is_gone = status == 404
    assert len(world.posts("I can't post in" if channel_is_gone else "the week\n")) == 1


async def test_one_servers_failure_never_stops_anothers_tick(world):
    world.expects_errors = True
    await world.play(world.ann, world.ben)
    for guild in 1, 2**62:
        load("date,winner,loser\n2025-01-01,A,B\n", guild=guild)
        spoil = "UPDATE ladder SET settings = 'nonsense' WHERE guild_id = ?"
        await world.bot.database.write(lambda db, guild=guild, spoil=spoil: db.run(spoil, guild))
    await world.wait(60 * WEEK)
    assert len(world.posts("the week\n")) == 1
    failed = "SELECT guild_id FROM chore WHERE kind = ? AND failures ORDER BY 1"
    assert await world.ask(lambda ctx: ctx.db.column(failed, ChoreKind.CLOSE)) == [1, 2**62]


async def test_a_full_disk_refuses_the_result_whole_and_it_can_be_confirmed_later(world):
    world.expects_errors = True
    card = await world.run(world.ann, "report", opponent=world.ben, result="win")
    write = world.bot.database.write
    await write(lambda db: db.run("CREATE TABLE filler (bytes)"))
    await write(
        lambda db: db.run(  # The disk fills half-way through counting.
            "CREATE TRIGGER fill AFTER INSERT ON history BEGIN"
            " INSERT INTO filler VALUES (zeroblob(1e6)); END"
        )
    )
    await write(lambda db: db.all("PRAGMA max_page_count = 1"))
    assert "disk is full" in refusal(await world.click(world.ben, card, "Confirm"))
    assert "Nobody is on this board" in text(await world.run(world.ann, "leaderboard"))
    await write(lambda db: db.all("PRAGMA max_page_count = 1000000"))
    await world.click(world.ben, card, "Confirm")
    assert "Match #1" in text(card)


async def test_a_locked_database_still_answers_reads(world, database, monkeypatch):
    world.expects_errors = True
    await world.play(world.ann, world.ben)
    monkeypatch.setattr(connection, "LOCK_PATIENCE", 0.05)
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Ann" in text(await world.run(world.ann, "leaderboard"))
        assert "locked" in refusal(await world.run(world.ann, "challenge", opponent=world.ben))
        await world.wait(WEEK)
    await world.tick()
    assert len(world.posts("the week\n")) == 1


async def test_a_database_damaged_under_the_bot_gets_a_plain_message(world, database):
    world.expects_errors = True
    await world.play(world.ann, world.ben)
    with closing(sqlite3.connect(database)) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = other.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'band'").fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    await world.restart()
    assert "damaged" in refusal(await world.run(world.ann, "leaderboard"))


@pytest.mark.parametrize("weeks", [-30, 520])
async def test_a_clock_that_jumps_and_is_put_right_changes_no_rating(world, weeks, monkeypatch):
    await world.play(world.ann, world.ben)
    await world.wait(2 * WEEK)
    await world.play(world.ben, world.cat)
    with monkeypatch.context() as wrong:
        wrong.setattr(discord.utils, "utcnow", lambda: world.env.now() + timedelta(weeks=weeks))
        assert (await world.run(world.ann, "leaderboard")).response.embeds
        await world.tick()
        assert 0 < (await world.ladder()).closes_at - world.now < WEEK
    with monkeypatch.context() as wrong:  # As the command line may, with nobody to ask.
        wrong.setattr(world.bot.clock, "now", lambda: world.now + weeks * WEEK)
        await world.tick()
        assert abs((await world.ladder()).closes_at - world.now) > 20 * WEEK
    await world.tick()
    await world.tick()
    assert await world.ask(lambda ctx: stored(ctx, 1).closes_at) - world.now < WEEK
    await world.play(world.cat, world.ann)
    played = [(0, ["Ann"], ["Ben"], 1), (2, ["Ben"], ["Cat"], 1), (2, ["Cat"], ["Ann"], 1)]
    assert await world.values() == approx(paper.replay(played, 2))
    await world.wait(WEEK)
    assert await world.values() == approx(paper.replay(played, 3))
    assert world.posts("2 matches by 3 players")
    assert "sound" in ladder("check")


async def test_a_member_who_floods_gets_one_chart_at_a_time(world, monkeypatch):
    await world.play(world.ann, world.ben)
    gate, paint, painted = asyncio.Event(), world.bot.paint, []

    async def held(draw, language):
        painted.append(draw)
        await world.env.external_wait(gate.wait(), reason="a slow chart")
        return await paint(draw, language)

    monkeypatch.setattr(world.bot, "paint", held)
    first, *flood = [await world.ann.slash(world.channel, "chart") for _ in range(10)]
    others = await world.ben.slash(world.channel, "chart")
    assert all("still working" in refusal(reply) for reply in flood)
    assert len(painted) == 2
    gate.set()
    await world.env.settle()
    assert first.response.attachments and others.response.attachments


async def test_a_slow_answer_is_deferred_in_time(world, monkeypatch):
    monkeypatch.setattr("cogs.common.call.PATIENCE", 0)
    async with world.at_once():
        card = await world.ann.slash(world.channel, "challenge", opponent=world.ben)
        refused = await world.ann.slash(world.channel, "challenge", opponent=world.ann)
        assert card.deferred and refused.deferred
    assert "Challenge" in text(card)
    assert "against themselves" in refusal(refused)


async def test_two_slow_challenges_at_once_leave_one_card(world, monkeypatch):
    monkeypatch.setattr("cogs.common.call.PATIENCE", 0)
    async with world.at_once():
        for _ in range(2):
            await world.ann.slash(world.channel, "challenge", opponent=world.ben)
    (card,) = world.posts("Waiting for Ben")
    assert "Match on" in text(await world.click(world.ben, card, "Accept"))
    assert text(await world.run(world.mod, "mod matches")).count("Ann vs Ben") == 1


async def test_a_result_that_counts_during_a_long_replay_is_kept(world, database, monkeypatch):
    for _ in range(2):
        await world.play(world.ann, world.ben)
    await world.wait(WEEK)
    save = ratings._Saving.save

    def overtaken(self, ids):
        save(self, ids)
        monkeypatch.setattr(ratings._Saving, "save", save)
        rules.record(replace(self._ctx, moves=[]), 2, 1)
        save(self, ids)  # The replay's older figures land on top.

    monkeypatch.setattr(ratings, "SMALL_PLAYERS", 2)
    monkeypatch.setattr(ratings._Saving, "save", overtaken)
    await world.run(world.mod, "mod void", match="1", reason="Practice")
    played = [(0, ["Ann"], ["Ben"], 1), (1, ["Ben"], ["Ann"], 1)]
    assert await world.values() == approx(paper.replay(played, 1))


async def test_a_process_tends_only_its_own_shards(world):
    for guild in 4 << 22, 5 << 22:
        load("date,winner,loser\n2025-01-01,A,B\n", guild=guild)
    world.bot.settings = world.bot.settings.model_copy(update={"shard_count": 2, "shard_ids": [1]})
    await world.tick()
    untended = "SELECT DISTINCT guild_id FROM chore WHERE due_at = 0"
    assert await world.ask(lambda ctx: ctx.db.column(untended)) == [4 << 22]
