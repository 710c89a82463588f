"""What each screen says of matches with more than two sides."""

import random
import re

import pytest

from bot.ladder.core.context import Person
from bot.ladder.views import explanations
from cogs.cards.why import why_card
from tests.support.placings import finished
from tests.support.tables import free_for_all
from tests.support.world import WEEK, labels, text


@pytest.fixture
async def four(world):
    await free_for_all(world)
    return world.ann, world.ben, world.cat, world.dan


async def why(world, member, number):
    with world.env.time_context():
        service = world.bot.service(world.guild.id, user=Person(member.id, member.name))
        card = why_card(await service.read(explanations.explain, number))
    assert len(card.embed.description) < 2000
    return f"{card.embed.title}\n{card.embed.description}".replace("**", "")


async def test_why_says_whom_you_beat_and_what_each_was_worth(world, four):
    await finished(world, *four)
    # Among newcomers, 1st to 4th become 1733.7 to 1266.3: 77.9 for each game.
    told = await why(world, world.ben, 1)
    assert "Why +78 in match #1?\nYou finished 2nd of 4. The odds gave you 25% to win." in told
    assert "+156 for beating Cat, Dan\n−78 for losing to Ann" in told
    assert (
        "3 games, in which you scored 2, where the ratings as the week began expected 1.5" in told
    )
    assert "each weighs 0.6 of a duel, so 1.8 in all" in told


async def test_why_leaves_out_those_who_share_last_place(world, four):
    await finished(world, *four, places=(1, 2, 2, 2))
    told = await why(world, world.ben, 1)
    assert "joint last of 4" in told and "−111 for losing to Ann" in told and "Cat" not in told


async def test_why_adds_up_at_any_size_and_agrees_with_history(world, four):
    chance, guests = random.Random(14), [f"{'*_' * 14}{n}" for n in range(63)]
    sizes = [64, 3, 12, 2, 5, 64, 4, 24]
    for size in sizes:
        ranks = [chance.randrange(size) for _ in range(size)]
        await finished(world, world.ann, *chance.sample(guests, size - 1), points=ranks)
    history = text(await world.run(world.ann, "history")).replace("−", "-")
    for number, size in enumerate(sizes, 1):
        told = (await why(world, world.ann, number)).replace("−", "-").replace("±", "+")
        change = re.match(r"Why (\S+)", told)[1]
        assert re.search(rf"(\S+) → \d+ · #{number} ", history)[1].replace("±", "+") == change
        if size > 2:
            assert sum(map(int, re.findall(r"^[-+]\d+", told, re.MULTILINE))) == int(change)


async def test_profile_board_and_history_speak_of_places(world, four):
    ann, ben, cat, dan = four
    await finished(world, ann, ben, cat, dan)
    await finished(world, ben, ann, cat, points=(12, 8, 8))
    await finished(world, cat, ben, ann, dan, "Gran", points=(9, 5, 5, 2, None))
    profile = text(await world.run(ann, "profile"))
    assert "Record 1 win in 3\nAverage place 1.7 of 4\nForm 1 2 2 latest" in profile
    assert "Streak 1 win" in text(await world.run(cat, "profile"))
    assert "0 wins in 2" in text(await world.run(ann, "leaderboard"))
    history = text(await world.run(ann, "history"))
    assert re.findall(r".* of \d+.* · \D.*", history)[:3] == [
        "🥈 joint 2nd of 5 (5 points) · won by Cat",
        "▫️ joint last of 3 (8 points) · won by Ben",
        "🥇 1st of 4 · ahead of Ben",
    ]
    assert (await world.run(ann, "chart", guest="Gran")).response.attachments


async def test_the_average_place_is_of_the_latest_matches(world, four, monkeypatch):
    monkeypatch.setattr("bot.ladder.views.profiles.PLACES_AVERAGED", 2)
    for places in (3, 1, 2), (1, 2, 3), (2, 1, 3):
        await finished(world, *four[:3], places=places)
    assert "1.5 of 3, in the last 2 matches" in text(await world.run(world.ann, "profile"))


async def test_head_to_head_is_by_who_finished_ahead(world, four):
    for places in (2, 3, 1, 4), (3, 4, 1, 2), (2, 2, 1, 4), (2, 2, 1, 2), (2, 1, 3, 4):
        await finished(world, world.ann, "Gran", world.cat, world.dan, places=places)
    told = text(await world.run(world.ann, "versus", guest_opponent="Gran"))
    assert "Ann leads 2–1, with 1 draw.\nNot counted: 1 match in which they shared last" in told
    assert "Gran 1st, Ann 2nd, of 4" in told and "to finish ahead" in told and "loss" not in told


async def test_suggestions_are_for_a_table(world, four):
    await finished(world, *four)
    reply = await world.run(world.ann, "suggest")
    assert text(reply).count("to finish ahead") == 3 and not labels(reply)


async def test_a_recap_tells_of_an_unlikely_winner(world, four):
    await world.run(world.boss, "ladder settings", announcements_channel=world.channel)
    for _ in range(4):
        await finished(world, *four)
    await finished(world, *reversed(four))
    await world.wait(WEEK)
    (recap,) = map(text, world.posts("the week"))
    assert "4 wins in 5" in recap
    assert re.search(r"Dan won a table of 4, with a (<1|\d)% chance", recap)
