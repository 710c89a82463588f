"""The one line that a game with a room leaves in its channel."""

from bot.ladder.play.showing import GameView
from bot.records.games import OPEN
from bot.words import _
from cogs.cards.games import phrases
from cogs.cards.games.buttons import after_the_match
from cogs.common import text
from cogs.common.card import Card, for_everyone
from cogs.common.text import Markup, dotted, md


@for_everyone
def line_card(view: GameView) -> Card:
    game, match = view.game, view.match
    room = text.channel(game.room_id or 0)
    if not match:
        status = phrases.status(game) if game.state in OPEN else _("Not played")
        return Card(content=dotted(phrases.versus(game), status, room))
    result = Markup(phrases.told(game, match.outcome).replace("\n", " "))
    number = _("Match #{number}", number=match.number)
    if match.void:
        return Card(content=dotted(md(t"~~{result}~~"), number, room))
    changes = None
    if len(game.seats) == 2 and all(seat.rating is not None for seat in game.seats):
        in_order = sorted(game.seats, key=lambda seat: match.places[seat.side])
        changes = Markup(
            " / ".join(text.change(seat.rating_before or 0, seat.rating or 0) for seat in in_order)
        )
    return Card(content=dotted(result, changes, number, room), rows=[after_the_match(view)])
