"""A game night: lobbies, finishing orders, points, guests, and the mistakes made with them."""

import pytest

from tests.support.languages import pad_to_the_longest
from tests.support.tables import (
    appoint_referee,
    crowd,
    entered,
    free_for_all,
    played,
    reseated,
    seated,
    tapped,
)
from tests.support.world import DAY, HOUR, controls, labels, refusal, text


@pytest.fixture
async def world(world):
    await free_for_all(world, largest_table=24)
    world.four = world.ann, world.ben, world.cat, world.dan
    return world


async def ratings(world, ladder=None):
    return {name: round(row.rating, 1) for name, row in (await world.board(ladder)).items()}


async def confirmed(world, card, *members):
    for member in members:
        await world.click(member, card, "Confirm")


def option(form, field, label):
    [menu] = [
        part["component"]
        for part in form.modal["components"]
        if part["component"]["custom_id"] == field
    ]
    return next(choice["value"] for choice in menu["options"] if choice["label"] == label)


async def removed(world, member, card, name):
    form = await world.click(member, card, "Players")
    return await member.submit_modal(form, {"remove": [option(form, "remove", name)]})


async def test_a_table_of_four_from_lobby_to_ratings(world):
    card = await seated(world, *world.four)
    assert text(card).count("25% to win") == 4
    assert "first +234 · last −234" in text(card)

    await entered(world, world.cat, card, "Dan", "Cat", "Ben")
    await confirmed(world, card, world.dan)
    assert "Match #" not in text(card)  # Half is not over half.
    await confirmed(world, card, world.ann)

    assert await ratings(world) == {"Dan": 1733.7, "Cat": 1577.9, "Ben": 1422.1, "Ann": 1266.3}
    assert "🥇 Dan 1734? (+234)" in text(card)
    assert "4th Ann 1266? (−234)" in text(card)
    await world.tick()
    assert not world.posts("is this result right?")


@pytest.mark.parametrize(
    ("taps", "expected"),
    [
        (["Ann", "Tie", "Ben", "Cat"], [1655.8, 1655.8, 1422.1, 1266.3]),
        (["Ann"], [1733.7, 1388.7, 1388.7, 1388.7]),
        (["Dan", "Undo", "Ann", "Tie", "Tie", "Ben", "Cat"], [1733.7, 1577.9, 1422.1, 1266.3]),
    ],
)
async def test_ties_a_lone_winner_and_mistaken_taps(world, taps, expected):
    card = await seated(world, *world.four)
    await entered(world, world.ann, card, *taps)
    await confirmed(world, card, world.cat, world.dan)
    assert await ratings(world) == dict(zip(["Ann", "Ben", "Cat", "Dan"], expected, strict=True))


async def test_twelve_take_thirteen_taps_across_a_restart(world):
    racers = crowd(world, 12)
    card = await seated(world, *racers)
    draft = await tapped(world, racers[0], card, *(racer.name for racer in racers[:5]))
    await world.restart()
    for label in [*(racer.name for racer in racers[5:11]), "Send"]:
        await world.click(racers[0], draft, label)
    await confirmed(world, card, *racers[1:7])
    assert [*(await ratings(world)).values()][:3] == [1785.0, 1727.6, 1677.1]


async def test_twenty_four_with_long_names_fit_every_card(world, monkeypatch):
    pad_to_the_longest(monkeypatch)
    racers = [world.member(f"{number:02}{'_*' * 15}") for number in range(24)]
    card = await seated(world, *racers)
    assert "Table playing" in text(card)  # It starts by itself when it is full.
    assert "full" in refusal(await world.click(world.ann, card, "Join"))
    draft = await tapped(world, racers[0], card)
    await racers[0].select(draft, ["23"])
    await world.click(racers[0], draft, "Send")
    await confirmed(world, card, *racers[1:13])
    fix = await world.click(racers[1], card, "Fix")
    await world.click(racers[1], fix, "Another result")
    await racers[1].select(fix.response, ["1"])
    await world.click(racers[1], fix, "Send")
    await world.tick()
    await world.click(racers[2], card, "Dispute")
    assert "asks for a fix" in text(card)
    assert "asks for a fix" in text(await world.run(world.mod, "mod disputes"))


