"""Odds, stakes, explanations, head-to-heads and suggestions."""

import re
from contextlib import closing

import numpy as np
import pytest

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import stored
from bot.ladder.replay import odds
from bot.rating.arrays import Matches
from bot.rating.filters import newcomers
from bot.rating.forecast import Forecaster
from bot.rating.simulation import generate
from bot.records.chores import ChoreKind
from bot.store.engine.connection import Connection
from tests.support import paper, rules
from tests.support.cli import load
from tests.support.world import DAY, HOUR, WEEK, labels, refusal, text


def predictions(matches):
    return Forecaster(newcomers(30)).learn(matches)


@pytest.mark.parametrize("changed", [0, 700, 1999, 2000, 2300])
def test_no_prediction_uses_its_own_or_a_later_match(changed):
    matches, _ = generate(30, 2500, 0, 50 * WEEK, seed=1)
    result = np.append(matches.result[:changed], 1 - matches.result[changed:])
    reversed_after = Matches.two_sided(matches.played_at, result, matches.player, matches.side)
    one, other = predictions(matches), predictions(reversed_after)
    assert one[: changed + 1] == pytest.approx(other[: changed + 1], abs=1e-12)
    assert one[: changed + 1] == pytest.approx(predictions(matches.between(0, changed + 1)))
    assert one[changed + 1 :] != pytest.approx(other[changed + 1 :], abs=1e-3)


def test_the_odds_shown_one_match_at_a_time_are_those_of_a_rebuild():
    matches, _ = generate(30, 300, 0, 50 * WEEK, seed=2)
    forecaster, shown = Forecaster(newcomers(30)), []
    for index in range(len(matches)):
        shown += [*forecaster.predict(matches.between(index, index + 1)).pairs]
        forecaster.learn(matches.between(index, index + 1))
    assert shown == pytest.approx(predictions(matches))


def test_the_odds_approach_the_true_ones():
    matches, skill = generate(30, 6000, 0, 50 * WEEK, seed=3)
    first, second = skill[matches.player.reshape(-1, 2).T]
    truth = 0.02 + 0.96 / (1 + 10 ** ((second - first) / 400))  # One game in 25 is a draw.
    assert np.abs(predictions(matches) - truth)[3000:].mean() < 0.04


def test_swapping_the_sides_mirrors_the_odds():
    forecaster = Forecaster(newcomers(30))
    forecaster.learn(generate(30, 300, 0, WEEK, seed=4)[0])
    chances = forecaster.predict(
        Matches.of([(WEEK, [[1, 2], [3, 4]], (2, 1)), (WEEK, [[3, 4], [1, 2]], (2, 1))])
    ).pairs
    assert chances.sum() == pytest.approx(1)
    assert abs(chances[0] - 0.5) > 0.01


def chances(card):
    return [int(percent) for percent in re.findall(r"(\d+)% to win", text(card))]


@pytest.mark.parametrize(
    ("button", "stake"), [("I won", "win"), ("Draw", "draw"), ("I lost", "loss")]
)
async def test_the_stakes_on_a_challenge_are_what_then_happens(world, button, stake):
    await world.play(world.ann, world.cat)
    await world.wait(WEEK)
    await world.play(world.ann, world.ben)
    card = await world.accepted(world.ann, world.ben)
    promised = re.search(rf"{stake} (\S+)", text(card))[1]
    await world.click(world.ann, card, button)
    if stake != "loss":
        await world.click(world.ben, card, "Confirm")
    assert re.search(r"Ann\n\d+ → \S+ \((\S+)\)", text(card))[1] == promised


async def test_the_odds_follow_results_corrections_and_imports(world):
    async def odds():
        return chances(await world.run(world.ann, "versus", opponent=world.ben))

    assert chances(await world.accepted(world.ann, world.ben)) == [50, 50]
    for _ in range(4):
        await world.record(world.ann, world.ben)
    winning = await odds()
    assert winning[0] > 70
    for number in "1234":
        await world.run(world.mod, "mod edit", match=number, winner=world.ben)
    assert await odds() == winning[::-1]
    rows = f"2026-01-01,{world.ann.id},{world.ben.id}\n" * 40
    load(f"date,winner,loser\n{rows}", guild=world.guild.id)
    assert (await odds())[0] > 75


async def test_a_result_that_counts_during_a_rebuild_is_learnt_once(world):
    await world.play(world.ann, world.ben)
    follow = Forecaster.follow

    def interrupted(self, matches):
        monkeypatch.undo()
        with closing(Connection(world.bot.database.path)) as db, db.writing():
            rules.record(Context(db, world.now, world.guild.id, user=rules.MODERATOR), 1, 2)
        return follow(self, matches)

    async def rebuilt():
        await world.bot.database.write(
            lambda db: store.chores.schedule(db, ChoreKind.ODDS, 1, world.guild.id)
        )
        await world.tick()
        return await world.ask(lambda ctx: odds.chances(ctx, stored(ctx, 1), [[[1], [2]]]))

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(Forecaster, "follow", interrupted)
        assert await rebuilt() == pytest.approx(await rebuilt())
    assert (await world.board())["Ann"].wins == 2


