"""Open challenges, who may challenge whom, unanswered challenges, and being away."""

import pytest

from tests.support.cli import ladder
from tests.support.times import configure
from tests.support.world import DAY, HOUR, WEEK, labels, refusal, text


@pytest.fixture
async def club(world):
    """Eight members, ranked in order, who have each played."""
    members = [world.member(f"No{rank}") for rank in range(1, 9)]
    rows = "".join(f"{m.name},{m.id},{3000 - 300 * at}\n" for at, m in enumerate(members))
    file = "start.csv", f"name,discord id,rating\n{rows}".encode()
    await world.click(world.boss, await world.run(world.boss, "ladder import", file=file), "Import")
    for better, worse in zip(members[::2], members[1::2], strict=True):
        await world.record(better, worse)
    assert [*await world.board()] == [member.name for member in members]
    return dict(enumerate(members, start=1))


async def rank(world, member):
    return (await world.board())[member.name].rank


async def test_an_open_challenge_is_taken_once_and_played_as_any_other(world):
    card = (await world.run(world.ann, "challenge")).response
    assert "Ann (1500?) is looking for a game" in text(card)
    assert "open challenge already" in text(await world.run(world.ann, "challenge"))
    assert "Only the players" in refusal(await world.click(world.ben, card, "Cancel"))
    async with world.at_once():
        await world.ben.click(card, label="Take it")
        await world.cat.click(card, label="Take it")
    assert "Match on" in text(card) and "Cat" not in text(card)
    await world.click(world.ben, card, "I lost")
    assert [*await world.board()] == ["Ann", "Ben"]


async def test_an_open_challenge_is_cancelled_or_expires(world):
    cancelled = await world.run(world.ann, "challenge")
    await world.click(world.ann, cancelled, "Cancel")
    ignored = await world.run(world.ann, "challenge")
    assert "Ann vs anyone" in text(await world.run(world.ann, "challenges"))
    await world.wait(DAY)
    assert "no longer looking" in text(cancelled)
    assert "Nobody took Ann's challenge" in text(ignored)


async def test_reach_limits_challenges_upwards_and_names_those_within_it(world, club):
    await configure(world, challenge_reach=2)
    refused = await world.run(club[8], "challenge", opponent=club[5])
    assert "No5 is number 5, and challenges here reach 2 places up" in text(refused)
    assert sorted(labels(refused)) == ["Challenge No6", "Challenge No7"]
    assert "you have a challenge" in text(await world.click(club[8], refused, "Challenge No6"))
    assert "you have a challenge" in text(await world.run(club[1], "challenge", opponent=club[8]))
    assert "reach 2" in text(await world.run(world.ann, "challenge", opponent=club[6]))
    assert "you have a challenge" in text(await world.run(world.ann, "challenge", opponent=club[7]))

    await world.run(club[7], "away", until="in 2 weeks")  # Who then takes up no place.
    assert "you have a challenge" in text(await world.run(club[8], "challenge", opponent=club[5]))


@pytest.mark.parametrize(("command", "label"), [("challenge", "Take it"), ("table", "Join")])
async def test_a_game_open_to_all_keeps_to_the_reach(world, club, command, label):
    await configure(world, challenge_reach=2)
    card = (await world.run(club[4], command)).response
    assert "reach 2 places" in text(await world.click(club[7], card, label))
    await world.click(club[6], card, label)
    assert "Match on" in text(card)


async def test_a_rematch_waits_for_the_pause_but_a_game_played_is_never_refused(world):
    await configure(world, rematch_hours=48)
    card = await world.play(world.ann, world.ben)
    for refused in (
        await world.click(world.ben, card, "Rematch"),
        await world.run(world.ann, "challenge", opponent=world.ben),
        await world.click(world.ben, await world.run(world.ann, "challenge"), "Take it"),
    ):
        assert f"You can try again <t:{world.now + 48 * HOUR}:R>" in text(refused)
    await world.play(world.ben, world.ann)
    await world.wait(48 * HOUR)
    assert "a challenge" in text(await world.run(world.ann, "challenge", opponent=world.ben))


async def test_a_role_is_needed_to_play(world):
    earlier = await world.run(world.ann, "challenge", opponent=world.ben)
    role = world.guild.create_role("Club")
    member = world.guild.add_member(world.env.create_user("Member"), roles=[role])
    await configure(world, player_role=role.id)
    for refused in (
        await world.run(world.ben, "challenge", opponent=member),
        await world.run(member, "challenge", opponent=world.ben),
        await world.run(world.ben, "report", opponent=member, result="win"),
        await world.run(world.ben, "challenge"),
        await world.click(world.ben, earlier, "Accept"),
        await world.click(world.ben, await world.run(member, "challenge"), "Take it"),
    ):
        assert "Ben doesn't have the role" in refusal(refused)


