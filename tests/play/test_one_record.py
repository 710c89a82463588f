"""An ordinary evening: every game is recorded once, with its own winner and score."""

import pytest

from tests.support.cli import load
from tests.support.record import recorded
from tests.support.world import DAY, HOUR, labels, refusal, text


async def reporting(world, member, opponent, result, **options):
    return await world.run(member, "report", opponent=opponent, result=result, **options)


async def test_two_games_with_one_winner_are_two_matches(world):
    ann, ben = world.ann, world.ben
    first = await reporting(world, ann, ben, "win", score="3-1")
    question = await reporting(world, ben, ann, "loss", score="0-3")
    assert question.response.ephemeral and "Ann beat Ben 3–1" in text(question)
    second = await world.new_game(ben, question)
    await world.click(ben, first, "Confirm")
    await world.click(ann, second, "Confirm")
    assert await recorded(world) == ["Ann beat Ben 3–1", "Ann beat Ben 3–0"]


async def test_both_reporting_one_game_is_one_match_on_one_card(world):
    card = await reporting(world, world.ann, world.ben, "win", score="3-1")
    await world.click(world.ben, await reporting(world, world.ben, world.ann, "loss"), "Same game")
    assert await recorded(world) == ["Ann beat Ben 3–1"]
    assert [message.id for message in world.channel.history(viewer=world.cat)] == [card.response.id]
    assert "Match #1" in text(card)


async def test_both_answering_another_game_about_one_game_are_asked_again(world):
    ann, ben = world.ann, world.ben
    await world.play(ann, ben)
    hers, his = await reporting(world, ann, ben, "win"), await reporting(world, ben, ann, "loss")
    await world.click(ann, hers, "Another game")
    await world.click(ben, his, "Another game")
    await world.click(ben, his, "Same game as 1")
    assert await recorded(world) == ["Ann beat Ben"] * 2


async def test_several_unconfirmed_results_are_confirmed_at_once(world):
    ann, ben = world.ann, world.ben
    cards = [await world.report(ann, ben, *said) for said in (["win"], ["loss"], ["draw"])]
    assert "word already" in refusal(await world.click(ann, cards[2], "Confirm all 3"))
    await world.click(ben, cards[2], "Confirm all 3")
    assert await recorded(world) == ["Ann beat Ben", "Ben beat Ann", "Ann drew with Ben"]
    assert all(f"Match #{n}" in text(card) for n, card in enumerate(cards, 1))


async def test_confirm_all_covers_only_what_its_card_showed(world):
    ann, ben = world.ann, world.ben
    first, second = [await world.report(ann, ben, "loss") for _ in range(2)]
    world.env.inject_error("PATCH", f"/channels/*/messages/{second.id}", status=500, times=None)
    await world.click(ann, first, "I won")
    assert "have changed" in refusal(await world.click(ben, second, "Confirm all 2"))
    assert await recorded(world) == []


@pytest.mark.parametrize("rematch", [True, False])
async def test_adding_a_score_afterwards_neither_doubles_a_game_nor_plays_the_next(world, rematch):
    ann, ben = world.ann, world.ben
    card = await world.accepted(ann, ben)
    await world.click(ben, card, "I lost")
    following = rematch and await world.accepted(ann, ben)
    await world.click(ben, await reporting(world, ben, ann, "loss", score="1-3"), "Same game")
    assert await recorded(world) == ["Ann beat Ben"]
    await world.click(ann, card, "Confirm")
    assert await recorded(world) == ["Ann beat Ben 3–1"]
    assert not rematch or "Match on" in text(following)


async def test_the_only_accepted_game_takes_a_report_without_a_question(world):
    await world.accepted(world.ann, world.ben)
    card = await reporting(world, world.ben, world.ann, "loss", score="1-3")
    assert "Match #1\nAnn beat Ben 3–1" in text(card)
    assert [message.id for message in world.channel.history()] == [card.response.id]


async def test_a_game_is_no_longer_asked_about_after_three_hours_or_with_another_score(world):
    await world.play(world.ann, world.ben, score="3-1")
    card = await reporting(world, world.ann, world.ben, "win", score="3-2")
    await world.click(world.ben, card, "Confirm")
    await world.wait(3 * HOUR)
    assert "Another game" in labels(await reporting(world, world.ann, world.ben, "win"))
    await world.wait(1)
    assert "Confirm" in labels(await reporting(world, world.ann, world.ben, "win"))


