"""Players who know what they really played, and who hold the bot to its promises at every step."""

from dataclasses import dataclass

from tests.support.channel import NOT_PLAYED, Result, game_behind, live_cards
from tests.support.world import HOUR, controls, labels, text


@dataclass(eq=False)
class Game:
    teams: tuple[frozenset[str], frozenset[str]]
    best_of: int
    truth: Result
    card: str | None = None
    counted_at: int | None = None
    conceded_by: str | None = None
    """Whose one tap made it count, if nothing has happened to it since."""
    replaced_fix: Result | None = None
    """Another player's, which the fix now on its card took the place of."""

    @property
    def players(self):
        return sorted(self.teams[0] | self.teams[1])

    def sides_for(self, name):
        return self.teams if name in self.teams[0] else self.teams[::-1]


def own_words(name, result):
    """The result and the score, as this player would give them."""
    if not result.winners:
        return "draw", result.score
    if name in result.winners:
        return "win", result.score
    return "loss", result.score and "-".join(result.score.split("-")[::-1])


class Evening:
    def __init__(self, world, members):
        self.world, self.members = world, members | {"Mod": world.mod}
        self.games, self.cards, self.story = [], {}, []

    def card_of(self, game):
        """None if it has none that counts, or could come to."""
        card = self.cards.get(game.card)
        return card if card and (card.is_open or card.counted) else None

    def tell(self, name, deed, game=None):
        self.story.append(f"{name}: {deed}" + (f" [card {game.card}]" if game else ""))

    def look(self, *touched):
        """Read the channel again. Only the games that were touched may have changed."""
        before, self.cards = self.cards, live_cards(self.world)
        for game in self.games:
            was, now = before.get(game.card), self.cards.get(game.card)
            if game in touched:
                game.conceded_by = None
            elif was:
                assert now, f"This lost its card: {was.words}"
                assert (was.title, was.result, was.fix) == (now.title, now.result, now.fix)
            if now and now.number and not (was and was.number):
                game.counted_at = self.world.now
        return [key for key in self.cards if key not in before]

    async def click(self, name, message, label):
        return await self.world.click(self.members[name], message, label)

    async def command(self, name, command, first, second, /, **options):
        """With the picker filled in, where the ladder is for teams."""
        reply = await self.world.run(self.members[name], command, **options)
        if not reply.modal:
            return reply
        fields = {
            str(side): [self.members[player] for player in sorted(team)]
            for side, team in enumerate([first, second])
        }
        if "score" in options:
            fields["score"] = options["score"]
        return await self.members[name].submit_modal(reply, fields)

    async def challenge(self, game, name):
        self.tell(name, f"challenges, for {game.teams}")
        ours, theirs = game.sides_for(name)
        options = {"opponent": self.members[min(theirs)]}
        if game.best_of > 1:
            options["best_of"] = game.best_of
        await self.command(name, "challenge", ours - {name}, theirs, **options)
        self._note_offer(game)

    async def rematch(self, game, name, last):
        self.tell(name, "taps Rematch", last)
        await self.click(name, self.card_of(last).message, "Rematch")
        self._note_offer(game)

    def _note_offer(self, game):
        offers = [g for g in self._alike(game) if (card := self.card_of(g)) and card.is_blank]
        if new := self.look(*offers):
            [game.card] = new
            self.games.append(game)
        else:
            assert offers

    def _alike(self, game):
        return [other for other in self.games if set(other.teams) == set(game.teams)]

    async def tap(self, game, name, label):
        """A button that gives no result of its own."""
        self.tell(name, f"taps {label}", game)
        was = self.card_of(game)
        await self.click(name, was.message, label)
        if label.startswith("Confirm all"):
            agreed = {g: card for g in self._alike(game) if (card := self.card_of(g))}
        else:
            agreed = {game: was}
        assert not self.look(*agreed)
        for one, shown in agreed.items():
            now = self.cards.get(one.card)
            if now and now.counted != shown.counted:
                assert label.startswith(("Confirm", "Concede"))
                assert (now.counted or NOT_PLAYED) == shown.proposal
                assert one is game or shown.words.split("\n")[2] in was.words

    async def withdraw_fix(self, game, name):
        self.tell(name, "withdraws a fix", game)
        was = self.card_of(game)
        await self.click(name, await self.click(name, was.message, "Fix"), "Withdraw my fix")
        self.look(game)
        now = self.card_of(game)
        assert now.counted == was.counted
        assert now.fix == game.replaced_fix
        game.replaced_fix = None

    async def repost(self, game, name):
        self.tell(name, "has the card posted again", game)
        listing = await self.world.run(self.members[name], "challenges")
        await self.members[name].select(listing.response, [game.card])
        assert not self.look()

    async def say(self, game, name, result):
        """On its card: by a button if one says just that, and else by the form."""
        self.tell(name, f"gives {result}", game)
        was = self.card_of(game)
        message = was.message
        if was.number:
            message = (await self.click(name, message, "Fix")).response
        word, score = own_words(name, result)
        if result == NOT_PLAYED:
            wanted = ["Not played"]
        elif score:
            wanted = [f"{'Won' if word == 'win' else 'Lost'} {score.replace('-', '–')}"]
        else:
            wanted = {"win": ["I won", "We won"], "loss": ["I lost", "We lost"]}.get(word, ["Draw"])
        usable = [c["label"] for c in controls(message) if not c.get("disabled")]
        if label := next((label for label in wanted if label in usable), None):
            await self.click(name, message, label)
        elif "Score" in usable:
            form = await self.click(name, message, "Score")
            fields = {"result": [word], "score": score or ""}
            await self.members[name].submit_modal(form, fields)
        else:
            return
        assert not self.look(game)
        self._check_heard(game, name, result, was)

    def _check_heard(self, game, name, said, was):
        now = self.cards[game.card]
        if said == NOT_PLAYED and not now.counted:
            assert was.fix == NOT_PLAYED
            return
        if was and was.number and "Fix" not in was.buttons:  # Only a moderator can change it.
            assert now.counted == was.counted
            return
        if now.fix and not (was.fix and was.author == now.author):
            game.replaced_fix = was.fix
        shown = [result for result in (now.result, now.fix) if result]
        assert any(result.includes(said) for result in shown) or name in now.objectors, now.words
        if not now.counted or (was and was.counted == now.counted):
            return
        if was and was.proposal and was.proposal.includes(said):
            assert now.counted == was.proposal
            return
        # Nobody else has seen this result, so it can only be a loser's word that nobody contests.
        assert now.counted == said and said.winners and name not in said.winners, now.words
        assert was and not was.counted and len(game.players) <= 4
        assert was.is_blank or was.author == name, now.words
        game.conceded_by = name

    def would_be_recognised(self, game, name, said):
        """Whether the bot promises to ask, rather than take a report for a new game."""
        card = self.card_of(game)
        if not card or card.is_open:
            return True
        if self.world.now >= game.counted_at + 3 * HOUR:
            return False
        if card.counted.includes(said) or said.includes(card.counted):
            return True
        others = [self.cards.get(other.card) for other in self._alike(game)]
        is_latest = not any(o and (o.is_blank or o.number > card.number) for o in others)
        return game.conceded_by == name and is_latest

    async def report(self, game, name, said):
        """By /report, or by /mod record. Returns the bot's question, if it has one."""
        self.tell(name, f"reports {said}", game)
        if name == "Mod":
            first, second = game.sides_for(min(said.winners or game.players))
            command, score = "mod record", said.score
            options = {
                "winner": self.members[min(first)],
                "loser": self.members[min(second)],
                "draw": not said.winners,
            }
        else:
            first, second = game.sides_for(name)
            command, (word, score) = "report", own_words(name, said)
            options = {"opponent": self.members[min(second)], "result": word}
        if score:
            options["score"] = score
        reply = await self.command(name, command, first - {name}, second, **options)
        return self._follow(game, name, said, reply)

    async def answer(self, game, name, said, question):
        """Truthfully. Returns the next question, if there is one."""
        same = [c for c in controls(question) if c["label"].startswith("Same game")]
        label = next((c["label"] for c in same if game_behind(c) == game.card), "Another game")
        self.tell(name, f"answers {label}", game)
        return self._follow(game, name, said, await self.click(name, question, label))

    def _follow(self, game, name, said, reply):
        """Find the card that a typed result went to."""
        if "Another game" in labels(reply):
            assert not self.look()
            return reply.response
        was, now = self.card_of(game), live_cards(self.world)
        if was and not was.is_blank:
            assert not self.look(game), "One game got a second record"
        else:
            was = self._take_a_card(game, now, reply)
        if name == "Mod":
            assert self.card_of(game).counted.includes(said)
        else:
            self._check_heard(game, name, said, was)
        return None

    def _take_a_card(self, game, now, reply):
        """Until they have a result, the cards of the same teams are all alike."""
        for other in self._alike(game):
            blank = self.card_of(other)
            if blank and blank.is_blank and not now[other.card].is_blank:
                other.card, game.card = game.card, other.card
                assert not self.look(game)
                return blank
        new = now.keys() - self.cards.keys()
        assert len(new) == 1, f"A game got no record of its own: {text(reply)}"
        assert not self.card_of(game), "The card of an arranged game was left open"
        [game.card] = new
        self.look(game)
        return None

    async def rule(self, game, *, from_disputes):
        """A moderator finds out what happened, and settles it if the list has it."""
        self.tell("Mod", f"rules, {from_disputes=}", game)
        case = await (self._among_disputes if from_disputes else self._among_matches)(game)
        if not case:
            assert from_disputes and "/mod disputes" not in self.card_of(game).words
            return
        was, truth, offered = self.card_of(game), game.truth, labels(case)
        if was.fix == truth:
            label = "Apply the fix"
        elif was.counted and truth in (was.counted, NOT_PLAYED):
            label = "Keep the result"
        elif truth == NOT_PLAYED:
            label = "Dismiss" if "Dismiss" in offered else "Cancel the match"
        elif truth.winners:
            label = next(one for one in offered if one and min(truth.winners) in one)
        else:
            label = "Draw"
        await self.click("Mod", case, label)
        assert not self.look(game)
        now = self.card_of(game)
        assert not (now and now.is_open)
        assert truth == NOT_PLAYED or now.counted.winners == truth.winners

    async def _among_matches(self, game):
        listing = await self.world.run(self.world.mod, "mod matches")
        return (await self.world.mod.select(listing.response, [game.card])).response

    async def _among_disputes(self, game):
        page = (await self.world.run(self.world.mod, "mod disputes")).response
        while not any(c["custom_id"].startswith(f"settle:{game.card}:") for c in controls(page)):
            if not any(c["label"] == "Next" and not c.get("disabled") for c in controls(page)):
                return None
            await self.click("Mod", page, "Next")
        return page

    async def overrule(self, game):
        self.tell("Mod", "corrects the record", game)
        truth, options = game.truth, {"match": str(self.card_of(game).number)}
        if truth == NOT_PLAYED:
            await self.world.run(self.world.mod, "mod void", reason="Not played", **options)
        else:
            options |= {"winner": self.members[min(truth.winners)]} if truth.winners else {}
            options |= {"score": truth.score, "draw": not truth.winners}
            await self.world.run(self.world.mod, "mod edit", **options)
        assert not self.look(game)

    async def wait(self, seconds, *, restart=False):
        self.tell("All", f"wait {seconds} s, {restart=}")
        before = self.cards
        await (self.world.restart(seconds) if restart else self.world.wait(seconds))
        assert not self.look(*self.games)
        for key, was in before.items():
            now = self.cards.get(key)
            if was.number:
                assert now.counted == was.counted
            elif now and now.number:
                assert "Unanswered, it counts" in was.words and now.counted == was.result