async def test_points_high_or_low_with_a_non_finisher(world):
    card = await seated(world, *world.four)
    draft = await tapped(world, world.ann, card)
    form = await world.click(world.ann, draft, "Points")
    mistyped = await world.ann.submit_modal(form, {"0": "7o", "1": "1"})
    assert "“7o” is not a number of points for Ann" in refusal(mistyped)

    form = await world.click(world.ann, draft, "Points")
    await world.ann.submit_modal(form, {"0": "32,000", "1": "−1.5", "2": "9", "3": ""})
    assert "🥇 Ann · 32,000 points" in text(draft)
    await world.click(world.ann, draft, "Lowest wins instead")
    await world.click(world.ann, draft, "Send")
    await confirmed(world, card, world.cat, world.dan)

    assert [*await ratings(world)] == ["Ben", "Cat", "Ann", "Dan"]
    assert "🥇 Ben · −1.5 points" in text(card)
    assert "Dan · didn't finish" in text(card)


async def test_a_large_table_fills_in_a_sheet(world):
    racers = crowd(world, 6)
    card = await seated(world, *racers)
    draft = await tapped(world, racers[0], card)
    sheet = [f"{racer.name}: {10 * number}" for number, racer in enumerate(racers)]
    for lines, words in (sheet[1:], "line for Racer 01 is missing"), (["5", *sheet], "whose line"):
        form = await world.click(racers[0], draft, "Points")
        assert words in refusal(await racers[0].submit_modal(form, {"sheet": "\n".join(lines)}))
    form = await world.click(racers[0], draft, "Points")
    await racers[0].submit_modal(form, {"sheet": "\n".join(sheet[::-1])})
    assert "🥇 Racer 06 · 50 points" in text(draft)


async def test_two_people_entering_the_same_order_agree_and_another_order_corrects(world):
    card = await seated(world, *world.four)
    drafts = [await tapped(world, member, card, "Ann", "Ben", "Cat") for member in world.four[1:]]
    await entered(world, world.ann, card, "Ann", "Cat", "Ben")
    for member, draft in zip(world.four[1:], drafts, strict=True):
        await world.click(member, draft, "Send")
    assert [*await ratings(world)] == ["Ann", "Ben", "Cat", "Dan"]


async def test_a_draft_is_refused_once_the_players_have_changed(world):
    card = await seated(world, *world.four)
    draft = await tapped(world, world.ann, card, "Cat")
    await world.click(world.ben, card, "Leave")
    assert "have changed" in refusal(await world.click(world.ann, draft, "Send"))


async def test_a_lobby_needs_its_smallest_table_and_closes_when_empty(world):
    card = await seated(world, world.ann, world.ben)
    assert "It needs 1 more player." in text(card)
    assert {item["label"] for item in controls(card) if item.get("disabled")} >= {"Start", "Result"}
    assert "hasn't started yet" in text(await world.run(world.ben, "table"))
    assert "/table" in refusal(await world.run(world.ann, "challenge", opponent=world.ben))
    await world.click(world.ann, card, "Leave")
    await world.click(world.ben, card, "Leave")
    assert "Table closed" in text(card)


async def test_leaving_a_game_that_has_started_takes_someone_elses_word(world):
    card = await seated(world, *world.four)
    await world.click(world.ann, card, "Start")
    form = await world.click(world.ann, card, "Players")
    assert "remove" not in str(form.modal)
    await world.click(world.dan, card, "Leave")
    assert "Dan asks to leave" in text(card)
    assert "remove" not in str((await world.click(world.dan, card, "Players")).modal)

    stale = await world.click(world.ben, card, "Players")
    await world.click(world.dan, card, "Leave")
    gone = await world.ben.submit_modal(stale, {"remove": [option(stale, "remove", "Dan")]})
    assert "Dan stays" in refusal(gone)

    await world.click(world.dan, card, "Leave")
    await removed(world, world.ann, card, "Dan")
    assert "Dan" not in text(card)


