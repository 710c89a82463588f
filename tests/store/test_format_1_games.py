"""A game in any state of format 1 still shows, and its old buttons still work.

Game 4 of the dump is Ann's report of a win over Ben. Most tests rewrite it before the migration.
"""

from functools import partial

import pytest

from tests.support import paper
from tests.support.components import press
from tests.support.format_1 import open_format_1
from tests.support.world import DAY, labels, refusal, text

UNREPORTED = """
UPDATE fixture SET origin = 'challenge', state = 'offered', reports = 0, reporter_id = NULL,
    result = NULL, played_at = NULL WHERE id = 4;
UPDATE seat SET confirmed = 0 WHERE fixture_id = 4;
"""
ARRANGED = """
UPDATE fixture SET origin = 'challenge', accepted = 1 WHERE id = 4;
UPDATE seat SET agreed = 1 WHERE fixture_id = 4;
"""
ANN, BEN = 1, 3


def in_state(state, by="NULL"):
    script = f"UPDATE fixture SET state = '{state}', acted_by = {by} WHERE id = 4;"
    if state != "accepted":
        script += "DELETE FROM chore WHERE kind = 'deadline';"
    if state not in ("accepted", "disputed"):
        script += "UPDATE seat SET open = 0 WHERE fixture_id = 4;"
    return script


OFFER_BUTTONS = {"Accept": "accept:4", "Decline": "decline:4", "Cancel": "cancel:4"}
PLAY_BUTTONS = {"I won": "result:4:1", "I lost": "result:4:0", "Cancel": "cancel:4"}
ACCEPTED = UNREPORTED + ARRANGED + in_state("accepted", BEN)
REOPENED = ARRANGED + in_state("accepted", ANN)  # It kept the withdrawn result, and Ann's word.


@pytest.fixture
def format_1(world, database, monkeypatch):
    return partial(open_format_1, world, database, monkeypatch)


async def show(world, member, game=4):
    return await press(world, member, world.channel, f"show:{game}")


async def wins(world):
    """This season's, of Ann and of Ben."""
    board = await world.board()
    return board["Ann"].wins, board["Ben"].wins


async def test_an_offer_is_accepted_and_played(world, format_1):
    card = await format_1(UNREPORTED, OFFER_BUTTONS)
    assert "Yours to accept" in text(await world.run(world.ben, "challenges"))
    assert "already in" in refusal(await world.click(world.ann, card, "Accept"))
    card = await world.click(world.ben, card, "Accept")
    assert "Match on" in text(card)
    await world.click(world.ben, card, "I lost")
    assert "Match #5" in text(card) and await wins(world) == (1, 0)


@pytest.mark.parametrize("rows", [ACCEPTED, REOPENED], ids=["accepted", "reopened"])
async def test_an_accepted_game_takes_either_result(world, format_1, rows):
    await format_1(rows, PLAY_BUTTONS)
    card = await show(world, world.ben)
    assert "Match on" in text(card) and "Asking to cancel" not in text(card)
    await world.click(world.ben, card, "I won")
    assert "Ben beat Ann" in text(card) and "Corrected" not in text(card)
    await world.wait(DAY)
    assert await wins(world) == (0, 1)


@pytest.mark.parametrize("rows", [ACCEPTED, REOPENED], ids=["accepted", "reopened"])
async def test_an_old_cancel_button_takes_both_sides(world, format_1, rows):
    card = await world.click(world.ben, await format_1(rows, PLAY_BUTTONS), "Cancel")
    assert "Asking to cancel: Ben" in text(card)
    await world.click(world.ann, card, "Cancel")
    assert "Match cancelled" in text(card)


@pytest.mark.parametrize(
    ("rows", "promise", "title", "record"),
    [(ARRANGED, "it counts", "Match #5", (1, 0)), ("", "it lapses", "Result lapsed", (0, 0))],
    ids=["arranged", "unarranged"],
)
async def test_an_unanswered_report_ends_as_promised(world, format_1, rows, promise, title, record):
    await format_1(rows)
    card = await show(world, world.ben)
    assert "Ann beat Ben" in text(card) and promise in text(card)
    await world.wait(DAY)
    assert title in text(card) and await wins(world) == record


