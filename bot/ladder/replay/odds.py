"""Keeping the forecaster up to date: one match at a time, or afresh after the record changes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import batched

import numpy as np

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder, stored
from bot.ladder.replay import tallies
from bot.rating.arrays import Floats, Ints, Matches, compact
from bot.rating.filters import newcomers
from bot.rating.forecast import Forecast, Forecaster
from bot.rating.glicko import SCALE
from bot.records.chores import ChoreKind
from bot.records.games import UNPLAYED
from bot.records.matches import EVER, Chances, Match, Sides

WINDOW = 100_000
"""How many of the latest matches a rebuild reads."""
PLAYERS_PER_STEP = 250
MATCHES_PER_STEP = 2000


def _numbered(played: Matches) -> tuple[list[int], Matches]:
    ids, positions = compact(played.player)
    return ids.tolist(), replace(played, player=positions)


def _predict(ctx: Context, ladder: Ladder, line_ups: Sequence[Sides]) -> Forecast:
    ids, planned = _numbered(Matches.of([(ctx.now, sides, [1] * len(sides)) for sides in line_ups]))
    return store.skills.load(ctx.db, ladder.id, ids).predict(planned)


def chances(ctx: Context, ladder: Ladder, line_ups: Sequence[Sides]) -> Floats:
    """The first side's expected score, in each of these line-ups of two sides."""
    parts = batched(line_ups, MATCHES_PER_STEP, strict=False)
    return np.concatenate([[], *(_predict(ctx, ladder, some).pairs for some in parts)])


def of_winning(ctx: Context, ladder: Ladder, sides: Sides) -> Chances:
    return tuple(_predict(ctx, ladder, [sides]).sides.tolist())


def requote(ctx: Context, ladder: Ladder, game_ids: Iterable[int]) -> None:
    """Bring the odds of those unplayed games that are on this ladder up to date."""
    for game_id in game_ids:
        game = store.games.get(ctx.db, ctx.guild_id, game_id)
        if game and game.ladder_id == ladder.id and len(game.teams) > 1:
            store.chances.quote(ctx.db, game.id, of_winning(ctx, ladder, game.sides))


def note_result(ctx: Context, ladder: Ladder, match: Match, quoted: Chances | None) -> None:
    """A match keeps the odds that its card gave. A late one without any gets them in a rebuild."""
    forecast = learn(ctx, ladder.id, match)
    if quoted is not None or ladder.calendar.period(match.played_at) >= ladder.period:
        store.chances.give(ctx.db, [(match.id, forecast if quoted is None else quoted)])
    waiting = {game for p in match.players for game in store.games.ids_for(ctx.db, p, UNPLAYED)}
    requote(ctx, ladder, waiting)


def learn(ctx: Context, ladder_id: int, match: Match) -> Chances:
    """Returns the odds before it."""
    ids, played = _numbered(tallies.of_one(match))
    forecaster = store.skills.load(ctx.db, ladder_id, ids)
    (forecast,) = forecaster.follow(played)
    store.skills.save(ctx.db, ladder_id, ids, forecaster)
    return tuple(forecast.sides.tolist())


def untrained(ctx: Context, ladder: Ladder, players: Ints) -> tuple[Ints, Forecaster]:
    """For these players and any with an imported starting rating, in order of id."""
    seeds = {seed.player: seed.rating for seed in store.ratings.seeds(ctx.db, ladder.id)}
    seeded = np.array([*seeds], np.int64)
    ids = np.union1d(compact(players)[0], seeded)
    forecaster = Forecaster(newcomers(len(ids)))
    lead = (np.array([*seeds.values()]) - ladder.settings.start_rating) / SCALE
    forecaster.skills["mean"][ids.searchsorted(seeded)] = lead[:, None]
    return ids, forecaster


def rebuild(ctx: Context, ladder_id: int) -> None:
    """A long job, which does nothing unless it has been asked for."""
    db = ctx.db
    with db.sole_long_job(ctx.guild_id, "odds"):  # Its own lock, so that no replay waits for it.
        with db.reading():
            if not (chore := store.chores.get(db, ChoreKind.ODDS, ladder_id)):
                return
            newest = store.matches.last_id(db)
            start = store.matches.last_time(db, ladder_id, skip=WINDOW - 1)
            start = EVER if start is None else start
            match_ids, played = tallies.load(ctx, ladder_id, start)
            lacking = np.isin(match_ids, store.chances.lacking(db, ladder_id, start))
            known = np.array(store.skills.players(db, ladder_id), np.int64)
            ids, fresh = untrained(ctx, stored(ctx, ladder_id), np.append(played.player, known))
        parts = fresh.follow(replace(played, player=ids.searchsorted(played.player)))
        winning, bounds = np.concatenate([[], *(part.sides for part in parts)]), played.first_side
        owed = (
            (int(match_ids[match]), tuple(winning[bounds[match] : bounds[match + 1]].tolist()))
            for match in lacking.nonzero()[0]
        )
        for some in batched(owed, MATCHES_PER_STEP, strict=False):
            with db.writing_a_part():
                store.chances.give(db, some)
        for first in range(0, len(ids), PLAYERS_PER_STEP):
            part = slice(first, first + PLAYERS_PER_STEP)
            with db.writing_a_part():
                store.skills.save_skills(db, ladder_id, ids[part].tolist(), fresh.skills[part])
        with db.writing_a_part():
            if store.chores.get(db, ChoreKind.ODDS, ladder_id) != chore:
                return  # The record has changed again.
            # What counted meanwhile was learnt on a mix of old and new, so it is learnt again.
            later = store.matches.after(db, ladder_id, newest)
            theirs = np.array(sorted({p for match in later for p in match.players}), np.int64)
            restored = Forecaster(newcomers(len(theirs)), fresh.lessons)
            restored.skills[np.isin(theirs, ids)] = fresh.skills[np.isin(ids, theirs)]
            store.skills.save(db, ladder_id, theirs.tolist(), restored)
            for match in later:
                learn(ctx, ladder_id, match)
            requote(ctx, stored(ctx, ladder_id), store.games.ids_on(db, ladder_id, UNPLAYED))
            store.chores.finish(db, chore)
            changed(ctx, Changed.ODDS, ladder_id)