@pytest.mark.parametrize("route", ["Fix", "/report"])
async def test_a_mistaken_loss_is_put_right_by_its_players(world, route):
    ann, ben = world.ann, world.ben
    card = await world.accepted(ann, ben)
    await world.click(ben, card, "I lost")
    if route == "Fix":
        await world.click(ben, await world.click(ben, card, "Fix"), "I won")
    else:
        await world.click(ben, await reporting(world, ben, ann, "win"), "Same game")
    assert "word already" in refusal(await world.click(ben, card, "Confirm"))
    assert await recorded(world) == ["Ann beat Ben"]
    await world.click(ann, card, "Confirm")
    assert await recorded(world) == ["Ben beat Ann"]
    assert "Fixed by its players" in text(card) and "Ben\n1500 → 1662? (+162)" in text(card)
    log = text(await world.run(world.mod, "mod log"))
    assert "The players fixed #1: Ben beat Ann (was: Ann beat Ben)" in log


async def test_a_game_that_was_not_played_is_struck_and_can_be_restored(world):
    card = await world.play(world.ann, world.ben)
    await world.click(world.ben, await world.click(world.ben, card, "Fix"), "Not played")
    await world.click(world.ann, card, "Confirm")
    assert await recorded(world) == [] and "Not played" in text(card)
    await world.run(world.mod, "mod restore", match="1")
    assert await recorded(world) == ["Ann beat Ben"] and "(+162)" in text(card)


@pytest.mark.parametrize("answer", ["Dispute", None])
@pytest.mark.parametrize(
    ("ruling", "winner"), [("Apply the fix", "Ben"), ("Keep the result", "Ann")]
)
async def test_a_fix_that_is_refused_or_ignored_goes_to_moderators(world, answer, ruling, winner):
    card = await world.play(world.ann, world.ben)
    await world.click(world.ben, await world.click(world.ben, card, "Fix"), "I won")
    await (world.click(world.ann, card, answer) if answer else world.wait(DAY))
    assert await recorded(world) == ["Ann beat Ben"]
    await world.click(world.mod, await world.run(world.mod, "mod disputes"), ruling)
    assert (await recorded(world))[0].startswith(winner)
    assert f"Match #1\n{winner} beat" in text(card) and "asks for a fix" not in text(card)


async def test_fixing_ends_after_a_day(world):
    card = await world.play(world.ann, world.ben)
    await world.wait(DAY - 1)
    menu = await world.click(world.ben, card, "Fix")
    await world.env.advance_time(1)
    assert "ran out" in refusal(await world.click(world.ben, menu, "I won"))


async def test_a_dispute_that_the_players_settle_is_settled_everywhere(world):
    ann, ben, staff = world.ann, world.ben, world.guild.create_text_channel("staff")
    await world.run(world.boss, "ladder settings", moderators_channel=staff)
    card = await world.report(ann, ben)
    await world.click(ben, card, "Dispute")
    listed = await world.run(world.mod, "mod disputes")
    assert "moderators have been told" in text(card)
    await world.click(ben, await reporting(world, ben, ann, "win"), "Same game")
    await world.click(ann, card, "Confirm")
    assert "settled already" in refusal(await world.click(world.mod, listed, "Ann won"))
    assert await recorded(world) == ["Ben beat Ann"]
    (case,) = staff.history()
    assert "Dispute settled\nBen beat Ann" in text(case) and labels(case) == []


@pytest.mark.parametrize(
    ("who", "label", "record"), [("ben", "Concede", ["Ann beat Ben"]), ("ann", "Withdraw", [])]
)
async def test_players_end_their_own_dispute(world, who, label, record):
    card = await world.report(world.ann, world.ben)
    await world.click(world.ben, card, "Dispute")
    await world.click(getattr(world, who), card, label)
    assert await recorded(world) == record
    assert "Nothing is waiting" in text(await world.run(world.mod, "mod disputes"))


async def test_with_no_channel_a_dispute_reaches_staff_when_they_next_use_the_bot(world):
    card = await world.report(world.ann, world.ben)
    await world.click(world.ben, card, "Dispute")
    assert "/mod disputes" in text(card)
    assert not (await world.run(world.cat, "help")).followups
    (reminder,) = (await world.run(world.mod, "help")).followups
    assert reminder.ephemeral and "1 dispute is waiting" in text(reminder)
    assert not (await world.run(world.mod, "help")).followups
    await world.click(world.mod, reminder, "Show disputes")
    assert "Ann won" in labels(reminder)


