"""Corrections, disputes, bans and merges."""

import random

import pytest

from bot.ladder.replay import ratings
from tests.support import paper
from tests.support.cli import load
from tests.support.components import press
from tests.support.world import DAY, WEEK, approx, labels, refusal, text


@pytest.fixture(params=["in the transaction", "as a long job"])
def either_way(request, monkeypatch):
    if request.param == "as a long job":
        monkeypatch.setattr(ratings, "SMALL_PLAYERS", 0)
        monkeypatch.setattr(ratings, "PLAYERS_PER_STEP", 2)


async def play_weeks(world, weeks, each):
    """Returns the matches as the scalar version takes them."""
    rolls, played = random.Random(1), []
    for week in range(weeks):
        await world.wait(WEEK if week else 0)
        for _ in range(each):
            winner, loser = rolls.sample([world.ann, world.ben, world.cat, world.dan], 2)
            await world.play(winner, loser)
            played.append((week, [winner.name], [loser.name], 1))
    return played


async def test_flipping_an_old_game_equals_having_played_it_right(world, either_way):
    played = await play_weeks(world, 5, 10)
    week, winner, loser, _ = played[2]
    played[2] = week, winner, loser, 0
    reply = await world.run(
        world.mod, "mod edit", match="3", winner=getattr(world, loser[0].lower())
    )
    assert await world.values() == approx(paper.replay(played, 4))
    assert f"Edited #3: {loser[0]} beat {winner[0]}" in text(reply)
    assert "Moved most" in text(reply)


async def test_void_restore_and_a_changed_date_replay_exactly(world, either_way):
    played = await play_weeks(world, 3, 4)
    await world.run(world.mod, "mod void", match="#2", reason="never played")
    assert await world.values() == approx(paper.replay(played[:1] + played[2:], 2))
    assert world.posts("Voided by a moderator")
    await world.run(world.mod, "mod restore", match="2")
    await world.run(world.mod, "mod edit", match="12", date="2025-12-24")
    await world.run(
        world.mod, "mod record", winner=world.ann, loser=world.ben, draw=True, date="2 Jan 2026"
    )
    played = [*played[:-1], (-1, *played[-1][1:]), (0, ["Ann"], ["Ben"], 0.5)]
    assert await world.values() == approx(paper.replay(played, 2))
    log = text(await world.run(world.mod, "mod log"))
    assert all(part in log for part in ("Mod\nVoided #2", "Reason: never played", "Restored #2"))


async def test_bad_corrections_are_refused(world):
    await world.play(world.ann, world.ben, score="3-1")
    pair = {"winner": world.ann, "loser": world.ben}
    for command, options, why in [
        ("mod void", {"match": "2", "reason": "x"}, "no match"),
        ("mod void", {"match": "9" * 30, "reason": "x"}, "no match"),
        ("mod restore", {"match": "1"}, "isn't void"),
        ("mod edit", {"match": "1"}, "changes nothing"),
        ("mod edit", {"match": "1", "winner": world.cat}, "didn't play"),
        ("mod edit", {"match": "1", "score": "0-3"}, "winner's score first"),
        ("mod record", pair | {"date": "2026-02-01"}, "in the future"),
        ("mod record", pair | {"date": "03/04/2025"}, "could be two dates"),
        ("mod record", pair | {"date": "March"}, "not a whole date"),
    ]:
        assert why in refusal(await world.run(world.mod, command, **options))


async def test_match_numbers_are_suggested(world):
    await play_weeks(world, 1, 12)
    await world.run(world.mod, "mod void", match="11", reason="x")

    async def offered(command, typed):
        choices = await world.mod.autocomplete(world.channel, command, "match", typed)
        return [choice["value"] for choice in choices]

    assert (await offered("mod void", ""))[:2] == ["12", "10"]
    assert await offered("mod void", "#1") == ["1", "10", "12"]
    assert await offered("mod restore", "") == ["11"]
    assert len(await offered("mod edit", "an")) == (await world.board())["Ann"].games


async def test_a_dispute_counts_for_nothing_until_a_moderator_settles_it(world):
    staff = world.guild.create_text_channel("staff")
    await world.run(world.boss, "ladder settings", moderators_channel=staff)
    report = await world.run(world.ann, "report", opponent=world.ben, result="win", score="2-0")
    await world.click(world.ben, report, "Dispute")
    await world.wait(2 * DAY)
    assert await world.board() == {}

    (case,) = staff.history()
    assert "Manage Messages" in refusal(await world.click(world.ann, case, "Ann won"))
    listed = await world.run(world.mod, "mod disputes")
    assert labels(listed) == ["Ann won", "Ben won", "Draw", "Dismiss", "Swap a player"]
    await world.click(world.mod, listed, "Ben won")
    assert "Match #1\nBen beat Ann\n" in text(report)
    (settled,) = staff.history()
    assert "Dispute settled" in text(settled) and labels(settled) == []
    too_late = await press(world, world.mod, world.channel, "settle:1:1")
    assert "settled already" in refusal(too_late)
    assert "Nothing is waiting" in text(await world.run(world.mod, "mod disputes"))