async def test_ignoring_challenges_costs_the_rank_until_a_match_but_never_rating(world, club):
    await configure(world, ignore_limit=2)
    before = await world.values()

    async def ignore():
        await world.run(club[3], "challenge", opponent=club[1])
        await world.wait(DAY)

    await ignore()
    await world.click(club[1], await world.run(club[2], "challenge", opponent=club[1]), "Decline")
    await ignore()
    assert await rank(world, club[1]) == 1
    await ignore()
    assert (await rank(world, club[1]), await rank(world, club[2])) == (None, 1)
    assert await world.values() == before
    listed = text(await world.run(world.mod, "mod unanswered"))
    assert "No1 · inactive until they play\nignored 3 · 2 in a row · declined 1" in listed

    await world.wait(WEEK)
    assert await rank(world, club[1]) is None
    await world.play(club[1], club[8])
    assert await rank(world, club[1]) == 1
    ladder("check")  # Which fails if a fresh replay gives another board.


async def test_by_default_nobody_keeps_count(world, club):
    for _ in range(4):
        await world.run(club[3], "challenge", opponent=club[1])
        await world.wait(DAY)
    assert await rank(world, club[1]) == 1
    assert "doesn't keep count" in refusal(await world.run(world.mod, "mod unanswered"))


async def test_away_holds_a_rank_up_to_the_limit_while_rd_grows(world):
    await configure(world, inactive_weeks=2, away_weeks=3)
    await world.play(world.ann, world.ben)
    await world.run(world.ann, "away", until="2026-06-01")
    rd = (await world.board())["Ann"].rd
    held = []
    for _week in range(7):
        await world.wait(WEEK)
        held.append((await rank(world, world.ann), await rank(world, world.ben)))
    assert held == [(1, 2)] * 2 + [(1, None)] * 3 + [(None, None)] * 2
    assert (await world.board())["Ann"].rd > rd
    ladder("check")  # Which fails if a fresh replay gives another board.


async def test_whoever_is_away_is_not_challenged_pinged_or_rated_by_silence(world):
    offered = await world.run(world.cat, "challenge", opponent=world.ann)
    agreed = await world.accepted(world.ben, world.ann)
    await world.run(world.ann, "away", until="14 January")
    await world.tick()
    assert "gone away" in text(offered)
    refused = await world.run(world.cat, "challenge", opponent=world.ann)
    assert "Ann is away. You can try again <t:1768348800:R>" in text(refused)

    sent = len(world.env.http_requests)
    await world.click(world.ben, agreed, "I won")
    await world.wait(DAY)
    assert not await world.board()
    assert "Result not confirmed" in text(agreed)
    allowed = [str((r.json or {}).get("allowed_mentions")) for r in world.env.http_requests[sent:]]
    assert any(str(world.ben.id) in one for one in allowed)
    assert not any(str(world.ann.id) in one for one in allowed)

    await world.run(world.ann, "challenge", opponent=world.dan)
    assert "You're here" in text(await world.run(world.ann, "away"))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("soon-ish", "can't read"),
        ("3/4", "Name the month"),
        ("2025-01-01", "has passed"),
        ("2030-01-01", "over a year"),
    ],
)
async def test_a_date_that_cannot_be_meant_is_refused(world, typed, words):
    assert words in refusal(await world.run(world.ann, "away", until=typed))


async def test_one_week_offline_or_an_outage_unranks_nobody(world, club):
    await configure(world, ignore_limit=2)
    for challenger in club[2], club[3], club[4]:
        await world.run(challenger, "challenge", opponent=club[1])
    await world.wait(DAY)
    await world.run(club[2], "challenge", opponent=club[1])
    await world.restart(after=2 * DAY)
    assert await rank(world, club[1]) == 1


async def test_going_away_after_a_result_is_no_way_out_of_it(world):
    await configure(world, rematch_hours=48)
    card = await world.accepted(world.ann, world.ben)
    await world.click(world.ann, card, "I won")
    assert "pause" in text(await world.run(world.ann, "challenge", opponent=world.ben))
    await world.run(world.ben, "away", until="2w")
    await world.wait(DAY)
    assert "Match #1" in text(card)
