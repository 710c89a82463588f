"""No tap lands on a different, harsher button because the card changed under the finger."""

from itertools import zip_longest
from random import Random

from bot.ladder.play import showing
from bot.ladder.play.moves import MOVES
from bot.records.games import State
from tests.support import tables
from tests.support.world import controls, labels

# The others only open something, ask for something, or take back the tapper's own word.
# Join is for those without a seat, who have no other button to aim at.
COMMITTING = {"accept", "decline", "confirm", "confirm-all", "dispute", "result"}
COMMITTING |= {"result-of-series", "step-in", "start-table"}


def name(button):
    return button["custom_id"].partition(":")[0]


def meaning(button):
    """Confirm's id names the very result that it confirms. To dispute is the same for any."""
    if name(button) == "result":  # Whichever ballot it is from.
        return button["custom_id"].rpartition(":")[0]
    return name(button) if name(button) in ("dispute", "step-in") else button["custom_id"]


def grid(card):
    return [
        [None if button.get("disabled") else dict(button) for button in row["components"]]
        for row in card.components
    ]


def traps(before, after):
    """Whether the channel holds the card's top still, or its bottom."""
    rows = [*zip(before, after, strict=False), *zip(before[::-1], after[::-1], strict=False)]
    return [
        (old["label"], new["label"])
        for old_row, new_row in rows
        for old, new in zip_longest(old_row, new_row)
        if old and new and name(new) in COMMITTING and meaning(old) != meaning(new)
    ]


class Watched:
    """A card, checked at every change."""

    def __init__(self, world, card, seen):
        self.world, self.card, self.seen = world, card, seen
        self.game_id = int(controls(card)[0]["custom_id"].split(":")[1])

    async def state(self):
        return (await self.world.ask(showing.show, self.game_id)).game.state

    async def tap(self, member, label, *in_private):
        before, was = grid(self.card), await self.state()
        reply = await self.world.click(member, self.card, label)
        for private_label in in_private:
            await self.world.click(member, reply, private_label)
            await self.world.tick()
        now = await self.state()
        assert traps(before, grid(self.card)) == [], (was, now)
        self.seen.add((was, now))
        return reply

    async def play(self, *taps):
        for tap in taps:
            before = grid(self.card), self.card.embeds[0].description
            await self.tap(*tap)
            assert (grid(self.card), self.card.embeds[0].description) != before, tap


async def team_game(world, size, seen):
    members = [world.member(f"P{size}{n}") for n in range(2 * size)]
    await world.run(world.boss, "ladder create", name=f"Teams of {size}", team_size=size)
    options = {"opponent": members[size], "ladder": f"Teams of {size}"}
    form = await world.run(members[0], "challenge", **options)
    card = await members[0].submit_modal(form, {"0": members[1:size], "1": members[size:]})
    game = Watched(world, card.response, seen)
    await game.play(*((member, "Accept") for member in members[1:]))
    return game, members


async def a_table(world, seen):
    ann, ben, cat, dan = world.ann, world.ben, world.cat, world.dan
    await tables.free_for_all(world)
    game = Watched(world, await tables.seated(world, ann, ben, cat), seen)
    await game.play((ann, "Start"), (ben, "Cancel"), (cat, "Play on"), (ben, "Play on"))
    await game.tap(ann, "Result", "Ann", "Send")
    await game.play((ann, "Withdraw"))
    await game.tap(ann, "Result", "Ann", "Send")
    await game.play((ben, "Confirm"))
    game = Watched(world, (await game.tap(ann, "Again")).response, seen)
    await game.play((ann, "Start"), (ben, "Leave"), (dan, "Join"))
    before = grid(game.card)
    await tables.entered(world, ann, game.card, "Ann")
    await world.tick()
    assert traps(before, grid(game.card)) == []


async def test_every_change_between_cards_with_buttons(world):
    ann, ben, seen = world.ann, world.ben, set()
    game = Watched(world, (await world.run(ann, "challenge", opponent=ben)).response, seen)
    await game.play((ben, "Accept"), (ben, "Cancel"), (ann, "I won"), (ann, "Withdraw"))
    await game.play((ann, "I won"), (ben, "I won"), (ann, "I won"), (ben, "Dispute"))
    await game.play((ann, "Draw"), (ben, "Confirm"))
    await game.play((ann, "Fix", "I won"), (ann, "Fix", "I lost"), (ann, "Fix", "Not played"))
    await game.play((ben, "Dispute"), (ben, "Fix", "I won"), (ann, "Confirm"))
    await game.play((ann, "Fix", "I won"), (ben, "Dispute"), (ben, "Confirm"))

    game = Watched(world, (await game.tap(ann, "Rematch")).response, seen)
    await game.play((ann, "I won"), (ben, "Dispute"), (ben, "Concede"))
    await game.play((ann, "Fix", "Not played"), (ben, "Confirm"))

    game, (one, _two, three, _four) = await team_game(world, 2, seen)
    await game.play((one, "Sub me out"), (one, "We won"), (three, "Dispute"), (one, "Withdraw"))
    await game.play((three, "We lost"), (one, "Fix", "Not played"), (three, "Dispute"))
    await game.play((three, "Confirm"))

    game, members = await team_game(world, 3, seen)
    await game.play((members[0], "We won"), (members[5], "Dispute"))
    await game.play(*((member, "Confirm") for member in members[1:4]))
    await game.play((members[0], "Fix", "Draw"))

    await a_table(world, seen)

    # The two left out end on cards that are reached above from the same buttons.
    open_states = {was for was, _move in MOVES} - {State.FINAL}
    possible = {(was, now) for (was, _move), now in MOVES.items() if now in open_states}
    by_staff = {(State.OFFERED, State.COUNTED)}
    assert possible - seen == by_staff | {(State.DISPUTED, State.CONTESTED)}


async def test_a_correction_never_lands_under_confirm_all(world):
    await world.report(world.ann, world.ben)
    game = Watched(world, await world.report(world.ann, world.ben), set())
    assert "Confirm all 2" in labels(game.card)
    await game.play((world.ann, "Draw"), (world.ann, "I won"))
    assert "Confirm all 2" in labels(game.card)


async def test_a_report_never_lands_under_accept(world):
    card = (await world.run(world.ann, "challenge", opponent=world.ben)).response
    offered = grid(card)
    reported = await world.report(world.ann, world.ben)
    await world.tick()
    assert "Played without accepting" in labels(reported)
    assert traps(offered, grid(reported)) == []


async def test_a_series_tapped_at_random(world):
    chance, players = Random(11), [world.ann, world.ben]
    for _game in range(6):
        offer = await world.run(world.ann, "challenge", opponent=world.ben, best_of=5)
        game = Watched(world, offer.response, set())
        await game.tap(world.ben, "Accept")
        while "Rematch" not in labels(game.card) and labels(game.card):
            live = [button for row in grid(game.card) for button in row if button]
            await game.tap(chance.choice(players), chance.choice(live)["label"])