async def test_a_one_sided_run_is_flagged_once_and_voided_together(world):
    staff = world.guild.create_text_channel("staff")
    await world.run(world.boss, "ladder settings", moderators_channel=staff)
    await world.play(world.ann, world.cat)
    before = await world.values()
    for _ in range(22):
        await world.play(world.ann, world.ben)
        await world.wait(10)
    (alert,) = staff.history()
    assert "Ann won 10 of 10 matches against Ben" in text(alert)
    assert "22 of 22" in text(await world.run(world.mod, "mod disputes"))

    preview = await world.click(world.mod, alert, "Review and void")
    assert "Void 22 matches?" in text(preview)
    assert (await world.board())["Ann"].games == 23
    await world.click(world.mod, preview, "Yes, do it")
    assert await world.values() == approx(before)
    await world.agree(world.mod, "mod restore", match="7", all_voided_with_it=True)
    assert (await world.board())["Ann"].games == 23


async def test_an_even_rivalry_is_not_flagged(world):
    for index in range(24):
        await world.play(world.ann, world.ben, "win" if index % 3 else "loss")
    assert "Nothing is waiting" in text(await world.run(world.mod, "mod disputes"))


async def test_a_pairs_matches_are_voided_within_whole_days(world):
    for _ in range(5):
        await world.play(world.ann, world.ben)
        await world.wait(DAY)
    span = {"since": "2026-01-02", "until": "2026-01-04", "reason": "x"}
    done = await world.agree(
        world.mod, "mod void-pair", player=world.ben, opponent=world.ann, **span
    )
    assert "Voided 3 matches: #2, #3, #4" in text(done)


async def test_a_ban_refunds_opponents_exactly_and_can_be_lifted(world, either_way):
    played = await play_weeks(world, 3, 6)
    offer = await world.run(world.dan, "challenge", opponent=world.ann)
    await world.agree(
        world.mod, "mod ban", player=world.dan, reason="engine", void_since="2026-01-05"
    )
    expected = paper.replay([m for m in played if m[0] == 0 or m[1] != ["Dan"]], 2)
    assert await world.values() == approx({n: v for n, v in expected.items() if n != "Dan"})
    assert "cancelled" in text(offer)
    assert "banned" in refusal(await world.run(world.dan, "challenge", opponent=world.ann))
    await world.run(world.mod, "mod unban", player=world.dan)
    assert await world.values() == approx(expected)


async def test_a_preview_can_be_cancelled_survives_a_restart_and_expires(world):
    await world.play(world.ann, world.ben)
    pair = {"player": world.ann, "opponent": world.ben, "reason": "x"}
    cancelled, expired = [await world.run(world.mod, "mod void-pair", **pair) for _ in range(2)]
    await world.click(world.mod, cancelled, "Cancel")
    await world.wait(DAY)
    assert "expired" in refusal(await world.click(world.mod, expired, "Yes, do it"))
    preview = await world.run(world.mod, "mod void-pair", **pair)
    assert "Ann 1662 → unrated" in text(preview)
    await world.play(world.ann, world.ben)
    await world.restart()
    await world.click(world.mod, preview, "Yes, do it")
    assert (await world.board())["Ann"].games == 1


async def test_merging_an_imported_name_and_a_second_account(world, either_way):
    file = "date,winner,loser\n2025-12-30,annie,zed\n2025-12-31,zed,annie\n"
    load(file, guild=world.guild.id)
    await world.play(world.cat, world.ben)
    await world.play(world.cat, world.ann)
    (choice,) = await world.mod.autocomplete(world.channel, "mod merge", "player", "anni")
    assert "1W 1L" in text(await world.run(world.ben, "profile", guest=choice["value"]))
    await world.agree(world.mod, "mod merge", player=choice["value"], into=world.ann)
    await world.agree(world.mod, "mod merge", player="Cat", into=world.ann)

    played = [(0, ["Ann"], ["zed"], 1), (0, ["Ann"], ["zed"], 0), (0, ["Ann"], ["Ben"], 1)]
    assert await world.values() == approx(paper.replay(played, 0))
    assert "merged into one" in refusal(await world.run(world.mod, "mod restore", match="4"))
    assert "Nothing new" in load(file, guild=world.guild.id)


async def test_a_ban_or_a_merge_keeps_results_that_were_played(world):
    for loser in world.ben, world.cat:
        await world.click(world.ann, card := await world.accepted(world.ann, loser), "I won")
    await world.click(world.cat, card, "Dispute")
    await world.run(world.mod, "mod ban", player=world.ben, reason="Abuse")
    await world.agree(world.mod, "mod merge", player="Cat", into=world.dan)
    await world.wait(DAY)
    assert (await world.board())["Ann"].wins == 1
    assert "Disputed by Dan" in text(await world.run(world.mod, "mod disputes"))


async def test_a_dismissed_dispute_counts_for_nothing(world):
    card = await world.run(world.ann, "report", opponent=world.ben, result="win")
    await world.click(world.ben, card, "Dispute")
    await world.click(world.mod, await world.run(world.mod, "mod disputes"), "Dismiss")
    assert "Dismissed by a moderator" in text(card)
    assert await world.board() == {}
