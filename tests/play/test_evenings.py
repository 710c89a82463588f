"""However an evening's games are entered, each ends up on record once, as it was played.

For a longer search, set EVENINGS to a number of seeds.
"""

import csv
import io
import os
import re
from random import Random

import pytest

from tests.support.channel import NOT_PLAYED, Result
from tests.support.evening import Evening, Game
from tests.support.world import DAY, HOUR, text

SEEDS = range(int(os.environ.get("EVENINGS", "8")))
NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon"]
TEAM_SIZES = [1, 2, 1, 3, 1, 5, 2, 4]
MOST_GAMES, STEPS = 8, 70
BUTTONS = ("Accept", "Decline", "Cancel", "Play on", "Confirm", "Concede", "Dispute", "Withdraw")


class Muddle:
    """Chooses what happens next."""

    def __init__(self, evening, random, size):
        self.evening, self.random, self.unanswered = evening, random, []
        names = NAMES[: min(2 * size + random.randrange(3), len(NAMES))]
        self.fixtures = []
        for _ in range(random.randint(1, 3)):
            drawn = random.sample(names, 2 * size)
            teams = frozenset(drawn[:size]), frozenset(drawn[size:])
            self.fixtures.append((teams, random.choice([1, 1, 3])))

    def any_result(self, teams, best_of):
        if best_of == 1 and self.random.random() < 0.1:
            return Result(frozenset(), self.random.choice(["1-1", "2-2"]))
        scores = ["2-0", "2-1"] if best_of == 3 else ["3-0", "3-1", "3-2"]
        return Result(self.random.choice(teams), self.random.choice(scores))

    def as_entered(self, game):
        """Often without its score, and sometimes wrong."""
        result = game.truth
        if result == NOT_PLAYED or self.random.random() < 0.35:
            result = self.any_result(game.teams, game.best_of)
        return result._replace(score=None) if self.random.random() < 0.4 else result

    async def step(self):
        evening, random = self.evening, self.random
        roll = random.random()
        if not evening.games or (roll < 0.12 and len(evening.games) < MOST_GAMES):
            await self.begin_a_game()
        elif roll > 0.95:
            self.unanswered.clear()
            seconds = random.choice([30, 30, 600, HOUR, 4 * HOUR, DAY + HOUR, 8 * DAY])
            await evening.wait(seconds, restart=random.random() < 0.25)
        elif roll > 0.8 and self.unanswered:
            await self.answer(*self.unanswered.pop(0))
        else:
            game = random.choice(evening.games[-4:])
            await self.meddle(game, random.choice(game.players))

    async def begin_a_game(self):
        evening, random = self.evening, self.random
        teams, best_of = random.choice(self.fixtures)
        game = Game(teams, best_of, self.any_result(teams, best_of))
        name = random.choice(game.players)
        if random.random() < 0.35:
            evening.games.append(game)
            await self.report(game, name, self.as_entered(game))
            return
        if random.random() < 0.2:
            game.truth = NOT_PLAYED
        cards = {g: evening.card_of(g) for g in evening.games if g.teams == teams}
        if counted := [g for g, card in cards.items() if card and card.counted]:
            await evening.rematch(game, name, counted[-1])
        else:
            await evening.challenge(game, name)
        if game.card and random.random() < 0.8:
            await self.all_tap(game, "Accept")

    async def all_tap(self, game, label):
        for name in self.random.sample(game.players, len(game.players)):
            if (card := self.evening.card_of(game)) and label in card.buttons:
                await self.evening.tap(game, name, label)

    async def meddle(self, game, name):
        evening, random = self.evening, self.random
        card, roll = evening.card_of(game), random.random()
        if not card or roll < 0.25:
            if game.truth != NOT_PLAYED:
                await self.report(game, "Mod" if roll < 0.03 else name, self.as_entered(game))
        elif roll < 0.32 and card.is_open:
            await evening.rule(game, from_disputes=random.random() < 0.6)
        elif roll < 0.35 and card.is_open:
            await evening.repost(game, name)
        elif roll < 0.4 and card.fix:
            await evening.withdraw_fix(game, card.author)
        elif roll < 0.75 and (buttons := [b for b in card.buttons if b.startswith(BUTTONS)]):
            label = random.choice(buttons)
            if label == "Withdraw":
                await evening.tap(game, random.choice([name, card.author]), label)
            elif random.random() < 0.3:
                await self.all_tap(game, label)
            else:
                await evening.tap(game, name, label)
        elif "Fix" in card.buttons and random.random() < 0.2:
            await evening.say(game, name, NOT_PLAYED)
        elif "Fix" in card.buttons or not card.number:
            await evening.say(game, name, self.as_entered(game))

    async def report(self, game, name, said):
        if not self.evening.would_be_recognised(game, name, said):
            return
        if question := await self.evening.report(game, name, said):
            if self.random.random() < 0.25 and all(name != u[1] for u in self.unanswered):
                self.unanswered.append((game, name, said, question))
            else:
                await self.answer(game, name, said, question)

    async def answer(self, game, name, said, question):
        while question and self.evening.would_be_recognised(game, name, said):
            question = await self.evening.answer(game, name, said, question)