async def test_withdrawing_an_arranged_report_puts_the_match_back_on(world, format_1):
    assert "Match on" in text(await world.click(world.ann, await format_1(ARRANGED), "Withdraw"))


@pytest.mark.parametrize("rows", [ARRANGED, ""], ids=["arranged", "unarranged"])
@pytest.mark.parametrize("settled_by", ["ben", "mod"])
async def test_a_dispute_waits_until_it_is_settled(world, format_1, rows, settled_by):
    await format_1(rows + in_state("disputed", BEN))
    await world.wait(2 * DAY)
    card = await show(world, world.ben)
    assert "Reported by Ann" in text(card) and "Disputed by Ben" in text(card)
    if settled_by == "ben":
        await world.click(world.ben, card, "Concede")
    else:
        await world.click(world.mod, await world.run(world.mod, "mod disputes"), "Ben won")
        await world.tick()
    assert "Match #5" in text(card)
    assert await wins(world) == ((1, 0) if settled_by == "ben" else (0, 1))


@pytest.mark.parametrize(
    ("rows", "is_corrected"),
    [
        ("", False),
        ("UPDATE fixture SET late = 1 WHERE id = 1;", False),
        (
            "UPDATE fixture SET result = 0, score = NULL WHERE id = 1;"
            "UPDATE seat SET rating = 1234 WHERE fixture_id = 1;",
            True,
        ),
    ],
    ids=["counted", "late", "corrected"],
)
async def test_a_counted_game_shows_the_record(world, format_1, rows, is_corrected):
    await format_1(rows)
    card = await show(world, world.ann, game=1)
    played = [(0, ["Ann"], ["Guest"], 1), (0, ["Ann"], ["Ben"], 1)]
    before, after = (paper.replay(played[:count], 0)["Ann"][0] for count in (1, 2))
    assert "Match #2" in text(card) and "Ann beat Ben 3–1" in text(card)
    assert f"{before:.0f} → {after:.0f}" in text(card)
    assert ("Corrected by a moderator" in text(card)) == is_corrected
    assert "against Ben" in text(await world.click(world.ann, card, "Why?"))
    assert "Only a moderator" in refusal(await press(world, world.ann, world.channel, "fix:1"))
    assert "Accept" in labels(await world.click(world.ben, card, "Rematch"))


async def test_a_void_game_shows_as_void_until_it_is_restored(world, format_1):
    await format_1()
    card = await show(world, world.cat, game=2)
    assert "~~Cat beat Ben~~" in text(card) and "Voided by a moderator" in text(card)
    await world.run(world.mod, "mod restore", match="3")
    await world.tick()
    assert "Voided" not in text(card) and "1500 → " in text(card)


ENDED = {
    "declined": (UNREPORTED + in_state("declined", BEN), "Declined by Ben"),
    "taken back": (UNREPORTED + in_state("cancelled", ANN), "Cancelled by Ann"),
    "cancelled by one": (ACCEPTED + in_state("cancelled", BEN), "Cancelled by Ben"),
    "called off": (ACCEPTED + in_state("cancelled"), "removed or changed"),
    "never accepted": (UNREPORTED + in_state("expired"), "Challenge expired"),
    "never played": (ACCEPTED + in_state("expired"), "Match expired"),
    "withdrawn": (in_state("withdrawn", ANN), "Withdrawn by Ann"),
    "lapsed": (in_state("lapsed"), "Not confirmed in time by Ben"),
    "dismissed": (in_state("dismissed"), "Dismissed by a moderator"),
}


@pytest.mark.parametrize(("rows", "words"), ENDED.values(), ids=ENDED)
async def test_an_ended_game_says_how_and_stays_ended(world, format_1, rows, words):
    old = await format_1(rows)
    assert "This one is over" in refusal(await world.click(world.ben, old, "Confirm"))
    card = await show(world, world.ben)
    assert words in text(card) and labels(card) == []
    assert "nothing open" in text(await world.run(world.ben, "challenges"))
