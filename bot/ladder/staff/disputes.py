"""What waits for a moderator: disputed results, and suspicious pairs."""

from bot import store
from bot.ladder.core import events, ladders, log, notices
from bot.ladder.core.calendar import WEEK
from bot.ladder.core.context import Context
from bot.ladder.core.log import Change
from bot.ladder.play import farming, games
from bot.ladder.play.farming import Suspicion
from bot.ladder.play.games import GameView
from bot.ladder.play.results import checked_score
from bot.ladder.staff import corrections
from bot.records.games import State


def waiting(ctx: Context) -> list[GameView | Suspicion]:
    cases: list[GameView | Suspicion] = []
    for ladder in ladders.every(ctx):
        for game in store.games.in_state(ctx.db, ctx.guild_id, ladder.id, State.DISPUTED):
            cases.append(GameView(game, ladder, link=store.games.link(ctx.db, game)))
        for notice in notices.about(ctx, ladder.id, notices.OneSided, ctx.now - 2 * WEEK):
            cases += filter(None, [farming.suspicion(ctx, notice.id)])
    return cases


def settle(ctx: Context, game_id: int, result: float | None) -> Change:
    """With the first side's result, or None to dismiss the match."""
    game, ladder = games.load(ctx, game_id)
    games.expect(game, [State.DISPUTED])
    if result is None:
        game.state = State.DISMISSED
        games.save(ctx, game)
        return log.note(ctx, events.Dismissed(sides=game.sides))
    checked_score(ladder, result, None)
    if result != game.result:
        game.result, game.score = result, None
    return corrections.count_outright(ctx, game, ladder, events.Settled)[1]
