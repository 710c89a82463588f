"""Where people sit at a table, and whether it can start."""

from collections import Counter

from bot.errors import LadderError
from bot.ladder.core import players
from bot.ladder.core.context import Context
from bot.ladder.core.settings import LadderSettings
from bot.records.games import Game, Seat
from bot.records.players import Player
from bot.words import Words, _, ngettext


def places(settings: LadderSettings) -> int:
    return settings.largest_table * settings.team_size


def missing(game: Game, settings: LadderSettings) -> int:
    """How many more players it takes to start."""
    sides = max(len(game.teams), settings.smallest_table)
    return sides * settings.team_size - len(game.seats)


def shortfall(count: int) -> Words:
    return ngettext("It needs {count} more player.", "It needs {count} more players.", count)


def sit(
    ctx: Context, game: Game, settings: LadderSettings, player: Player, *, agreed: bool
) -> None:
    """In the first team with room."""
    players.check_may_play(ctx, player)
    if game.seat_of(player.id):
        raise LadderError(_("{name} is at this table already.", name=player.name))
    if len(game.seats) >= places(settings):
        raise LadderError(
            _(
                "There is no seat for {name}: a table here is full with {count} players.",
                name=player.name,
                count=places(settings),
            )
        )
    sizes = Counter(seat.side for seat in game.seats)
    side = next(side for side in range(len(sizes) + 1) if sizes[side] < settings.team_size)
    game.seats.append(Seat(player, side, ctx.here, agreed))


def unseat(game: Game, leavers: list[Seat]) -> None:
    game.seats = [seat for seat in game.seats if seat not in leavers]
    close_gaps(game)


def close_gaps(game: Game) -> None:
    """An outcome has a place for each side in turn, so none may be empty."""
    sides = sorted({seat.side for seat in game.seats})
    for seat in game.seats:
        seat.side = sides.index(seat.side)


def deal(game: Game, settings: LadderSettings, teams: list[list[int]]) -> None:
    """Seat everyone afresh: these teams first, and then the rest as they came."""
    first = [player for team in teams for player in team]
    rest = [seat.player.id for seat in game.seats if seat.player.id not in first]
    order = first + rest
    for seat in game.seats:
        seat.side = order.index(seat.player.id) // settings.team_size
