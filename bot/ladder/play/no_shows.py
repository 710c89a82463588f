"""A tournament's match that isn't played. A walkover moves the bracket on, and is never rated."""

from bot import store
from bot.brackets.model import Verdict
from bot.ladder.core.calendar import DAY, MINUTE
from bot.ladder.core.context import Context
from bot.ladder.play import games
from bot.ladder.play.answering import OUTAGE
from bot.ladder.play.moves import Move
from bot.records.games import Game
from bot.records.tournaments import Entry

LONGEST_GRACE = 2 * DAY
TO_SIDE = Verdict.FIRST_UNPLAYED, Verdict.SECOND_UNPLAYED


def time_out(ctx: Context, game: Game) -> None:
    """Only a plain no-show is forfeited at once. Staff get time to decide anything else."""
    assert game.billing
    here = {seat.side for seat in game.seats if seat.present}
    could_all_say = len({seat.side for seat in game.members}) == 2
    is_fair = could_all_say and ctx.now < game.deadline + OUTAGE
    if len(here) == 1 and (is_fair or game.overdue):
        award(ctx, game, TO_SIDE[here.pop()], Move.TIME_OUT)
    elif not game.overdue:
        game.overdue = True
        game.deadline = ctx.now + min(game.billing.minutes * MINUTE, LONGEST_GRACE)
        games.save(ctx, game)
    elif here or not could_all_say:
        award(ctx, game, by_default(ctx, game), Move.TIME_OUT)
    else:
        put_both_out(ctx, game, Move.TIME_OUT)


def _entries(ctx: Context, game: Game) -> list[Entry]:
    assert game.tournament_id and game.billing
    every = {entry.id: entry for entry in store.entrants.of_tournament(ctx.db, game.tournament_id)}
    return [every[entrant] for [entrant] in game.billing.sides]


def by_default(ctx: Context, game: Game) -> Verdict:
    """Where nobody is at fault: the better seed goes on, or in a table neither scores."""
    tournament = store.tournaments.get(ctx.db, ctx.guild_id, game.tournament_id or 0)
    if not tournament or tournament.format.allows_draws:
        return Verdict.NEITHER
    first, second = (entry.seed or 0 for entry in _entries(ctx, game))
    return TO_SIDE[second < first]


def put_both_out(ctx: Context, game: Game, move: Move) -> None:
    for entry in _entries(ctx, game):
        if not entry.out:
            store.entrants.update(ctx.db, entry, out="withdrawn", out_at=ctx.now)
    award(ctx, game, Verdict.NEITHER, move)


def award(ctx: Context, game: Game, verdict: Verdict, move: Move) -> None:
    assert game.tournament_id and game.billing
    verdicts = {game.billing.fixture: verdict}
    store.tournaments.add_walkovers(ctx.db, game.tournament_id, verdicts, ctx.now)
    games.save(ctx, game, move)