async def test_imported_starting_ratings_set_the_odds(world):
    load(f"name,rating\n{world.ann.id},1900\n{world.ben.id},1400\n", guild=world.guild.id)
    assert chances(await world.run(world.ann, "challenge", opponent=world.ben))[0] > 75


async def test_why_gives_a_player_their_own_numbers(world):
    first = await world.play(world.ann, world.ben)
    assert "350 because you're new" in text(await world.click(world.ben, first, "Why?"))
    assert "didn't play" in refusal(await world.click(world.cat, first, "Why?"))
    await world.wait(11 * WEEK)
    upset = await world.play(world.ben, world.ann)
    again = await world.play(world.ben, world.cat)
    then, now = (paper.replay([(0, "A", "B", 1)], week) for week in (0, 11))
    lead = (now["A"][0] - now["B"][0]) / paper.SCALE
    expected = 1 / (1 + np.exp(paper.g(now["A"][1] / paper.SCALE) * lead))
    why = await world.click(world.ben, upset, "Why?")
    assert why.response.ephemeral
    assert expected < 0.35 and "a win was a real surprise" in text(why)
    assert f"RD was {now['B'][1]:.0f}, up from {then['B'][1]:.0f} after 10 weeks away" in text(why)
    assert f"Why {re.search(r'\((\+\d+)\)', text(upset))[1]} in match #2?" in text(why)
    assert "your 1 earlier game had moved you +" in text(
        await world.click(world.ben, again, "Why?")
    )


async def test_a_profile_says_how_many_games_are_needed_and_what_idling_did(world):
    await world.establish(world.ann, world.ben)
    await world.play(world.cat, world.ann, "draw")
    needed = int(re.search(r"about (\d+) more", text(await world.run(world.cat, "profile")))[1])
    for game in range(needed + 1):
        assert (await world.board())["Cat"].provisional or game >= needed - 2
        await world.play(world.cat, world.ann, "draw")
    assert not (await world.board())["Cat"].provisional
    before = (await world.board())["Ann"].rd
    await world.wait(6 * WEEK)
    after = (await world.board())["Ann"].rd
    grown = f"In 5 weeks without a match, RD has grown from {before:.0f} to {after:.0f}"
    assert grown in text(await world.run(world.ann, "profile"))


async def test_versus_and_export_leave_out_void_matches_and_survive_a_leaver(world):
    for result in ["win"] * 6 + ["loss"] * 2 + ["draw"]:
        await world.play(world.ann, world.ben, result)
        await world.wait(HOUR)
    for number in "12":
        await world.run(world.mod, "mod void", match=number, reason="Practice")
    world.guild.remove_member(world.ben)
    await world.wait(DAY)
    card = await world.run(world.cat, "versus", guest="Ben", opponent=world.ann)
    assert "Ann leads 4–2, with 1 draw" in text(card)
    assert sum(chances(card)) == 100
    assert card.response.attachments
    exported = await (await world.run(world.boss, "ladder export")).response.attachments[0].read()
    assert len(exported.splitlines()) == 1 + 7


async def test_suggestions_are_close_fresh_and_link_groups(world):
    eve, fay = world.member("Eve"), world.member("Fay")
    for _ in range(6):
        await world.play(world.ann, world.ben, "draw")
        await world.play(world.cat, world.dan, "draw")
        await world.play(eve, fay)
    card = await world.run(world.ann, "suggest")
    assert {*labels(card)[:2]} == {"Challenge Cat", "Challenge Dan"}
    assert "Challenge Ben" not in labels(card)
    assert text(card).count("different circles") == 3
    challenge = await world.click(world.ann, card, "Challenge Cat")
    assert world.cat.mention in challenge.response.content
    assert not challenge.response.ephemeral
    assert "Challenge Cat" not in labels(await world.run(world.ann, "suggest"))
    await world.wait(10 * WEEK)
    assert "nobody else active" in refusal(await world.run(world.ann, "suggest"))


async def test_a_late_match_shows_the_change_that_it_made_in_its_own_week(world):
    await world.wait(2 * WEEK)
    for _ in range(3):
        await world.play(world.ann, world.ben)
    card = await world.run(
        world.mod, "mod record", winner=world.ben, loser=world.ann, date="2026-01-01"
    )
    assert "rated in that week" in text(card) and "Ben\n1500 → 1662? (+162)" in text(card)
    assert "+162" in text(await world.run(world.ben, "history"))
    why = text(await world.click(world.ben, card, "Why?"))
    assert "Why +162" in why and "Its card said" not in why


async def test_why_says_when_a_card_has_been_overtaken(world):
    await world.play(world.ann, world.ben)
    card = await world.play(world.ann, world.ben)
    await world.run(world.mod, "mod void", match="1", reason="Practice")
    why = text(await world.click(world.ann, card, "Why?"))
    assert "Why +162" in why and "Its card said +86" in why


async def test_versus_after_a_reset_still_has_the_record(world):
    await world.play(world.ann, world.ben)
    await world.agree(world.boss, "ladder end-season", ratings="reset")
    assert "Ann leads 1–0" in text(await world.run(world.ann, "versus", opponent=world.ben))
