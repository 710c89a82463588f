"""Challenges and reports, as members meet them."""

import pytest

from tests.support.components import press
from tests.support.world import DAY, HOUR, WEEK, labels, refusal, text


async def test_a_whole_match_takes_one_typed_command(world):
    ann, ben = world.ann, world.ben
    card = await world.run(ann, "challenge", opponent=ben)
    assert labels(card)[:3] == ["Accept", "Decline", "Cancel"]
    assert f"<t:{world.now + DAY}:R>" in text(card)
    assert [user.id for user in card.response.message.mentions] == [ben.id]

    await world.click(ben, card, "Accept")
    await world.click(ann, card, "I won")
    assert ben.mention in world.channel.last_message.content
    await world.click(ben, card, "Confirm")

    assert "Match #1\nAnn beat Ben" in text(card)
    assert "Ann\n1500 → 1662? (+162) · rank 1" in text(card)
    assert "Ben\n1500 → 1338? (−162) · rank 2" in text(card)


async def test_two_newcomers_move_equally_and_grow_surer(world):
    await world.play(world.ann, world.ben)
    ann, ben = (await world.values()).values()
    assert ann[0] - 1500 == pytest.approx(1500 - ben[0])
    assert ann[1] == ben[1] < 350


async def test_a_score_is_shown_from_the_winners_side(world):
    card = await world.play(world.ann, world.ben, result="loss", score="4:6 6-3 5-7")
    assert "Ben beat Ann 6–4, 3–6, 7–5" in text(card)


async def test_bad_requests_are_refused_privately_and_leave_nothing(world):
    ann, ben = world.ann, world.ben
    robot = world.guild.add_member(world.env.create_user("Robot", bot=True))
    for command, options, why in [
        ("challenge", {"opponent": ann}, "themselves"),
        ("challenge", {"opponent": robot}, "bots can't play"),
        ("report", {"opponent": ann, "result": "win"}, "themselves"),
        ("report", {"opponent": ben, "result": "win", "score": "1-3"}, "1–3 is a loss, not a win"),
        ("report", {"opponent": ben, "result": "draw", "score": "2-1"}, "not a draw"),
        ("report", {"opponent": ben, "result": "win", "score": "easy"}, "not a score"),
        ("challenge", {"opponent": ben, "ladder": "Chess"}, "no ladder"),
        ("leaderboard", {}, "no ladder here yet"),
    ]:
        assert why in refusal(await world.run(ann, command, **options))


async def test_only_the_right_persons_click_counts(world):
    ann, ben, cat = world.ann, world.ben, world.cat
    offer = await world.run(ann, "challenge", opponent=ben)
    report = await world.run(ann, "report", opponent=cat, result="win")
    before = text(offer), text(report)
    for member, card, label in [
        *((cat, offer, label) for label in labels(offer)[:3]),
        *((ben, report, label) for label in labels(report)),
        (ann, offer, "Accept"),
        (ann, offer, "Decline"),
        (ben, offer, "Cancel"),
        (ann, report, "Confirm"),
        (ann, report, "Dispute"),
        (cat, report, "Withdraw"),
    ]:
        assert refusal(await world.click(member, card, label))
    assert (text(offer), text(report)) == before
    assert await world.board() == {}


async def test_two_clicks_on_confirm_rate_one_match(world):
    report = await world.run(world.ann, "report", opponent=world.ben, result="win")
    async with world.at_once():
        clicks = [await world.ben.click(report.response, label="Confirm") for _ in range(2)]
    assert "already been counted" in refusal(clicks[1])
    assert (await world.board())["Ann"].games == 1


async def test_after_a_challenge_the_losers_word_is_enough(world):
    card = await world.accepted(world.ann, world.ben)
    await world.click(world.ben, card, "I lost")
    assert "Ann beat Ben" in text(card)
    echo = await world.run(world.ann, "report", opponent=world.ben, result="win")
    assert "Counted as match #1" in text(echo)


async def test_without_a_challenge_even_a_loss_needs_confirming(world):
    card = await world.run(world.ann, "report", opponent=world.ben, result="loss")
    await world.wait(DAY)
    assert "Result lapsed" in text(card)
    assert await world.board() == {}


