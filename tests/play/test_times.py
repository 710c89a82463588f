"""Agreeing a time, and reminders."""

from datetime import UTC, datetime

import pytest

from tests.support.times import configure, proposed
from tests.support.world import DAY, HOUR, WEEK, labels, refusal, text


def at(day, hour, minute=0):
    return int(datetime(2026, 1, day, hour, minute, tzinfo=UTC).timestamp())


def sent(world, words):
    posts = world.requests("POST", "/messages")
    return [r.json["content"] for r in posts if words in ((r.json or {}).get("content") or "")]


@pytest.fixture
async def card(world):
    await configure(world, match_times=True, reminders=True, time_zone="Europe/Berlin")
    return await world.accepted(world.ann, world.ben)


async def agreed(world, card, typed):
    await proposed(world, world.ann, card, typed)
    await world.click(world.ben, world.posts("suit you")[-1], "That suits me")
    await world.tick()


async def test_a_default_ladder_has_no_times_reminders_or_rooms(world):
    card = await world.accepted(world.ann, world.ben)
    assert labels(card) == ["Score", "Cancel", "I won", "I lost", "Draw", "No result yet"]
    for _hour in range(0, WEEK, 12 * HOUR):
        await world.wait(12 * HOUR)
    assert not sent(world, "⏰") and not world.requests("POST", "/threads")


@pytest.mark.parametrize(
    ("typed", "time"),
    [
        ("tomorrow 8pm", at(2, 19)),
        ("Saturday 20:30", at(3, 19, 30)),
        ("in 2 hours", at(1, 2)),
        ("sat 3pm EST", at(3, 20)),
        ("2026-01-12 09:00", at(12, 8)),
        ("thursday 7pm", at(1, 18)),
        ("next thursday 7pm", at(8, 18)),
        ("tonight at 9", at(1, 20)),
        ("tonight 8:30", at(1, 19, 30)),
        ("tmrw 20h", at(2, 19)),
        ("friday 8pm America/New_York", at(3, 1)),
        (f"<t:{at(5, 5)}:F>", at(5, 5)),
    ],
)
async def test_a_time_is_read_in_the_ladders_zone_unless_it_names_one(world, card, typed, time):
    await agreed(world, card, typed)
    assert f"🗓️ <t:{time}:F>" in text(card)


@pytest.mark.parametrize(
    "typed",
    [
        "tomorrow",
        "tomorrow 7:30",
        "friday midnight",
        "sat 9 jan 8pm",
        "8",
        "yesterday 8pm",
        "1 June 8pm",
    ],
)
async def test_a_doubtful_time_is_refused_with_a_way_back(world, card, typed):
    reply = await proposed(world, world.ann, card, typed)
    assert refusal(reply) and labels(reply) == ["Try again"]
    assert "proposes" not in text(card)


async def test_only_the_time_that_was_shown_is_agreed_to(world, card):
    await proposed(world, world.ann, card, "tomorrow 8pm")
    stale = await world.click(world.ben, card, "Time")
    await proposed(world, world.ann, card, "tomorrow 9pm")
    assert "Another time" in refusal(await world.click(world.ben, stale, "That suits me"))
    assert "🗓️" not in text(card)


async def test_a_distant_time_keeps_the_match_open_and_goes_in_a_calendar(world, card):
    await agreed(world, card, "20 January 19:00")
    await world.wait(2 * WEEK)
    reply = await world.click(
        world.ann, await world.click(world.ann, card, "Time"), "Add to calendar"
    )
    entry = (await reply.response.attachments[0].read()).decode()
    assert "DTSTART:20260120T180000Z" in entry and "SUMMARY:Ladder: Ann – Ben" in entry


async def test_each_reminder_comes_once_across_restarts_and_errors(world):
    await configure(world, match_times=True, reminders=True, challenge_hours=168)
    card = await world.run(world.ann, "challenge", opponent=world.ben)

    async def hours(count):
        for _hour in range(count):
            await world.wait(HOUR)

    await world.wait(6 * DAY - 1)
    assert not world.posts("⏰")
    world.env.inject_error("POST", "/channels/*/messages", status=500)
    await hours(2)
    await world.restart(after=HOUR)
    [expiring] = world.posts("⏰")
    assert text(expiring).startswith(f"⏰ {world.ben.mention} your challenge expires")

    await world.click(world.ben, card, "Accept")
    await agreed(world, card, "in 3 hours")
    assert not world.posts("⏰")
    await world.wait(2 * HOUR + 45 * 60)
    assert world.posts("your match starts")
    await world.restart()
    await hours(5)
    await world.click(world.ann, card, "I won")
    await hours(25)
    assert "Match #1" in text(card) and not world.posts("⏰")
    once = "match starts", "no result yet", "unless you dispute it"
    assert [len(sent(world, words)) for words in once] == [1, 1, 1]


async def test_a_member_turns_their_reminders_off(world, card):
    await world.run(world.ann, "reminders", on=False)
    await world.wait(6 * DAY)
    [reminder] = world.posts("no result yet, and")
    assert text(reminder).startswith(f"⏰ {world.ben.mention} your")
    await world.click(world.ben, reminder, "Stop reminding me")
    await world.click(world.ann, card, "I won")
    await world.wait(20 * HOUR)
    assert len(sent(world, "⏰")) == 1
