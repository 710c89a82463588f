"""Tournaments through the real bot: from sign-up to podium, with all that goes wrong on the way."""

from random import Random

import pytest

from tests.support.components import arguments, press
from tests.support.tables import crowd, entered, free_for_all
from tests.support.times import configure
from tests.support.tournaments import card_of, loses, on, pairs, signed_up, started
from tests.support.world import DAY, HOUR, WEEK, labels, refusal, text


@pytest.fixture
async def world(world):
    world.four = world.ann, world.ben, world.cat, world.dan
    return world


def playing(world, entrants=None):
    return {frozenset(m.name for m in pair) for pair in pairs(world, entrants or world.four)}


def names(*pairs):
    return {frozenset(pair.split()) for pair in pairs}


async def games(world):
    return {name: row.games for name, row in (await world.board()).items()}


async def test_a_knockout_is_seeded_by_rating_and_ends_with_a_podium_and_titles(world):
    for _game in range(4):
        await world.play(world.dan, world.ann)
    card = await started(world, world.four, third_place=True)
    assert playing(world) == names("Dan Ann", "Ben Cat")
    assert "Cup · Semi-final" in text(card_of(world, world.dan))
    assert "to win it all" in text(card) and card.attachments
    for loser in world.dan, world.cat, world.ben, world.cat:
        await loses(world, loser)
    await world.restart()

    [podium] = world.posts("Cup is over")
    assert "🥇 Ann\n🥈 Ben\n🥉 Dan" in text(podium)
    assert "Biggest upset: Ann beat Dan" in text(podium)
    assert "Titles \n🥇 Cup" in text(await world.run(world.ann, "profile"))
    assert "Titles" not in text(await world.run(world.cat, "profile"))


async def test_32_play_a_double_knockout_across_a_restart_with_no_staff(world):
    racers, chance = crowd(world, 32), Random(3)
    await started(world, racers, "double_knockout")
    losses = dict.fromkeys(racers, 0)
    while waiting := pairs(world, racers):
        for card, pair in zip(on(world), waiting, strict=True):
            losses[loser := chance.choice(pair)] += 1
            await world.click(loser, card, "I lost")
        await (world.restart if sum(losses.values()) == 32 else world.tick)()
    [champion] = [racer for racer, lost in losses.items() if lost < 2]
    assert f"🥇 {champion.name}" in text(world.posts("Cup is over")[0])
    assert len(world.posts("Match #")) == sum(losses.values()) in (62, 63)


async def test_the_unbeaten_finalist_who_loses_gets_a_second_final(world):
    await started(world, [world.ann, world.ben], "double_knockout")
    await loses(world, world.ben)
    await loses(world, world.ann)
    assert "Second final" in text(card_of(world, world.ann))


async def test_a_casual_game_never_counts_for_it_and_a_draw_is_played_again(world):
    await started(world, [world.ann, world.ben])
    official = card_of(world, world.ann)
    await world.click(world.ben, await world.accepted(world.ann, world.ben), "I lost")
    question = await world.run(world.ben, "report", opponent=world.ann, result="win")
    assert "A tournament's match" in text(question)
    await world.click(world.ann, await world.new_game(world.ben, question), "Confirm")
    await world.tick()
    assert [card.id for card in on(world)] == [official.id]

    await world.click(world.ann, official, "Draw")
    await world.click(world.ben, world.posts("Result to confirm")[0], "Confirm")
    await world.tick()
    assert playing(world) == names("Ann Ben") and (await games(world))["Ann"] == 3


async def test_check_in_leaves_out_the_absent_and_it_starts_by_itself(world):
    card = await signed_up(world, world.four[:3], start="in 2 hours", check_in=30, limit=3)
    assert "full" in refusal(await world.click(world.dan, card, "Sign up"))
    await world.wait(90 * 60)
    await world.restart()
    [call] = world.posts("Check in to keep")
    for member in world.ann, world.cat:
        await world.click(member, call, "Check in")
    await world.wait(30 * 60)
    assert playing(world) == names("Ann Cat")


async def test_an_outage_over_check_in_leaves_nobody_out(world):
    card = await signed_up(world, world.four, start="in 2 hours", check_in=30)
    await world.restart(after=3 * HOUR)
    assert "4 entrants" in text(card) and world.posts("Check in to keep")


async def test_a_no_show_is_reminded_and_then_forfeits_unrated(world):
    await started(world, world.four, time_per_match=60)
    await world.click(world.dan, card_of(world, world.dan), "I'm here")
    await world.wait(45 * 60)
    assert text(world.posts("⏰")[0]).startswith(f"⏰ {world.ann.mention} the tournament")
    await world.wait(15 * 60)
    assert world.posts("It goes to Dan")
    case = await world.run(world.mod, "mod disputes")
    assert "Overdue match" in text(case)
    await world.click(world.mod, case, "Walkover to Cat")
    await world.tick()
    assert playing(world) == names("Cat Dan") and await games(world) == {}

    await world.run(world.boss, "tournament reinstate", player=world.ann)
    await world.tick()
    assert playing(world) == names("Ann Dan")