async def test_a_report_on_an_unaccepted_challenge_never_counts_by_itself(world):
    await world.run(world.ann, "challenge", opponent=world.ben)
    await world.run(world.ann, "report", opponent=world.ben, result="win")
    await world.wait(WEEK)
    assert await world.board() == {}


async def test_a_restart_keeps_buttons_and_fires_deadlines_once(world):
    ann, ben, cat, dan = world.ann, world.ben, world.cat, world.dan
    overdue = await world.accepted(cat, dan)
    await world.click(cat, overdue, "I won")
    ignored = await world.run(ann, "challenge", opponent=dan)
    await world.wait(20 * HOUR)
    offer = await world.run(ann, "challenge", opponent=ben)
    report = await world.run(ann, "report", opponent=cat, result="draw")

    await world.restart(after=5 * HOUR)
    await world.restart()
    assert "Match #1\nCat beat Dan" in text(overdue)
    assert "Challenge expired" in text(ignored)
    await world.click(ben, offer, "Accept")
    await world.click(cat, report, "Confirm")
    assert "Match on" in text(offer)
    assert "Match #2\nAnn drew with Cat" in text(report)
    assert (await world.board())["Dan"].games == 1


async def test_a_click_after_the_deadline_is_refused_before_any_tick(world):
    offer = await world.run(world.ann, "challenge", opponent=world.ben)
    await world.env.advance_time(DAY)
    assert "ran out" in refusal(await world.click(world.ben, offer, "Accept"))


async def test_reporting_one_opponent_leaves_another_untouched(world):
    offer = await world.accepted(world.ann, world.ben)
    await world.play(world.ann, world.cat)
    assert list(await world.board()) == ["Ann", "Cat"]
    assert "Match on" in text(offer)


@pytest.mark.parametrize(
    "steps",
    [
        "ben:Decline",
        "ann:Cancel",
        "wait",
        "ben:Accept,ben:Cancel,ann:Cancel",
        "ben:Accept,wait",
        "ben:Accept,ben:I lost",
        "ben:Accept,ben:I won,ann:Confirm",
        "ben:Accept,ben:I won,ann:Dispute",
        "ben:Accept,ben:I won,wait",
        "ben:Accept,ben:I won,ben:Withdraw,ann:Cancel,ben:Cancel",
    ],
)
async def test_however_a_challenge_ends_a_rematch_can_follow(world, steps):
    card = await world.run(world.ann, "challenge", opponent=world.ben)
    assert "already an open" in refusal(await world.run(world.ben, "challenge", opponent=world.ann))
    for step in steps.split(","):
        who, _, label = step.partition(":")
        await (world.click(getattr(world, who), card, label) if label else world.wait(WEEK))
    rematch = await world.accepted(world.ann, world.ben)
    await world.click(world.ann, rematch, "I lost")
    assert "Ben beat Ann" in text(rematch)


async def test_challenging_the_idle_changes_no_record_and_is_capped(world):
    replies = [
        await world.run(world.ann, "challenge", opponent=world.member(f"Idle {n}"))
        for n in range(20)
    ]
    assert [reply.response.ephemeral for reply in replies] == [False] * 10 + [True] * 10
    await world.wait(DAY)
    assert await world.board() == {}
    assert "nothing open" in text(await world.run(world.ann, "challenges"))


async def test_my_open_matches_are_listed_with_links(world):
    offer = await world.run(world.ben, "challenge", opponent=world.ann)
    report = await world.run(world.ann, "report", opponent=world.cat, result="win")
    await world.run(world.cat, "challenge", opponent=world.dan)
    listing = text(await world.run(world.ann, "challenges"))
    assert "Ben vs Ann\nYours to accept" in listing
    assert "Ann beat Cat\nNot confirmed yet" in listing
    assert str(offer.response.id) in listing
    assert str(report.response.id) in listing
    assert "Dan" not in listing


async def test_an_old_button_cannot_confirm_a_newer_report(world):
    ann, ben = world.ann, world.ben
    card = await world.accepted(ann, ben)
    for label in "Draw", "Withdraw", "I won":
        await world.click(ann, card, label)
    assert "withdrawn" in refusal(await press(world, ben, world.channel, "confirm:1:1"))
    assert await world.board() == {}