async def test_again_is_one_next_game_which_people_leave_and_join(world):
    first = await played(world, *world.four)
    second = (await world.click(world.ann, first, "Again")).response
    assert "4 of 24 seats" in text(second)
    assert "next table" in text(await world.click(world.ben, first, "Again"))
    await removed(world, world.ben, second, "Dan")  # He has gone home.
    await world.click(world.mod, second, "Join")
    await entered(world, world.ann, second, "Mod", "Cat", "Ben")
    await confirmed(world, second, world.cat, world.ben)
    games = {name: row.games for name, row in (await world.board()).items()}
    assert games == {"Ann": 2, "Ben": 2, "Cat": 2, "Dan": 1, "Mod": 1}


async def test_nobody_farms_a_table_that_has_gone_home(world):
    first = await played(world, *world.four)
    second = (await world.click(world.ann, first, "Again")).response
    await entered(world, world.ann, second, "Ann")
    await world.wait(DAY + 1)
    assert (await world.board())["Ann"].games == 1
    assert "Result lapsed" in text(second)

    await world.wait(4 * HOUR)
    assert "1 of 24 seats" in text(await world.click(world.ann, first, "Again"))


async def test_an_unanswered_result_counts_where_all_had_joined(world):
    card = await seated(world, *world.four)
    await entered(world, world.ann, card, "Ann")
    await world.wait(DAY + 1)
    assert "Match #1" in text(card)


async def test_a_fix_reorders_a_counted_table(world):
    card = await played(world, *world.four)
    fix = await world.click(world.dan, card, "Fix")
    for label in "Another result", "Dan", "Cat", "Ben", "Send":
        await world.click(world.dan, fix, label)
    await confirmed(world, card, world.ann, world.ben)
    assert await ratings(world) == {"Dan": 1733.7, "Cat": 1577.9, "Ben": 1422.1, "Ann": 1266.3}


async def test_a_guest_is_typed_once_and_picked_after_that(world):
    card = await seated(world, world.ann, world.ben)
    await reseated(world, world.ann, card, guests="Gran, Sam")
    await entered(world, world.ann, card, "Gran", "Ann", "Ben")
    await confirmed(world, card, world.ben)
    assert [*await ratings(world)] == ["Gran", "Ann", "Ben", "Sam"]

    other = await seated(world, world.cat)
    form = await world.click(world.cat, other, "Players")
    await world.cat.submit_modal(form, {"regulars": [option(form, "regulars", "Gran")]})
    assert "Gran 1734?" in text(other)


async def test_a_moderator_seats_others_and_records_their_game(world):
    card = await seated(world, world.mod)
    await reseated(world, world.mod, card, members=[world.ann, world.ben], guests="Gran")
    await entered(world, world.mod, card, "Gran", "Ben")
    assert [*await ratings(world)] == ["Gran", "Ben", "Ann"]
    assert "members" not in str(
        (await world.click(world.ann, await seated(world, world.ann), "Players")).modal
    )


async def test_staff_who_play_are_players(world):
    card = await seated(world, world.mod, world.ann, world.ben)
    await entered(world, world.mod, card, "Mod")
    assert "Result to confirm" in text(card)


async def test_a_moderator_upholds_or_reorders_a_disputed_table(world):
    for ruling, winner in (
        (["Count it as reported"], "Ann"),
        (["Enter the result", "Dan", "Send"], "Dan"),
    ):
        card = await seated(world, *world.four)
        await entered(world, world.ann, card, "Ann")
        for member in world.cat, world.dan:
            await world.click(member, card, "Dispute")
        case = await world.run(world.mod, "mod disputes")
        for label in ruling:
            await world.click(world.mod, case, label)
        await world.tick()
        assert f"🥇 {winner}" in text(card)


