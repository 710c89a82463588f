"""Naming a guest, without splitting anyone's record."""

import pytest

from bot import store
from bot.files.dates import iso
from tests.cogs.isolation import stored
from tests.support.guests import offered, play_guest, report_guest
from tests.support.languages import pad_to_the_longest
from tests.support.record import recorded
from tests.support.world import DAY, labels, refusal, text


async def test_a_guest_is_found_however_the_name_is_typed(world):
    first = await report_guest(world, world.ann, " Mary  Jo")
    assert "Mary Jo is a new guest." in text(first)
    await world.click(world.dan, first, "Confirm")
    second = await play_guest(world, world.ben, "MARYJO", "loss")
    assert "Mary Jo is a guest." in text(second)
    assert await recorded(world) == ["Ann beat Mary Jo", "Mary Jo beat Ben"]
    assert set(await world.board()) == {"Ann", "Ben", "Mary Jo"}

    assert await offered(world, "") == ["Mary Jo"]
    assert await offered(world, "maryjo") == ["Mary Jo"]
    assert await offered(world, "Mray Jo") == ["Mary Jo", "New guest: Mray Jo"]
    assert await offered(world, "ben") == []
    for option in "guest", "guest_opponent":
        shown = text(await world.run(world.ann, "versus", **{option: "mary jo"}))
        assert "Ann leads 1–0." in shown


async def test_what_is_no_guests_name_is_refused(world):
    await world.play(world.ben, world.cat)
    for typed, why in {
        f"<@{world.ben.id}>": "mention",
        "@Ben": "mention",
        "\u200b \u2800": "at least one letter",
        "x" * 33: "up to 32",
        "Zed, Yan": "one plain name",
        "New guest: Zed": "one plain name",
        "b EN": "is Ben, a member",
        "ann": "is Ann, a member",
    }.items():
        assert why in refusal(await world.run(world.ann, "report", guest=typed, result="win"))
    assert "missing" in refusal(await world.run(world.ann, "report", result="win"))
    both = await world.run(world.ann, "report", opponent=world.ben, guest="Zed", result="win")
    assert "once" in refusal(both)


@pytest.mark.parametrize("ending", ["withdrawn", "lapsed"])
async def test_a_guest_whose_only_game_came_to_nothing_is_gone(world, ending):
    card = await report_guest(world, world.ann, "zed")
    assert await offered(world, "z") == ["zed", "New guest: z"]
    await (world.click(world.ann, card, "Withdraw") if ending == "withdrawn" else world.wait(DAY))
    assert f"Result {ending}" in text(card)
    assert await offered(world, "") == []
    assert await offered(world, "z", "profile") == []
    await play_guest(world, world.ann, "Zed")
    assert await recorded(world) == ["Ann beat Zed"]


async def test_a_misspelt_guest_is_merged_and_the_slip_then_finds_them(world):
    await play_guest(world, world.ann, "Zed")
    await play_guest(world, world.ben, "Zde")
    await world.agree(world.mod, "mod merge", player="Zde", into_guest="Zed")
    await play_guest(world, world.cat, "zde")
    assert await recorded(world) == ["Ann beat Zed", "Ben beat Zed", "Cat beat Zed"]
    refused = await world.run(world.mod, "mod merge", player="Ann", into_guest="Zed")
    assert "can't become a guest" in refusal(refused)


async def test_a_guest_who_joins_claims_their_record_and_answers_for_themselves(world):
    await play_guest(world, world.ann, "Zed")
    waiting = await report_guest(world, world.ben, "Zed")
    await world.run(world.cat, "claim", guest="Zed")
    await world.click(world.mod, await world.run(world.mod, "mod disputes"), "Approve")
    await world.tick()
    assert "Only the players" in refusal(await world.click(world.dan, waiting, "Confirm"))
    await world.click(world.cat, waiting, "Confirm")
    assert await recorded(world) == ["Ann beat Cat", "Ben beat Cat"]
    again = await world.run(world.ann, "report", guest="Zed", result="win")
    assert "is Cat, a member" in refusal(again)


@pytest.mark.parametrize("counted", [True, False])
async def test_a_moderator_erases_a_guests_name(world, database, counted):
    card = await report_guest(world, world.ann, "Zebedee")
    assert "open match" in refusal(await world.run(world.mod, "mod erase-guest", guest="Zebedee"))
    assert "isn't a guest" in refusal(await world.run(world.mod, "mod erase-guest", guest="Ann"))
    await (
        world.click(world.dan, card, "Confirm")
        if counted
        else world.click(world.ann, card, "Withdraw")
    )
    await world.agree(world.mod, "mod erase-guest", guest="zebedee")
    await world.tick()
    assert "Ann beat Former player" in text(card)
    assert "zebedee" not in str(stored(database)).lower()


async def test_a_moderator_records_guests_on_either_side(doubles):
    w = doubles
    form = await w.run(
        w.mod, "mod record", guest_winner="Zed", loser=w.ann, date="2025-12-30 19:00"
    )
    short = await w.mod.submit_modal(form, {"guests0": "Zed", "1": [w.ann, w.ben]})
    assert "full teams" in refusal(short)
    form = await w.click(w.mod, short, "Try again")
    await w.mod.submit_modal(form, {"guests0": "Zed, Yan", "1": [w.ann], "guests1": "Xi"})
    assert await recorded(w) == ["Zed & Yan beat Ann & Xi"]
    assert "2025-12-30T19:00" in await w.ask(lambda ctx: played_at(ctx, 1))


def played_at(ctx, number):
    return iso(store.matches.by_numbers(ctx.db, ctx.guild_id, [number])[0].played_at)


@pytest.mark.parametrize("guests", [0, 20])
async def test_twelve_a_side_with_the_longest_names_fits_every_card(world, guests, monkeypatch):
    pad_to_the_longest(monkeypatch)
    await world.run(world.boss, "ladder settings", team_size=12)
    members = [world.member("_*" * 15 + f"{n // 2:02}") for n in range(24 - guests)]
    ours, theirs = members[::2], members[1::2]
    names = ["_*" * 14 + f"g{n:03}" for n in range(guests)]
    teams = {"0": ours[1:], "1": theirs}
    teams |= {"guests0": ", ".join(names[::2]), "guests1": ", ".join(names[1::2])}
    form = await world.run(ours[0], "challenge", opponent=theirs[0])
    card = await ours[0].submit_modal(form, teams)
    for member in members[1:]:
        await world.click(member, card, "Accept")
    for member in members:
        await world.click(member, card, "Sub me out")
    await world.click(ours[0], card, "We won")
    assert "\nbeat\n" in text(card)
    assert "Swap a player" in labels(await open_case(world))
    for member in members[1 : len(members) // 2 + 1]:
        await world.click(member, card, "Confirm")
    assert len(card.response.embeds[0].fields) == 24


async def open_case(world):
    listing = await world.run(world.mod, "mod matches")
    return await world.mod.select(listing.response, ["1"])
