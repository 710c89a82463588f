"""What moderators decide in a bracket: walkovers, and whether it follows a correction."""

from bot import store
from bot.errors import LadderError
from bot.ladder.core.context import Context
from bot.ladder.core.log import Change
from bot.ladder.play import games, moves, no_shows
from bot.ladder.play.moves import Move
from bot.ladder.tournaments import bracket, organising, roster
from bot.ladder.tournaments.bracket import Conflict
from bot.records.games import State
from bot.store.tournaments import Standing
from bot.words import _

RECENT = 20
NEITHER = 2


def conflicts(ctx: Context, tournament_id: int | None = None) -> list[Conflict]:
    """In one tournament, or in the latest."""
    found = []
    for tournament in (
        store.tournaments.latest(ctx.db, ctx.guild_id, RECENT)
        if tournament_id is None
        else [roster.by_id(ctx, tournament_id)]
    ):
        if tournament.started_at and not (tournament.is_night or tournament.cancelled):
            found += bracket.replay(ctx, tournament, roster.load(ctx, tournament)).conflicts
    return found


def choose(ctx: Context, tournament_id: int, slot: str, corrected: str, follow: bool) -> Change:
    """`corrected` is the verdict that the moderator was shown. Keeping can later be taken back."""
    tournament = roster.by_id(ctx, tournament_id)
    entries = roster.load(ctx, tournament)
    done = bracket.replay(ctx, tournament, entries)
    for fixture, row in done.standing.items():
        if fixture.slot == slot and done.on_record.get(fixture, "") == corrected != row.verdict:
            if follow:
                store.tournaments.drop(ctx.db, "fixture", tournament.id, [fixture])
            else:
                store.tournaments.stand_on(
                    ctx.db, tournament.id, {fixture: Standing(row.verdict, corrected)}
                )
            pair = (entry for entry in entries if entry.id in (fixture.first, fixture.second))
            return organising.note(ctx, tournament, "followed" if follow else "kept", *pair)
    raise LadderError(_("That has been settled already."))


def walk_over(ctx: Context, game_id: int, side: int) -> Change:
    """For one side, or for `NEITHER`, which puts both out."""
    game, _ladder = games.load(ctx, game_id)
    if not (game.state is State.ACCEPTED and game.in_bracket and game.billing):
        raise moves.refusal(game)
    tournament = roster.by_id(ctx, game.tournament_id or 0)
    by_id = {entry.id: entry for entry in roster.load(ctx, tournament)}
    pair = [by_id[entrant] for [entrant] in game.billing.sides]
    if side == NEITHER:
        no_shows.put_both_out(ctx, game, Move.DISMISS)
        return organising.note(ctx, tournament, "absent", *pair)
    no_shows.award(ctx, game, no_shows.TO_SIDE[side], Move.DISMISS)
    return organising.note(ctx, tournament, "walkover", pair[side])
