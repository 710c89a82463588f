"""Archiving, tying and deleting ladders, and changing their team size."""

import json

from bot.ladder.core import matches
from bot.ladder.transfer import sweeping
from tests.support import paper
from tests.support.cli import ladder, load
from tests.support.world import DAY, WEEK, approx, labels, refusal, text
from tests.transfer.test_taking_back import column


async def test_archiving_and_reopening_keeps_the_channel_and_the_default(world):
    boss, home = world.boss, world.guild.create_text_channel("chess")
    for name in "Go", "Chess":
        await world.run(boss, "ladder create", name=name)
    await world.run(boss, "ladder default", ladder="Chess")
    await world.run(boss, "ladder channel", ladder="Chess", channel=home)
    archived = await world.run(boss, "ladder archive", ladder="Chess")
    assert "“Go” is the default meanwhile" in text(archived)
    assert (await world.ladder()).name == "Go"
    assert "archived" in refusal(await world.ann.slash(home, "challenge", opponent=world.ben))
    assert "now the default" in text(await boss.slash(home, "ladder reopen"))
    default = await world.ladder()
    assert (default.name, default.row.channel_id) == ("Chess", home.id)
    tied = await world.run(boss, "ladder channel", ladder="Go", channel=home)
    assert "unties “Chess”" in text(tied)


async def test_a_match_dated_past_the_archiving_stays_on_the_board(world):
    await world.play(world.ann, world.ben)
    await world.play(world.cat, world.ben)
    before = await world.values()
    await world.run(world.boss, "ladder archive")
    await world.wait(5 * WEEK)
    await world.run(world.mod, "mod edit", match="2", date="2026-01-22")
    played = [(0, ["Ann"], ["Ben"], 1), (3, ["Cat"], ["Ben"], 1)]
    assert await world.values() == approx(paper.replay(played, 3))
    await world.run(world.mod, "mod void", match="2", reason="x")
    assert await world.values() == approx(paper.replay(played[:1], 0))
    await world.run(world.mod, "mod restore", match="2")
    assert await world.values() == approx(paper.replay(played, 3))
    await world.run(world.mod, "mod edit", match="2", date="2026-01-01")
    assert await world.values() == approx(before)


async def test_deleting_a_ladder_says_what_is_lost_and_leaves_nothing_behind(world, database):
    boss, gold = world.boss, world.guild.create_role("Gold")
    load("date,winner,loser\n" + "2025-03-04,Yves,Zed\n" * 1200, guild=world.guild.id)
    await world.run(boss, "ladder tier", role=gold, rating=0)
    await world.establish(world.ann, world.ben)
    for other in world.cat, world.dan:
        await world.play(world.ann, other)
    await world.run(boss, "ladder create", name="Go")
    await world.play(world.dan, world.cat, ladder="Go")
    await world.run(boss, "ladder queue-panel")
    panel_id = world.channel.history()[-1].id
    await world.wait(WEEK)
    card = await world.accepted(world.ann, world.ben)
    assert world.roles_of(world.ann) == {gold.id}

    preview = await world.run(boss, "ladder delete", ladder="Ladder")
    for part in "1,234 matches", "6 players", "1 open match", "1 tier role", "can't be taken back":
        assert part in text(preview)
    await world.click(boss, preview, "Yes, do it")
    assert "“Go” is now the default" in text(preview)
    closed = {m.id: m.components for m in world.posts("This ladder was deleted.")}
    assert closed == {card.response.id: [], panel_id: []}
    assert world.roles_of(world.ann) == set()
    assert column(
        database, "SELECT count(*) FROM match UNION ALL SELECT count(*) FROM appearance"
    ) == [1, 2]
    assert not column(database, "SELECT name FROM player WHERE user_id IS NULL")
    await world.wait(2 * WEEK)
    assert list(await world.board()) == ["Dan", "Cat"]
    assert "Created" in text(await world.run(boss, "ladder create", name="Ladder"))
    ladder("check")


async def test_the_buttons_of_a_deleted_ladder_refuse_politely(world):
    card = await world.play(world.ann, world.ben)
    await world.agree(world.boss, "ladder delete", ladder="Ladder")
    for label in labels(card):
        assert refusal(await world.click(world.ann, card, label))
    await world.wait(2 * DAY)
    assert "1500 → 1662" in text(await world.play(world.ann, world.ben))


async def test_a_new_team_size_asks_first_and_no_open_game_counts(world):
    counted = await world.play(world.cat, world.dan)
    playing = await world.accepted(world.cat, world.ben)
    reported = await world.accepted(world.ann, world.ben)
    await world.click(world.ann, reported, "I won")
    preview = await world.run(world.boss, "ladder settings", team_size=2)
    for part in "1 reported result would", "dropped: Ann beat Ben", "Cancelled: Cat against Ben":
        assert part in text(preview)
    await world.click(world.boss, preview, "Yes, do it")
    assert "cancelled 2 open matches" in text(preview)
    rematch = await world.click(world.cat, counted, "Rematch")
    assert not world.posts("Accept") and "2 against 2" in refusal(rematch)
    await world.wait(2 * DAY)
    assert "Match cancelled" in text(playing) and "Match cancelled" in text(reported)
    assert set(await world.board()) == {"Cat", "Dan"}


async def test_a_result_reported_after_the_preview_is_not_dropped_unseen(world):
    card = await world.accepted(world.ann, world.ben)
    preview = await world.run(world.boss, "ladder settings", team_size=2)
    await world.click(world.ann, card, "I won")
    assert "just been reported" in refusal(await world.click(world.boss, preview, "Yes, do it"))
    await world.click(world.ben, card, "Confirm")
    assert "Match #1" in text(card)


async def test_deleting_names_its_tournament_however_many_newer_ones_other_ladders_have(world):
    async def cancelled(name, ladder):
        options = {"name": name, "format": "knockout", "ladder": ladder}
        await world.run(world.boss, "tournament create", **options)
        await world.agree(world.boss, "tournament cancel", tournament=name)

    for name in "Chess", "Go":
        await world.run(world.boss, "ladder create", name=name)
    await cancelled("Chess Cup", "Chess")
    for number in range(10):
        await cancelled(f"Go Cup {number}", "Go")
    preview = text(await world.run(world.boss, "ladder delete", ladder="Chess"))
    assert "Chess Cup goes too" in preview and "Go Cup" not in preview


async def test_a_deleted_ladder_is_left_out_even_before_it_is_swept_away(world, monkeypatch):
    await world.play(world.ann, world.ben)
    monkeypatch.setattr(sweeping, "sweep", lambda ctx: None)
    await world.agree(world.boss, "ladder delete", ladder="Ladder")
    assert await world.ask(lambda ctx: matches.suggestions(ctx, "1", void=False)) == []
    reply = await world.click(world.ann, await world.run(world.ann, "privacy"), "Download my data")
    data = json.loads(await reply.response.attachments[0].read())
    assert data["matches"] == data["challenges_and_reports"] == []