async def test_when_both_are_absent_both_go_out_and_it_goes_on(world):
    await started(world, world.four, "double_knockout", time_per_match=60)
    await loses(world, world.cat)
    await world.wait(HOUR)
    await world.wait(HOUR)
    assert playing(world) == names("Ben Cat")


@pytest.mark.parametrize(
    "format", ["knockout", "double_knockout", "round_robin", "swiss", "game_night"]
)
async def test_one_that_everybody_walks_away_from_ends(world, format):
    card = await started(world, world.four, format)
    await world.click(world.ann, card_of(world, world.ann), "I won")
    [reported] = world.posts("Result to confirm")
    [opponent] = [member for member in world.four if member.mention in reported.content]
    await world.click(opponent, reported, "Dispute")
    for _week in range(6):
        await world.wait(WEEK)
    assert labels(card) == ["Everyone"] and not on(world)


async def test_a_correction_re_routes_what_is_unplayed(world):
    await started(world, world.four)
    number = await loses(world, world.dan)
    await loses(world, world.cat)
    assert playing(world) == names("Ann Ben")
    assert not (await world.run(world.mod, "mod edit", match=number, winner=world.dan)).followups
    await world.tick()
    assert playing(world) == names("Dan Ben")
    await world.run(world.mod, "mod void", match=number, reason="Not played")
    await world.tick()
    assert playing(world) == names("Ann Dan")
    await world.run(world.mod, "mod restore", match=number)
    await world.tick()
    assert playing(world) == names("Dan Ben")


async def test_a_correction_behind_games_played_is_a_moderators_choice(world):
    card = await started(world, world.four)
    number = await loses(world, world.dan)
    await loses(world, world.cat)
    await loses(world, world.ben)
    [question] = (await world.run(world.mod, "mod edit", match=number, winner=world.dan)).followups
    assert "They stay rated:\nFinal · Ann vs Ben" in text(question)
    await world.tick()
    assert "🥇 Ann" in text(card) and "waits for a moderator" in text(card)
    assert "A correction in Cup" in text(await world.run(world.mod, "mod disputes"))

    await world.click(world.mod, question, "Keep it as played")
    await world.tick()
    assert "🥇 Ann" in text(card) and "waits" not in text(card)
    await world.click(world.mod, question, "Re-route after all")
    await world.tick()
    assert playing(world) == names("Dan Ben") and world.posts("no longer stands")
    assert "Titles" not in text(await world.run(world.ann, "profile"))
    await loses(world, world.ben)
    assert "🥇 Dan" in text(card)
    assert await games(world) == {"Ann": 2, "Ben": 3, "Cat": 1, "Dan": 2}


async def test_a_swiss_round_that_nobody_has_begun_is_dealt_again(world):
    await started(world, world.four, "swiss")
    assert playing(world) == names("Ann Cat", "Ben Dan")
    number = await loses(world, world.cat)
    await loses(world, world.dan)
    assert playing(world) == names("Ann Ben", "Cat Dan")
    await world.run(world.mod, "mod edit", match=number, winner=world.cat)
    await world.tick()
    assert playing(world) == names("Cat Ben", "Ann Dan")


@pytest.mark.parametrize("how", ["banned", "erased", "left", "dropped", "retired", "merged"])
async def test_it_goes_on_whatever_becomes_of_an_entrant(world, how):
    card = await started(world, world.four)
    await loses(world, world.cat)
    if how == "banned":
        await world.run(world.mod, "mod ban", player=world.dan, reason="Rude")
    elif how == "erased":
        privacy = await world.run(world.dan, "privacy")
        for label in "Erase me", "Yes, erase me":
            await world.click(world.dan, privacy, label)
    elif how == "left":
        world.guild.remove_member(world.dan)
        await world.wait(DAY + HOUR)
    elif how == "dropped":
        await world.run(world.boss, "tournament drop", player=world.dan)
    elif how == "retired":
        mine = await world.click(world.dan, card, "My match")
        for label in "Withdraw", "Yes, withdraw":
            await world.click(world.dan, mine, label)
    else:
        await world.agree(world.mod, "mod merge", player="Dan", into=world.ben)
    await world.tick()
    assert playing(world) == names("Ann Ben")


async def test_a_guests_place_and_title_pass_to_the_member_that_they_become(world):
    card = await signed_up(world, [world.ann])
    await world.run(world.boss, "tournament add", guests="Gran")
    await world.run(world.boss, "tournament reseed", guest="Gran", seed=1)
    await world.tick()
    assert "1 Gran\n2 Ann" in text(card)
    await world.run(world.boss, "tournament start")
    await world.agree(world.mod, "mod merge", player="Gran", into=world.ben)
    await world.tick()
    await loses(world, world.ann)
    assert "🥇 Cup" in text(await world.run(world.ben, "profile"))


