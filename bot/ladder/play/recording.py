"""The moment at which a result enters the record."""

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import farming, games
from bot.ladder.replay import odds, ratings
from bot.records.games import Game, State


def count(ctx: Context, game: Game, ladder: Ladder) -> None:
    assert game.played_at is not None and game.result is not None
    for seat in game.seats:
        games.take_standing(ctx, ladder, seat)
        seat.rating_before, seat.rating = seat.rating, None
    number = store.guilds.take_numbers(ctx.db, ctx.guild_id, 1)
    outcome = game.played_at, game.sides, game.result, game.score
    match = store.matches.add(ctx.db, ctx.guild_id, number, ladder.id, *outcome)
    ratings.rate_matches(ctx, ladder, [match])
    odds.learn(ctx, ladder.id, match)
    if ladder.id not in ctx.unrepaired:
        for seat in game.seats:
            games.take_standing(ctx, ladder, seat)
    if game.origin != "moderator":
        farming.watch(ctx, ladder, match)
    game.state, game.number = State.COUNTED, number
    game.late = ladder.calendar.period(match.played_at) < ladder.period
    games.save(ctx, game)
