"""The card of a game that ended without a result."""

from discord import Embed

from bot.records.games import Game, State
from bot.words import _, joined
from cogs.cards.games.phrases import told, versus, who
from cogs.cards.queue import ready_check_ending
from cogs.common.card import GREY, embed
from cogs.common.text import Text, md, paragraphs


def over(game: Game, now: int) -> Embed:
    if game.origin == "queue" and not (game.arranged or game.outcome):
        return embed(
            _("Ready check over"), paragraphs(versus(game), ready_check_ending(game)), GREY
        )
    actor = who(seat for seat in game.seats if seat.player.id == game.acted_by)
    if game.is_open_challenge:
        over = _("Nobody took {name}'s challenge.", name=who(game.seats))
        if game.state is not State.EXPIRED:
            over = _("{name} is no longer looking for a game.", name=who(game.seats))
        return embed(_("Open challenge closed"), over, GREY)
    match game.state:
        case State.CANCELLED if (
            any(seat.player.away_until > now for seat in game.seats) and not game.arranged
        ):
            title, why = _("Challenge cancelled"), _("A player has gone away.")
        case State.CANCELLED if game.origin == "table" and len(game.members) == 1 and actor:
            title, why = _("Table closed"), _("Its last member left.")
        case State.EXPIRED if game.origin == "table":
            title, why = _("Table closed"), _("Time ran out.")
        case State.CANCELLED if game.origin == "table" and actor:
            title, why = _("Table closed"), _("Its players agreed.")
        case State.EXPIRED:
            title = _("Match expired") if game.arranged else _("Challenge expired")
            why = _("Time ran out.")
        case State.DECLINED:
            title, why = _("Challenge declined"), _("Declined by {name}.", name=actor)
        case State.CANCELLED if not actor:
            title, why = (
                _("Match cancelled"),
                _("A player or the ladder was removed or changed."),
            )
        case State.CANCELLED if game.arranged and len(game.members) == 1:
            title, why = _("Match cancelled"), _("Cancelled by {name}.", name=actor)
        case State.CANCELLED if game.arranged:
            title, why = _("Match cancelled"), _("Both sides agreed.")
        case State.CANCELLED:
            title, why = _("Challenge cancelled"), _("Cancelled by {name}.", name=actor)
        case State.WITHDRAWN:
            title, why = _("Result withdrawn"), _("Withdrawn by {name}.", name=actor)
        case State.LAPSED if not game.seats_that_are(None):
            title, why = _("Result lapsed"), _("No witness confirmed it in time.")
        case State.LAPSED:
            silent = who(game.seats_that_are(None))
            title, why = _("Result lapsed"), _("Not confirmed in time by {names}.", names=silent)
        case _:
            title, why = _("Match dismissed"), _("Dismissed by a moderator.")
    subject: Text = versus(game)
    if game.state in (State.WITHDRAWN, State.LAPSED):
        subject = md(t"~~{told(game)}~~")
    return embed(title, paragraphs(subject, joined(" ", why, _("No rating changed."))), GREY)
