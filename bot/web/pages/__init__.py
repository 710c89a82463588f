"""The pages that people read."""

from bot.web.pages import board, matches, player, tournaments, versus
from bot.web.pages.rendering import rendered
from bot.web.visit import ID, Body, Route
from bot.words import Words

ROUTES = [
    Route("", board.board, is_slow=lambda query: bool(query.get("week"))),
    Route("embed", board.embed, may_be_framed=True),
    Route(f"players/{ID}", player.player),
    Route("versus", versus.versus),
    Route("matches", matches.matches),
    Route("tournaments", tournaments.every),
    Route(f"tournaments/{ID}", tournaments.one),
]


def refusal(status: int, words: Words) -> Body:
    return rendered("refusal", status=status, words=words)