def is_right(card, truth):
    if truth == NOT_PLAYED:
        return card is None
    return card and card.counted == truth and not card.is_open


async def put_right(evening, game, name):
    """One player does what the card leaves to them. A moderator is the last resort."""
    card, truth = evening.card_of(game), game.truth
    if not card or (card.is_blank and truth != NOT_PLAYED):
        question = await evening.report(game, name, truth)
        while question:
            question = await evening.answer(game, name, truth, question)
    elif card.is_blank:
        await evening.tap(game, name, "Cancel")
    elif card.number and "Fix" not in card.buttons:
        await evening.overrule(game)
    elif card.proposal == truth:
        await evening.tap(game, name, "Confirm" if "Confirm" in card.buttons else "Concede")
    elif card.counted == truth:
        await evening.withdraw_fix(game, card.author)
    elif truth == NOT_PLAYED and card.is_unconfirmed:
        await evening.tap(game, card.author, "Withdraw")
    else:
        await evening.say(game, name, truth)


async def exported(world):
    """The record, by match number."""
    reply = await world.run(world.boss, "ladder export")
    [file] = (reply.followups or [reply.response])[-1].attachments
    record = {}
    for row in csv.DictReader(io.StringIO((await file.read()).decode("utf-8-sig"))):
        one, other = (
            frozenset(row[column] for column in row if re.fullmatch(rf"player_{side}\d?", column))
            for side in "ab"
        )
        winners = {"1": one, "0": other, "0.5": frozenset()}[row["result"]]
        points = re.findall(r"\d+", row["score"])
        score = "-".join(points[::-1] if winners == other else points)
        record[int(row["number"])] = {one, other}, Result(winners, score)
    return record


@pytest.mark.parametrize("seed", SEEDS)
async def test_an_evening_leaves_each_game_on_record_once(world, seed):
    size, random = TEAM_SIZES[seed % len(TEAM_SIZES)], Random(seed)
    await world.run(world.boss, "ladder create", name="Club", team_size=size)
    members = {name: getattr(world, name.lower(), None) or world.member(name) for name in NAMES}
    evening = Evening(world, members)
    muddle = Muddle(evening, random, size)
    try:
        for _ in range(STEPS):
            await muddle.step()
        for game in evening.games * 2:  # A late report may take the blank card of another game.
            for name in game.players * 5:
                if not is_right(evening.card_of(game), game.truth):
                    await put_right(evening, game, name)
        await evening.wait(9 * DAY)

        for game in evening.games:
            assert is_right(evening.card_of(game), game.truth), game
        played = {
            evening.card_of(game).number: (set(game.teams), game.truth)
            for game in evening.games
            if game.truth != NOT_PLAYED
        }
        assert await exported(world) == played
        assert sorted(card.number for card in evening.cards.values() if card.counted) == sorted(
            played
        )
        assert "No match is open" in text(await world.run(world.mod, "mod matches"))
    except Exception as error:
        error.add_note("\n".join(evening.story))
        raise
