"""Moderators and referees giving a table its result."""

from bot.ladder.core import events, log, players, referees
from bot.ladder.core.context import Context
from bot.ladder.core.events import MatchThen
from bot.ladder.play import moves, recording, showing, vouching
from bot.ladder.play.reports import Placed
from bot.ladder.play.tables import orders
from bot.ladder.play.tables.orders import DraftView
from bot.ladder.staff import rulings
from bot.records.games import UNPLAYED


def begin(ctx: Context, game_id: int) -> DraftView:
    """From a moderator's view of the game, whether or not they sit at its table."""
    return orders.new_draft(ctx, *rulings.open_game(ctx, game_id), "moderator")


def rule(ctx: Context, draft_id: int) -> Placed:
    draft, game, ladder = orders.finished(ctx, draft_id)
    change = rulings.decide(ctx, game, ladder, draft.outcome)
    return Placed(showing.view(ctx, game, ladder), change)


def referee(ctx: Context, draft_id: int) -> Placed:
    """A referee neither settles a dispute nor changes the record."""
    draft, game, ladder = orders.finished(ctx, draft_id)
    referees.check(ctx, ladder, (seat.player for seat in game.seats))
    players.check_may_play(ctx, official := players.enrol(ctx, ctx.caller))
    if game.number:
        raise moves.refusal(game)
    if game.with_staff:
        raise vouching.disputed()
    if game.state in UNPLAYED:
        game.played_at = ladder.clock(ctx.now)
    game.outcome, game.acted_by, game.referee_id = draft.outcome, None, official.id
    match = recording.count(ctx, game, ladder, ruled=True)
    change = log.note(ctx, events.Refereed(match=MatchThen.of(match)))
    return Placed(showing.view(ctx, game, ladder), change)