async def test_namesakes_can_be_told_apart(world):
    one, other = (world.guild.add_member(world.env.create_user(n), nick="Sam") for n in "xy")
    await world.click(other, await world.report(one, other), "Dispute")
    case = await world.run(world.mod, "mod disputes")
    assert labels(case)[:2] == ["Sam (1) won", "Sam (2) won"]
    assert f"Sam (1) is {one.mention}" in text(case) and f"Sam (2) is {other.mention}" in text(case)


async def test_recording_a_match_that_is_on_ends_it(world):
    for member in world.ann, world.ben:
        await world.run(member, "queue")
    (check,) = world.posts("Ready check")
    for member in world.ann, world.ben:
        await world.click(member, check, "Ready")
    await world.run(world.mod, "mod record", winner=world.ben, loser=world.ann)
    assert await recorded(world) == ["Ben beat Ann"]
    assert [text(m).split("\n")[0] for m in world.channel.history(viewer=world.cat)] == ["Match #1"]
    assert "Leave" in labels(await world.run(world.ann, "queue"))


async def test_recording_asks_about_a_reported_match_but_not_about_another_day(world):
    card = await world.report(world.ann, world.ben, score="2-1")
    pair = {"winner": world.ann, "loser": world.ben}
    await world.click(world.mod, await world.run(world.mod, "mod record", **pair), "Same game")
    assert "Match #1\nAnn beat Ben 2–1" in text(card)
    assert "Match #2" in text(await world.run(world.mod, "mod record", **pair, date="2025-12-30"))


async def test_the_loser_cannot_cancel_their_way_out(world):
    card = await world.accepted(world.ann, world.ben)
    await world.click(world.ben, card, "Cancel")
    assert "asked already" in refusal(await world.click(world.ben, card, "Cancel"))
    await world.click(world.ann, card, "I won")
    await world.wait(DAY)
    assert await recorded(world) == ["Ann beat Ben"]


async def test_a_request_to_cancel_can_be_taken_back(world):
    card = await world.accepted(world.ann, world.ben)
    await world.click(world.ann, card, "Cancel")
    await world.click(world.ann, card, "Play on")
    await world.click(world.ben, card, "Cancel")
    assert "Match on" in text(card)
    await world.click(world.ann, card, "Cancel")
    assert "Match cancelled" in text(card)


async def test_no_score_is_recorded_that_the_other_side_never_saw(world):
    card = await world.report(world.ann, world.ben, "loss")
    asked = await reporting(world, world.ben, world.ann, "win", score="21-0")
    await world.click(world.ben, asked, "Same game")
    assert await recorded(world) == [] and "Ben beat Ann 21–0" in text(card)
    await world.click(world.ann, card, "Confirm")
    assert await recorded(world) == ["Ben beat Ann 21–0"]


async def test_conflicting_scores_wait_for_the_other_side(world):
    card = await world.accepted(world.ann, world.ben)
    for member, score in (world.ann, "3-0"), (world.ben, "2-3"):
        await member.submit_modal(await world.click(member, card, "Score"), {"score": score})
        assert await recorded(world) == []
    await world.click(world.ann, card, "Confirm")
    assert await recorded(world) == ["Ann beat Ben 3–2"]


async def test_a_second_result_can_be_tapped_while_the_first_is_unconfirmed(world):
    first = await world.accepted(world.ann, world.ben)
    await world.click(world.ann, first, "I won")
    second = await world.accepted(world.ann, world.ben)
    await world.click(world.ben, second, "I won")
    await world.click(world.ann, second, "Confirm")
    assert await recorded(world) == ["Ben beat Ann"] and "Confirm" in labels(first)


async def test_a_counter_claim_never_wins_by_silence_and_its_withdrawal_restores_the_report(world):
    card = await world.accepted(world.ann, world.ben)
    for member in world.ann, world.ben:
        await world.click(member, card, "I won")
    await world.wait(DAY)
    assert await recorded(world) == [] and "Result disputed" in text(card)
    await world.click(world.ben, card, "Withdraw")
    await world.click(world.ben, card, "Confirm")
    assert await recorded(world) == ["Ann beat Ben"]


async def test_pings_go_once_answered_and_never_give_a_result(world):
    ann, ben = world.ann, world.ben
    card = await world.accepted(ann, ben)
    await world.click(ben, card, "I won")
    _, ping = world.channel.history()
    assert ping.content.startswith(ann.mention) and ping.content.endswith(str(card.response.id))
    assert "beat" not in ping.content
    await world.click(ben, card, "Withdraw")
    await world.click(ben, card, "I lost")
    (only,) = world.channel.history()
    assert "Ann beat Ben" in text(only)


