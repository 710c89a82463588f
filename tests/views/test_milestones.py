"""A result's card says what it reached, for only as long as that is known to be true."""

import re

import pytest

from tests.support.world import WEEK, text


def news(card):
    return re.findall("[👑🏅📈] (.*)", text(card))


async def placed_at_once(world):
    await world.run(world.boss, "ladder settings", placement_matches=1)


async def test_first_place_is_told_when_it_changes_hands(world):
    await placed_at_once(world)
    assert news(await world.play(world.ann, world.ben)) == ["Ann takes first place."]
    assert news(await world.play(world.ann, world.ben)) == []
    await world.wait(WEEK)
    told, ranks = [], []
    for _ in range(4):
        told.append(news(await world.play(world.ben, world.ann)))
        ranks.append((await world.board())["Ben"].rank)
    assert told.pop(ranks.index(1)) == ["Ben takes first place."]
    assert not any(told)


async def test_a_shared_lead_is_told_as_shared(world):
    await placed_at_once(world)
    card = await world.play(world.ann, world.ben, "draw")
    assert news(card) == [f"{name} takes a share of first place." for name in ("Ann", "Ben")]


async def test_a_tier_is_told_when_its_role_is_given(world):
    gold, bronze = world.guild.create_role("Gold"), world.guild.create_role("Bronze")
    await world.run(world.boss, "ladder tier", role=gold, rating=1600)
    await world.run(world.boss, "ladder tier", role=bronze, rating=1550)
    told = [news(await world.play(world.ann, world.ben)) for _ in range(6)]
    assert told == [[], [], [], [], [f"Ann reaches <@&{gold.id}>."], []]
    await world.tick()
    assert world.roles_of(world.ann) == {gold.id}
    assert f"\n<@&{gold.id}>\n" in text(await world.run(world.ben, "profile", player=world.ann))


async def test_a_peak_is_told_once_a_week_and_never_to_a_newcomer(world):
    closes = []
    for _ in range(2):
        for result in "win", "loss", "win", "loss", "win":
            assert news(await world.play(world.ann, world.ben, result)) == []
        closes.append(round((await world.board())["Ann"].rating))
        await world.wait(WEEK)
    peak, told, above = max(closes), [], []
    for result in ["win"] * 3 + ["loss"] * 2 + ["win"] * 9:
        card = await world.play(world.ann, world.ben, result)
        told.append([line for line in news(card) if line.startswith("Ann")])
        above.append(round((await world.board())["Ann"].rating) > peak)
    first = above.index(True)
    assert not all(above[first:]) and above[-1]
    assert told.pop(first) == [f"Ann passes their peak weekly close of {peak}."]
    assert not any(told)


@pytest.mark.parametrize("change", ["void", "edit", "void and restore", "void another"])
async def test_a_correction_takes_it_back(world, change):
    await placed_at_once(world)
    await world.play(world.ben, world.ann)
    card = await world.play(world.ann, world.ben)
    assert news(card) == ["Ann takes a share of first place."]
    if change == "edit":
        await world.run(world.mod, "mod edit", match="2", draw=True)
    else:
        number = "1" if change == "void another" else "2"
        await world.run(world.mod, "mod void", match=number, reason="x")
    if change == "void and restore":
        await world.run(world.mod, "mod restore", match="2")
    await world.tick()
    assert news(card) == []
