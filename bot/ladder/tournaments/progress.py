"""Moving a tournament on, from whatever state it is in. Doing so twice changes nothing."""

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders
from bot.ladder.core.calendar import DAY
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder
from bot.ladder.tournaments import billing, bracket, night, roster
from bot.records.chores import ChoreKind
from bot.records.tournaments import Entry, Tournament
from bot.words import _

ABANDONED_AFTER = 90 * DAY


def advance(ctx: Context, tournament_id: int) -> None:
    if not (tournament := store.tournaments.get(ctx.db, ctx.guild_id, tournament_id)):
        return
    ladder = ladders.find(ctx, tournament.ladder_id)
    _review_entrants(ctx, tournament)
    is_paused = tournament.cancelled or (ladder.row.state != "open" and not tournament.ended_at)
    if is_paused:
        billing.call_off(ctx, store.tournaments.games(ctx.db, tournament.id))
    elif not tournament.started_at:
        _wait_for_the_start(ctx, tournament, ladder)
    if tournament.started_at and not is_paused:
        entries = roster.load(ctx, tournament)
        if tournament.is_night:
            night.advance(ctx, tournament, ladder, entries)
        else:
            bracket.advance(ctx, tournament, entries)
    store.tournaments.save(ctx.db, tournament)
    changed(ctx, Changed.BRACKET, tournament.id)
    _come_back(ctx, tournament)


def _review_entrants(ctx: Context, tournament: Tournament) -> None:
    entries = roster.load(ctx, tournament)
    doubled = {entry.id for entry in roster.doubled(entries)}
    for entry in entries:
        if entry.out == "merged" and entry.id not in doubled:
            roster.put_back(ctx, tournament, entry)
        is_unfit = not entry.out and (entry.id in doubled or roster.is_gone(entry))
        if not is_unfit or tournament.ended_at or tournament.cancelled:
            continue
        if tournament.started_at:
            why = "merged" if entry.id in doubled else "withdrawn"
            store.entrants.update(ctx.db, entry, out=why, out_at=ctx.now)
        else:
            store.entrants.drop(ctx.db, entry.id)


def _wait_for_the_start(ctx: Context, tournament: Tournament, ladder: Ladder) -> None:
    if tournament.starts_at and tournament.starts_at <= ctx.now:
        was_called = tournament.called_for == tournament.starts_at
        if tournament.check_in_minutes and not was_called:  # The bot was down for all of check-in.
            tournament.starts_at = ctx.now + 60 * tournament.check_in_minutes
        elif tournament.is_night or len(starters(ctx, tournament)) > 1:
            start(ctx, tournament, ladder)
        else:
            tournament.starts_at, tournament.active_at = None, ctx.now
    elif not tournament.starts_at and ctx.now >= tournament.active_at + ABANDONED_AFTER:
        tournament.cancelled = True


def starters(ctx: Context, tournament: Tournament) -> list[Entry]:
    needs_check_in = tournament.is_checking_in(ctx.now)
    entries = roster.load(ctx, tournament)
    return [e for e in entries if not e.awaited and (e.checked_in or not needs_check_in)]


def start(ctx: Context, tournament: Tournament, ladder: Ladder) -> None:
    playing = starters(ctx, tournament)
    if len(playing) < 2 and not tournament.is_night:
        raise LadderError(_("A tournament needs two entrants who are ready."))
    for entrant in {e.id for e in roster.load(ctx, tournament)} - {e.id for e in playing}:
        store.entrants.drop(ctx.db, entrant)
    for seed, entry in enumerate(roster.seeded(ctx, ladder, playing), start=1):
        store.entrants.update(ctx.db, entry, seed=seed)
    tournament.started_at = tournament.active_at = ctx.now
    tournament.next_round_at = ctx.now if tournament.is_night else None


def _come_back(ctx: Context, tournament: Tournament) -> None:
    if tournament.ended_at or tournament.cancelled:
        store.chores.cancel(ctx.db, ChoreKind.TOURNAMENT, tournament.id)
        return
    idle_until = tournament.active_at + night.ENDS_AFTER if tournament.is_night else None
    times = tournament.check_in_at, tournament.starts_at, tournament.next_round_at, idle_until
    due_at = min([ctx.now + DAY, *(time for time in times if time and time > ctx.now)])
    store.chores.schedule(ctx.db, ChoreKind.TOURNAMENT, tournament.id, ctx.guild_id, due_at)


def note_change(ctx: Context, tournament: Tournament) -> None:
    store.tournaments.save(ctx.db, tournament)
    changed(ctx, Changed.TOURNAMENT, tournament.id)
