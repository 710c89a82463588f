"""What happens to a game when its time runs out."""

from bot import store
from bot.errors import TooLate
from bot.ladder.core import ladders
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import consent, games, no_shows, ready_checks, recording
from bot.ladder.play.moves import Move
from bot.records.chores import ChoreKind
from bot.records.games import TIMED, Game, Seat, State
from bot.words import _


def settle(ctx: Context, game: Game) -> bool:
    """Move a game on if it is overdue, and say whether it was."""
    if game.state not in TIMED or game.deadline > ctx.now:
        return False
    game.acted_by = None
    if game.state is State.REPORTED and consent.counts_unanswered(game):
        recording.count(ctx, game, ladders.find(ctx, game.ladder_id))
    elif game.state is State.REPORTED and not consent.lapses_unanswered(game):
        games.save(ctx, game, Move.DISPUTE)
    elif game.state is State.ACCEPTED and game.in_bracket:
        no_shows.time_out(ctx, game)
    elif game.origin == "queue" and game.state is State.OFFERED:
        ready_checks.time_out(ctx, game)
    else:
        games.save(ctx, game, Move.TIME_OUT)
    return True


def settle_by_id(ctx: Context, game_id: int) -> None:
    game = store.games.get(ctx.db, ctx.guild_id, game_id)
    if game and not settle(ctx, game) and game.state in TIMED:  # The clock went back.
        store.chores.schedule(ctx.db, ChoreKind.DEADLINE, game.id, ctx.guild_id, game.deadline)


def settle_overdue(ctx: Context, player_id: int) -> None:
    for game in store.games.open_for(ctx.db, ctx.guild_id, player_id):
        settle(ctx, game)


def pressed(ctx: Context, game_id: int) -> tuple[Game, Ladder, Seat]:
    """The game whose button the caller pressed, if they are in it and it is in time."""
    game, ladder = games.load(ctx, game_id)
    seat = games.own_seat(ctx, game)
    check_in_time(ctx, game)
    game.acted_by = seat.player.id
    return game, ladder, seat


def check_in_time(ctx: Context, game: Game) -> None:
    if settle(ctx, game) and not game.with_staff:
        if game.state is State.ACCEPTED:
            raise TooLate(_("The ready check is over, and those who were ready have started."))
        if game.state is State.COUNTED:
            raise TooLate(_("The time to answer ran out, so this result counted as reported."))
        if game.state is State.FINAL:
            raise TooLate(_("The time to fix this ran out. A moderator can still correct it."))
        raise TooLate(_("The time for this ran out. Start afresh with /challenge or /report."))