async def test_a_ban_takes_one_player_from_a_table_and_leaves_the_rest(world):
    card = await seated(world, *world.four)
    await world.click(world.ann, card, "Start")
    await world.run(world.mod, "mod ban", player=world.ben, reason="Rude")
    await world.tick()
    assert "Table playing" in text(card)
    assert "Ben" not in text(card)


async def test_teams_at_a_table(world):
    await world.run(world.boss, "ladder create", name="Duos", kind="free-for-all", team_size=2)
    racers = crowd(world, 6)
    card = await seated(world, *racers, ladder="Duos")
    [menu] = [item for item in controls(card) if item["type"] == 3]
    await racers[0].select(card, [menu["options"][index]["value"] for index in (0, 5)])
    draft = await tapped(world, racers[0], card)
    assert {"Racer 01 & Racer 06", "Racer 02 & Racer 05"} < set(labels(draft))
    for label in "Racer 01 & Racer 06", "Send":
        await world.click(racers[0], draft, label)
    await confirmed(world, card, *racers[1:4])
    assert set([*await ratings(world, "Duos")][:2]) == {"Racer 01", "Racer 06"}


async def test_a_lobby_on_a_ladder_for_duels_becomes_an_ordinary_game(world):
    await world.run(world.boss, "ladder create", name="Duels")
    card = await seated(world, world.ann, world.ben, ladder="Duels")
    await world.click(world.ben, card, "I lost")
    assert [*await ratings(world, "Duels")] == ["Ann", "Ben"]


async def test_a_referee_records_a_table_but_not_their_own_or_a_disputed_one(world):
    await appoint_referee(world, referee := world.member("Ref"))
    card = await seated(world, *world.four)
    await entered(world, referee, card, "Dan")
    await world.tick()
    assert "Refereed by Ref" in text(card)

    own = await seated(world, referee, world.ann, world.ben)
    await entered(world, referee, own, "Ref")
    assert "Result to confirm" in text(own)

    card = await seated(world, *world.four)
    draft = await tapped(world, referee, card, "Dan")
    await entered(world, world.ann, card, "Ann")
    await world.click(world.ben, card, "Dispute")
    assert "disputed" in refusal(await world.click(referee, draft, "Send"))


@pytest.mark.parametrize("gone", ["kept a seat", "asked to leave"])
async def test_whoever_may_have_gone_home_is_asked_about(world, gone):
    if gone == "kept a seat":
        card = await world.click(world.ann, await played(world, *world.four), "Again")
    else:
        card = await seated(world, *world.four)
        await world.click(world.ann, card, "Start")
        await world.click(world.dan, card, "Leave")
        await reseated(world, world.ann, card, guests="Gran")
    draft = await tapped(world, world.ann, card, "Cat", "Ann", "Ben", "Send")
    assert "This puts Dan last" in text(draft)
    await world.ann.select(draft, ["3"])
    await world.click(world.ann, draft, "Send")
    await confirmed(world, card, world.ben)
    assert "🥇 Cat" in text(card) and "🥉 Ben" in text(card) and "Match #" in text(card)
    assert "Dan" not in text(card)


async def test_the_same_result_at_a_second_table_is_asked_about(world):
    await played(world, *world.four)
    card = await seated(world, *world.four[::-1])
    draft = await tapped(world, world.ben, card, "Ann", "Ben", "Cat", "Send")
    assert "Counted as match #1" in text(draft)
    await world.click(world.ben, draft, "Same game")
    assert "Table open" in text(card)


async def test_a_result_that_comes_too_late_is_kept_for_the_moderators(world):
    card = await seated(world, *world.four)
    await entered(world, world.ann, card, "Ann", "Ben", "Cat")
    await confirmed(world, card, world.ben)
    await entered(world, world.dan, card, "Dan", opener="Another result")
    await world.tick()
    assert "Dan says: Dan beat" in text(card)
    assert "Dan says: Dan beat" in text(await world.run(world.mod, "mod disputes"))


