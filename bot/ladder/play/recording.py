"""The moment at which a result enters the record, and changes to it afterwards."""

from collections.abc import Sequence

from bot import store
from bot.ladder.core import ladders, players
from bot.ladder.core.calendar import DAY
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import answering, farming, games, milestones, moves
from bot.ladder.play.moves import Move
from bot.ladder.replay import odds, ratings
from bot.rating.history import Entries, games_in
from bot.records.games import Amender, Game, Stance
from bot.records.matches import Match
from bot.records.standings import Standing

TIME_TO_FIX = DAY


def count(ctx: Context, game: Game, ladder: Ladder, *, ruled: bool = False) -> Match:
    assert game.played_at is not None and game.outcome
    move = Move.COUNT_OVER_OBJECTION if game.seats_that_are(Stance.AGAINST) else Move.COUNT
    move = Move.RULE if ruled else move
    moves.check(game, move)
    before = [players.live_standing(ctx, ladder, seat.player) for seat in game.seats]
    number = store.guilds.take_numbers(ctx.db, ctx.guild_id, 1)
    match = store.matches.add(
        ctx.db, ctx.guild_id, number, ladder.id, game.played_at, game.sides, game.outcome
    )
    answering.have_played(ctx, game)
    if rated := ratings.rate_matches(ctx, ladder, [match]):  # Else its card works the figures out.
        _note_effects(ctx, ladder, game, before, rated.entries)
    odds.note_result(ctx, ladder, match, game.chances)
    game.number, game.counted_at, game.deadline = number, ctx.now, ctx.now + TIME_TO_FIX
    games.save(ctx, game, move)
    if game.origin != "moderator" or game.referee_id:
        farming.watch(ctx, ladder, match)
        changed(ctx, Changed.COUNTED, game.id)
    for player in match.players:
        changed(ctx, Changed.STAKES, player)
    return match


def _note_effects(
    ctx: Context, ladder: Ladder, game: Game, before: Sequence[Standing], histories: Entries
) -> None:
    tiers, played = store.tiers.of_ladder(ctx.db, ladder.id), histories[games_in(histories) > 0]
    for seat, was in zip(game.seats, before, strict=True):
        now = players.live_standing(ctx, ladder, seat.player)
        weeks = played[played["player"] == seat.player.id]
        seat.rating_before = was.rating
        seat.rating, seat.rd, seat.rank = now.rating, now.rd, now.rank
        seat.milestones = milestones.reached(ctx, ladder, tiers, was, now, weeks)
        seat.debut = not seat.player.is_guest and int(games_in(weeks).sum()) == 1


def match_of(ctx: Context, game: Game) -> Match:
    assert game.number
    return store.matches.by_numbers(ctx.db, ctx.guild_id, [game.number])[0]


def by_ladder(matches: Sequence[Match]) -> dict[int, list[Match]]:
    ids = {match.ladder_id for match in matches}
    return {ladder_id: [m for m in matches if m.ladder_id == ladder_id] for ladder_id in ids}


def replay_after(ctx: Context, touched: Sequence[Match]) -> None:
    """A match that has moved is given both as it was and as it is."""
    for ladder_id, some in by_ladder(touched).items():
        ratings.rate_correction(ctx, ladders.find(ctx, ladder_id), some)


def note_amended(game: Game, match: Match, by: Amender) -> None:
    game.outcome, game.played_at, game.fix, game.amended_by = (
        match.outcome,
        match.played_at,
        None,
        by,
    )
    for seat in game.seats:
        seat.rating_before = seat.rating = seat.rd = seat.rank = seat.milestones = None


def overrule_games(ctx: Context, corrected: Sequence[Match], how: Amender = "staff") -> None:
    """Staff have changed these matches, which settles whatever their players were asking."""
    by_number = {match.number: match for match in corrected}
    for game in store.games.of_matches(ctx.db, ctx.guild_id, [*by_number]):
        note_amended(game, by_number[game.number or 0], how)
        games.save(ctx, game, Move.RULE)