async def test_cancelling_and_disqualifying_can_be_taken_back(world):
    card = await started(world, world.four)
    await loses(world, world.cat)
    await world.agree(world.boss, "tournament cancel")
    await world.tick()
    assert not on(world) and "Cancelled" in text(card)
    await world.run(world.boss, "tournament resume", tournament="cup")
    await world.run(world.boss, "tournament disqualify", player=world.ann)
    await world.tick()
    assert playing(world) == names("Dan Ben")
    await world.run(world.boss, "tournament reinstate", player=world.ann)
    await world.tick()
    assert playing(world) == names("Ann Dan")
    assert "can't change" in refusal(await world.run(world.boss, "tournament add", guests="Late"))


async def test_a_team_is_entered_only_with_each_members_word(world):
    await world.run(world.boss, "ladder settings", team_size=2)
    card, others = await signed_up(world, []), crowd(world, 2)
    for captain, mate in (world.ann, world.ben), (world.cat, world.dan), others:
        reply = await captain.submit_modal(
            await world.click(captain, card, "Sign up"), {"0": [mate]}
        )
        if mate is not world.dan:
            await world.click(mate, reply.followups[0], "I'm in")
    await world.agree(world.boss, "tournament start")
    await world.tick()
    [match] = on(world)
    assert "Racer 02" in text(match) and "Dan" not in text(match)


async def test_a_game_night_deals_tables_as_people_come_and_go(world):
    await free_for_all(world, smallest_table=3, largest_table=3)
    card = await started(world, world.four, "game_night")
    [first] = pairs(world, world.four)
    [sitter] = set(world.four) - set(first)
    assert f"Waiting for the next round: {sitter.name}" in text(card)
    await entered(world, first[0], on(world)[0], first[0].name)
    await world.tick()
    await world.click(first[1], world.posts("Result to confirm")[0], "Confirm")
    await world.click(first[2], card, "I'm leaving")
    await world.wait(60)
    assert pairs(world, world.four) == [[m for m in world.four if m is not first[2]]]
    await world.click(world.boss, card, "End the night")
    await world.tick()
    assert f"🥇 {first[0].name}" in text(world.posts("Cup is over")[0])


async def test_unmerging_two_entrants_gives_both_their_places_back(world):
    card = await started(world, world.four, "round_robin")
    for loser in world.dan, world.cat:
        await loses(world, loser)
    before = playing(world)
    await world.agree(world.mod, "mod merge", player="Ann", into=world.ben)
    await world.tick()
    assert playing(world) != before
    await world.agree(world.mod, "mod unmerge", merge="merge:1")
    await world.tick()
    assert playing(world) == before and "waits for a moderator" not in text(card)


async def test_a_match_edited_to_other_players_leaves_the_bracket(world):
    await started(world, world.four)
    number = await loses(world, world.dan)
    await world.run(world.mod, "mod edit", match=number, remove="Ann", add=world.mod)
    await world.tick()
    assert playing(world) == names("Ann Dan", "Ben Cat")


async def test_the_claim_of_someone_since_disqualified_puts_nobody_out(world):
    await started(world, world.four, time_per_match=60)
    await world.click(world.ann, card_of(world, world.ann), "I won")
    await world.run(world.boss, "tournament disqualify", player=world.ann)
    await loses(world, world.cat)
    await world.wait(HOUR)
    assert (await games(world))["Ann"] == 1 and playing(world) == names("Dan Ben")


async def test_saying_here_at_the_last_minute_leaves_time_to_answer(world):
    await started(world, world.four[:2], time_per_match=60)
    await world.wait(59 * 60)
    await world.click(world.ben, card_of(world, world.ben), "I'm here")
    await world.wait(14 * 60)
    assert on(world)
    await world.wait(60)
    assert "🥇 Ben\n" in text(world.posts("Cup is over")[0]) and not world.posts("🥈")


async def test_its_matches_get_rooms_and_its_deleted_card_comes_back(world):
    await configure(world, match_rooms=True)
    card = await started(world, world.four)
    assert len(world.requests("POST", "/threads")) == 2
    world.env.backend.delete_message(world.channel.id, card.id)
    await world.run(world.boss, "tournament drop", player=world.dan)
    await world.tick()
    assert len(world.posts("to win it all")) == 1


async def test_old_buttons_are_no_way_out_of_a_bracket_or_into_another_team(world):
    card = await started(world, world.four)
    game, cup = arguments(card_of(world, world.ann), "Forfeit"), arguments(card, "My match")
    for custom_id, words in {
        f"cancel:{game}": "can't be cancelled",
        f"sign-off:{cup}": "It has started",
        f"join-team:{cup}:2": "isn't yours",
    }.items():
        assert words in refusal(await press(world, world.ann, world.channel, custom_id))