async def test_an_open_cards_stakes_follow_other_results(world):
    card = await world.accepted(world.ann, world.ben)
    assert "win +162" in text(card).split("Ben")[0]
    await world.play(world.ann, world.cat)
    assert "win +86" in text(card).split("Ben")[0]
    await world.click(world.ben, card, "I lost")
    assert "1662 → 1748? (+86)" in text(card)


@pytest.mark.parametrize("taps", [["ben:Accept", "ann:I lost"], ["ben:I won", "ann:Confirm"]])
async def test_a_rematch_takes_three_taps(world, taps):
    card = await world.click(world.ann, await world.play(world.ann, world.ben), "Rematch")
    for who, label in (tap.split(":") for tap in taps):
        await world.click(getattr(world, who), card, label)
    assert await recorded(world) == ["Ann beat Ben", "Ben beat Ann"]
    assert len(world.channel.history()) == 2


async def test_both_tapping_rematch_is_one_accepted_game_and_one_tap_binds_nobody(world):
    last = await world.play(world.ann, world.ben)
    card = await world.click(world.ann, last, "Rematch")
    await world.click(world.ben, last, "Rematch")
    assert "Match on" in text(card)
    await world.click(world.ben, card, "I lost")
    await world.click(world.ann, await world.click(world.ann, card, "Rematch"), "I won")
    await world.wait(DAY)
    assert len(await recorded(world)) == 2


async def test_a_series_offers_its_final_scores_and_is_one_result(world):
    await world.run(world.boss, "ladder settings", best_of=5)
    assert "Won 3–2" in labels(await world.run(world.cat, "challenge", opponent=world.dan))
    card = await world.run(world.ann, "challenge", opponent=world.ben, best_of=3)
    await world.click(world.ben, card, "Accept")
    assert labels(card)[2:6] == ["Won 2–0", "Won 2–1", "Lost 0–2", "Lost 1–2"]
    await world.click(world.ben, card, "Lost 1–2")
    assert await recorded(world) == ["Ann beat Ben 2–1"] and "(+162)" in text(card)


@pytest.mark.parametrize("then", ["asks again", "waits"])
async def test_a_card_that_could_not_be_posted_traps_nobody(world, then):
    world.env.inject_error("POST", "/interactions/*", status=500, times=2)
    await world.ann.slash(world.channel, "challenge", opponent=world.ben)
    await (
        world.wait(60) if then == "waits" else world.run(world.ann, "challenge", opponent=world.ben)
    )
    (card,) = world.channel.history()
    await world.click(world.ben, card, "Accept")
    again = await world.run(world.ben, "challenge", opponent=world.ann)
    moved = await world.click(world.ben, again, "Show its card here")
    assert [message.id for message in world.posts("Match on")] == [moved.response.id]


async def test_staff_settle_cancel_and_swap_any_open_match(world):
    cards = [await world.accepted(world.ann, other) for other in (world.ben, world.cat)]

    async def opened(game):
        listing = await world.run(world.mod, "mod matches")
        await world.mod.select(listing.response, [game])
        return listing

    await world.click(world.mod, await opened("2"), "Cancel the match")
    assert "Dismissed by a moderator" in text(cards[1])
    form = await world.click(world.mod, await opened("1"), "Swap a player")
    await world.mod.submit_modal(form, {"out": ["2"], "in": [world.dan]})
    await world.click(world.mod, await opened("1"), "Dan won")
    assert await recorded(world) == ["Dan beat Ann"] and "Dan beat Ann" in text(cards[0])
    assert "No match is open" in text(await world.run(world.mod, "mod matches"))


async def test_a_game_that_was_imported_today_is_asked_about(world):
    load(f"date,winner,loser\n2026-01-01,{world.ann.id},{world.ben.id}\n", guild=world.guild.id)
    await world.wait(22 * HOUR)
    question = await reporting(world, world.ben, world.ann, "loss")
    assert "on record once, as match #1" in refusal(
        await world.click(world.ben, question, "Same game")
    )
    await world.play(world.ann, world.ben)
    assert await recorded(world) == ["Ann beat Ben"] * 2
    await world.wait(DAY)
    assert "Confirm" in labels(await reporting(world, world.ben, world.ann, "loss"))
