"""What a card says of a result that is being decided, and of who has answered."""

from bot.ladder.play import consent
from bot.ladder.play.showing import GameView
from bot.records.games import Game, Stance, State
from bot.records.matches import NOT_PLAYED, Outcome
from bot.words import Words, _
from cogs.cards.games import phrases, table
from cogs.cards.games.phrases import told, who
from cogs.common.text import Markup, lines


def in_full(view: GameView, outcome: Outcome | None) -> Markup:
    """What someone is asked to confirm is never shortened."""
    if view.is_free_for_all and outcome and outcome != NOT_PLAYED:
        return table.finish(view, outcome)
    return told(view.game, outcome)


def votes(game: Game) -> Markup | None:
    """Where more than one answer may be needed."""
    backers = [s for s in game.seats_that_are(Stance.FOR) if s.player.id != game.proposer_id]
    objectors = game.seats_that_are(Stance.AGAINST)
    needed = None
    if (
        game.state in (State.REPORTED, State.FIXING)
        and not consent.is_small(game)
        and len(game.members) > 2
        and (game.arranged or game.fix or game.origin == "table")
    ):
        needed = _(
            "It takes {count} of the {players} players.",
            count=consent.majority(game),
            players=len(game.seats),
        )
        if game.has_guests:
            needed = _(
                "It takes {count} of the {members} members.",
                count=consent.majority(game),
                members=len(game.members),
            )
    return (
        lines(
            _("Confirmed by {names}.", names=who(backers)) if backers else None,
            _("Disputed by {names}.", names=who(objectors)) if objectors else None,
            phrases.other_versions(game),
            needed,
        )
        or None
    )


def with_staff(view: GameView) -> Words:
    if any(message.role == "case" for message in view.messages):
        return _("The moderators have been told.")
    return _("A moderator can decide it with /mod disputes.")
