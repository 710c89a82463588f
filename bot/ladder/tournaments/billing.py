"""Putting on a tournament's games, which from there on are games like any other."""

from collections.abc import Iterable, Mapping

from bot.ladder.core.calendar import MINUTE
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.play import games
from bot.ladder.play.moves import Move
from bot.records.games import Game, Seat, State
from bot.records.tournaments import Billing, Entry, Tournament
from bot.store.tournaments import Played


def put_on(
    ctx: Context, tournament: Tournament, entries: Mapping[int, Entry], billing: Billing
) -> None:
    """Signing up was their agreement to play."""
    seats = [
        Seat(player, side, tournament.channel_id, agreed=True)
        for side, entrants in enumerate(billing.sides)
        for entrant in entrants
        for player in entries[entrant].players
    ]
    game = Game(ctx.guild_id, tournament.ladder_id, "tournament", seats, best_of=tournament.best_of)
    game.tournament_id, game.billing = tournament.id, billing
    game.deadline = ctx.now + billing.minutes * MINUTE
    games.save(ctx, game, Move.ACCEPT)
    changed(ctx, Changed.GAME, game.id)  # Nobody's reply carries its card.


def call_off(ctx: Context, unwanted: Iterable[Played]) -> None:
    """Only those with no result: a game really played stays rated."""
    unplayed = (one.id for one in unwanted if one.state is State.ACCEPTED)
    games.call_off(ctx, [games.load(ctx, game_id)[0] for game_id in unplayed])
