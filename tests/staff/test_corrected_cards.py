"""After a correction, a match's card and the log say what is true."""

import re

from tests.support.record import team_game
from tests.support.world import WEEK, text


def change(shown, name):
    return re.search(rf"{name}\n\d+ → \S+ \((\S+)\)", text(shown))[1]


async def in_history(world, member, number):
    shown = text(await world.run(member, "history"))
    return re.search(rf"(\S+) → \d+ · #{number} ", shown)[1]


async def test_a_restored_match_shows_what_it_does_now(world):
    await world.play(world.ann, world.cat)
    card = await world.play(world.ann, world.ben)
    assert change(card, "Ann") == "+86"
    for number in "21":
        await world.run(world.mod, "mod void", match=number, reason="x")
    await world.run(world.mod, "mod restore", match="2")
    assert change(card, "Ann") == "+162" and "Restored by a moderator" in text(card)


async def test_every_card_of_a_bulk_void_is_marked(world):
    cards = [await world.play(world.ann, world.ben, "draw") for _ in range(30)]
    await world.agree(world.mod, "mod void-pair", player=world.ann, opponent=world.ben, reason="x")
    assert all("Voided by a moderator" in text(card) for card in cards)


async def test_an_edited_card_is_marked_and_keeps_its_changes(world):
    card = await world.play(world.ann, world.ben, score="3-1")
    await world.run(world.mod, "mod edit", match="1", score="3-2")
    assert "Ann beat Ben 3–2\nCorrected by a moderator" in text(card)
    await world.run(world.mod, "mod edit", match="1", winner=world.ben)
    assert (change(card, "Ann"), change(card, "Ben")) == ("−162", "+162")


async def test_a_backdated_win_on_a_large_ladder_shows_its_own_gain(world, monkeypatch):
    monkeypatch.setattr("bot.ladder.replay.ratings.SMALL_PLAYERS", 0)
    await world.wait(2 * WEEK)
    for _ in range(4):
        await world.play(world.ann, world.ben)
    card = await world.record(world.ann, world.cat, date="2026-01-01")
    assert change(card, "Ann") == "+162" == await in_history(world, world.ann, 5)


async def test_a_change_of_time_alone_is_logged_with_both_times(world):
    await world.record(world.ann, world.ben, date="2025-12-30 18:00")
    await world.run(world.mod, "mod edit", match="1", date="2025-12-30 19:30")
    log = text(await world.run(world.mod, "mod log"))
    assert "on 2025-12-30 19:30 (was: Ann beat Ben on 2025-12-30 18:00)" in log


async def test_a_page_of_5v5_edits_is_logged_whole(world):
    card, ours, theirs = await team_game(world, 5, prefix="A_name_as_long_as_Discord_lets_"[:30])
    for member in [*ours, theirs[0]]:
        await world.click(member, card, "We won" if member in ours else "We lost")
    for turn in range(8):
        winner = (theirs, ours)[turn % 2][0]
        await world.run(
            world.mod, "mod edit", match="1", winner=winner, score="9-7", reason="r" * 200
        )
    log = text(await world.run(world.mod, "mod log"))
    assert "…" not in log and all(member.name in log for member in ours + theirs)
    assert log.count("(was: a win for the other side, 9–7 on 2026-01-01)") == 5


async def test_restore_suggests_by_name(world):
    for number, loser in enumerate([world.ben, world.cat], start=1):
        await world.play(world.ann, loser)
        await world.run(world.mod, "mod void", match=str(number), reason="x")
    for typed, numbers in ("be", ["1"]), ("ann", ["2", "1"]), ("dan", []):
        choices = await world.mod.autocomplete(world.channel, "mod restore", "match", typed)
        assert [choice["value"] for choice in choices] == numbers


async def test_later_cards_follow_a_correction_and_untouched_ones_are_not_edited(world):
    other = await world.play(world.dan, world.member("Eve"))
    _, later = await world.play(world.ann, world.ben), await world.play(world.ann, world.cat)
    await world.run(world.mod, "mod void", match="2", reason="x")
    assert change(later, "Ann") == "+162" and "Recalculated" in text(later)
    assert not world.requests("PATCH", f"/channels/{world.channel.id}/messages/{other.id}")
    await world.run(world.mod, "mod restore", match="Ben")
    assert change(later, "Ann") == "+86" and "Recalculated" not in text(later)


async def test_a_seasons_preview_and_its_podium_agree(world):
    for _ in range(6):
        await world.play(world.ann, world.ben, "draw")
    await world.wait(WEEK)
    preview = await world.run(world.boss, "ladder end-season")
    scores = re.findall(r"score (\d+)", text(preview))
    await world.click(world.boss, preview, "Yes, do it")
    (podium,) = world.posts("season 1\n")
    assert len(scores) == 2 and re.findall(r"score (\d+)", text(podium)) == scores


async def test_a_profile_says_what_a_tier_role_still_takes(world):
    await world.play(world.ann, world.ben)
    assert "tier role" not in text(await world.run(world.ann, "profile"))
    await world.run(world.boss, "ladder tier", role=world.guild.create_role("Top"), top=1)
    assert "play 4 more matches" in text(await world.run(world.ann, "profile"))
