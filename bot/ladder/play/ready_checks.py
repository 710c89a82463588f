"""Seating those whom the queue has picked, and going ahead when some of a table drop out."""

from collections.abc import Sequence
from dataclasses import replace

from bot import store
from bot.ladder.core import ladders, players
from bot.ladder.core.calendar import HOUR, MINUTE
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import games, queue_places
from bot.ladder.play.moves import Move
from bot.ladder.replay import odds
from bot.rating import packing
from bot.rating.pairing import splits
from bot.records.games import Game, Seat, State
from bot.store.queue import Entry


def deadline(ctx: Context, ladder: Ladder) -> int:
    return ctx.now + ladder.settings.ready_minutes * MINUTE


def start(ctx: Context, ladder: Ladder, picked: Sequence[Entry]) -> None:
    seats = _in_even_teams(ctx, ladder, [Seat(e.player, 0, e.channel_id) for e in picked], picked)
    game = Game(ctx.guild_id, ladder.id, "queue", seats)
    game.best_of = 1 if ladder.settings.free_for_all else ladder.settings.best_of
    game.deadline = deadline(ctx, ladder)
    games.save(ctx, game)
    store.queue.hold(ctx.db, ladder.id, [entry.player.id for entry in picked], game.id)
    changed(ctx, Changed.GAME, game.id)  # Nobody's reply carries its card.


def _in_even_teams(
    ctx: Context, ladder: Ladder, seats: Sequence[Seat], places: Sequence[Entry]
) -> list[Seat]:
    by_player = {seat.player.id: seat for seat in seats}
    if ladder.settings.team_size == 1:
        evenest = [[player] for player in by_player]
    else:
        rating = {s.player.id: players.live_standing(ctx, ladder, s.player).rating for s in seats}
        size = ladder.settings.team_size
        line_ups = splits(rating, size, queue_places.in_parties(rating, places, size))
        evenest = line_ups[0]
        if len(evenest) == 2:
            evenest = line_ups[abs(odds.chances(ctx, ladder, line_ups) - 0.5).argmin()]
    for side, team in enumerate(evenest):
        for player in team:
            by_player[player].side = side
    return [by_player[player] for team in evenest for player in team]


def time_out(ctx: Context, game: Game) -> None:
    """Nobody is blamed for a ready check that didn't reach someone, or that fell in an outage."""
    in_outage = ctx.now > game.deadline + 2 * MINUTE
    silent = [seat for seat in game.seats if not seat.agreed]
    if not in_outage and go_on_without(ctx, game, silent, Move.TIME_OUT):
        return
    if in_outage or queue_places.unreached(ctx, game):
        games.call_off(ctx, [game])
    else:
        games.save(ctx, game, Move.TIME_OUT)


def go_on_without(ctx: Context, game: Game, absent: Sequence[Seat], why: Move) -> bool:
    """Shrink a ready check, if enough are left for a table. `why` is DECLINE or TIME_OUT."""
    if game.origin != "queue" or game.state is not State.OFFERED:
        return False
    ladder = ladders.find(ctx, game.ladder_id)
    settings, staying = ladder.settings, [seat for seat in game.seats if seat not in absent]
    if not settings.free_for_all:
        return False
    held = store.queue.held_by(ctx.db, game.id)
    joined_at = {entry.player.id: entry.joined_at for entry in held}
    staying.sort(key=lambda seat: (not seat.agreed, joined_at.get(seat.player.id, ctx.now)))
    size = settings.team_size
    line = queue_places.in_parties((seat.player.id for seat in staying), held, size)
    if not (teams := packing.fill_most(line, size, settings.smallest_table, len(staying))):
        return False
    seated = {player for team in teams for player in packing.players_of(team)}
    spare = [seat for seat in staying if seat.player.id not in seated]
    before = replace(game)
    game.seats = _in_even_teams(ctx, ladder, [seat for seat in staying if seat not in spare], held)
    if game.arranged:
        game.deadline = ctx.now + max(games.TIME_TO_PLAY, settings.challenge_hours * HOUR)
    games.save(ctx, game, Move.ACCEPT if game.arranged else None)
    if why is Move.DECLINE:
        queue_places.declined(ctx, before)
    else:
        queue_places.timed_out(ctx, before, _places_of(absent, held))
    queue_places.spare(ctx, _places_of(spare, held))
    return True


def _places_of(seats: Sequence[Seat], held: Sequence[Entry]) -> list[Entry]:
    ids = {seat.player.id for seat in seats}
    return [entry for entry in held if entry.player.id in ids]