async def test_points_and_their_direction_are_remembered(world):
    async def with_points(card, *taps):
        draft = await tapped(world, world.ann, card)
        form = await world.click(world.ann, draft, "Points")
        await world.ann.submit_modal(form, {"0": "70", "1": "72", "2": "75", "3": "80"})
        for label in taps:
            await world.click(world.ann, draft, label)
        return draft

    card = await seated(world, *world.four)
    await with_points(card, "Lowest wins instead", "Send")
    await world.tick()
    assert "🥇 Ann · 70" in text(await tapped(world, world.ben, card, opener="Another result"))
    assert "🥇 Ann · 70" in text(await with_points(await world.click(world.ann, card, "Again")))


@pytest.mark.parametrize("cells", [("25.000", "24,900"), ("25.000", "900"), ("1,500", "2,25")])
async def test_thousands_that_could_be_fractions_are_refused(world, cells):
    draft = await tapped(world, world.ann, await seated(world, *world.four))
    form = await world.click(world.ann, draft, "Points")
    reply = await world.ann.submit_modal(form, dict(zip("01", cells, strict=True)))
    assert "thousands or a fraction" in refusal(reply)


async def test_a_referee_runs_a_whole_night_from_outside(world):
    await appoint_referee(world, referee := world.member("Ref"))
    card = await seated(world, *world.four)
    await entered(world, referee, card, "Dan")
    await world.tick()
    await entered(world, referee, await world.click(referee, card, "Again"), "Cat")
    assert {row.games for row in (await world.board()).values()} == {2}


async def test_a_mistyped_guest_is_noticed_and_merged_without_losing_the_table(world):
    card = await seated(world, world.ann, world.ben)
    await reseated(world, world.ann, card, guests="Gran and Sam")
    await entered(world, world.ann, card, "Gran")
    await confirmed(world, card, world.ben)
    card = await seated(world, world.ann, world.ben)
    await reseated(world, world.ann, card, guests="Grna")
    assert "Did you mean Gran?" in text(card)
    await world.agree(world.mod, "mod merge", player="Grna", into_guest="Gran")
    await world.tick()
    assert "Table open" in text(card) and "Gran 1734?" in text(card)


async def test_beating_new_guests_night_after_night_raises_an_alert(world):
    for night in range(8):
        card = await seated(world, world.ann)
        await reseated(world, world.ann, card, guests=f"Left {night}, Right {night}")
        await entered(world, world.ann, card, "Ann")
        await world.tick()
        await confirmed(world, card, world.dan)
    await world.tick()
    assert "It's honest play" in labels(await world.run(world.mod, "mod disputes"))


async def test_only_staff_seat_others_and_not_from_a_game_that_they_are_playing(world):
    card = await seated(world, world.mod, world.ann, world.ben)
    form = await world.click(world.mod, card, "Players")
    await world.click(world.ann, card, "Start")
    refused = await world.mod.submit_modal(form, {"members": [world.dan]})
    assert "Members take their own seats" in refusal(refused)


async def test_nobody_is_left_out_who_has_since_said_that_they_play(world):
    card = await world.click(world.ann, await played(world, *world.four), "Again")
    draft = await tapped(world, world.ann, card, "Cat", "Ann", "Ben", "Send")
    await world.click(world.dan, card, "Join")
    assert "have changed" in refusal(await world.ann.select(draft, ["3"]))


async def test_a_withdrawn_result_is_not_listed_once_its_table_is_gathering_again(world):
    card = await seated(world, world.ann, world.ben, world.cat)
    await entered(world, world.ann, card, "Ann", "Ben")
    await world.click(world.ann, card, "Withdraw")
    await world.click(world.cat, card, "Leave")
    await removed(world, world.ann, card, "Cat")
    assert "Table open" in text(card)
    for member, command in (world.ann, "challenges"), (world.boss, "mod matches"):
        assert "Ann vs Ben" in text(await world.run(member, command))
