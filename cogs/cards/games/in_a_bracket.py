"""What a tournament's match adds to a card: who is here, and who goes on if it isn't played."""

from discord import Embed

from bot.brackets.model import Verdict
from bot.ladder.play.showing import GameView
from bot.words import _, joined
from cogs.cards.games import phrases
from cogs.common.card import GREY, embed
from cogs.common.text import Markup, lines, names, paragraphs, when


def time_limit(view: GameView) -> Markup:
    game, deadline = view.game, when(view.game.deadline)
    here = [seat for seat in game.seats if seat.present]
    if game.overdue:
        limit = _(
            "Overdue, and with the moderators. Unless it is played or they decide,"
            " it is settled {when}.",
            when=deadline,
        )
    elif len({seat.side for seat in here}) == 1:
        limit = _(
            "Unless the other side plays or taps I'm here, they forfeit {when}.", when=deadline
        )
    else:
        limit = _("Overdue {when}. Waiting for your opponent? Tap I'm here.", when=deadline)
    return lines(_("Here: {names}.", names=phrases.who(here)) if here else None, limit)


def unplayed(view: GameView) -> Embed:
    game, title = view.game, _("Walkover")
    match view.walkover:
        case Verdict.FIRST_UNPLAYED | Verdict.SECOND_UNPLAYED as verdict:
            winners = game.teams[verdict is Verdict.SECOND_UNPLAYED]
            why = _("It goes to {name}.", name=names(winners))
        case Verdict.NEITHER:
            why = _("It goes to neither side.")
        case _:
            title, why = _("Match called off"), _("The tournament no longer calls for this card.")
    return embed(
        title, paragraphs(phrases.versus(game), joined(" ", why, _("No rating changed."))), GREY
    )
