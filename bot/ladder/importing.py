"""Carrying out an import, all or nothing, without holding up other servers; and undoing one."""

from itertools import batched

import numpy as np

from bot.errors import LadderError
from bot.files.reading import Progress
from bot.files.tables import Table
from bot.ladder import import_plan, journal, ladders, rerating
from bot.ladder.act import Act
from bot.ladder.import_plan import Plan, Request
from bot.ladder.journal import Change
from bot.ladder.weeks import MINUTE
from bot.names import counted, name_key
from bot.rating.arrays import Ints, Matches
from bot.rating.history import DAWN
from bot.store import chores, guilds, imports, matches, players
from bot.store.chores import Kind
from bot.store.imports import Import
from bot.store.matches import EVER

MATCHES_PER_STEP = 2000
PLAYERS_PER_STEP = 500


class ProblemRows(LadderError):
    def __init__(self, plan: Plan) -> None:
        problems = plan.contents.problems
        listing = "\n".join(f"Line {line}: {why}" for line, why in problems.first[:20])
        super().__init__(
            f"Nothing was imported: {counted(problems.count, 'row')} can't be used.\n{listing}"
        )


def run(act: Act, table: Table, request: Request, progress: Progress) -> tuple[Plan, Import | None]:
    """A long job. There is no import to show for a file that holds nothing new."""
    with act.db.sole_long_job(act.guild_id):
        _sweep(act)
        plan = import_plan.plan(act, table, request, progress)
        if plan.contents.problems.count and not request.skip_problems:
            raise ProblemRows(plan)
        if not plan.involved:
            if not plan.repeats:
                raise LadderError("The file holds no matches or ratings.")
            return plan, None
        try:
            done = _stage(act, plan, progress)
            with act.db.writing():
                _publish(act, plan, done)
        except BaseException:
            _sweep(act)
            raise
    progress("Rating", 0)
    rerating.repair(act, done.ladder_id)
    return plan, done


def _stage(act: Act, plan: Plan, progress: Progress) -> Import:
    db, played = act.db, plan.matches
    with db.writing():
        ladder = plan.ladder or ladders.create(act, plan.name, plan.config, "staged")
        size = len(played) or len(plan.contents.seeds)
        first_number = guilds.take_numbers(db, act.guild_id, len(played))
        earliest = int(played.played_at[0]) if len(played) else EVER
        record = Import(0, act.guild_id, ladder.id, "staged", act.now, size, earliest, first_number)
        record = imports.begin(db, record)
        chores.schedule(db, Kind.SWEEP, act.guild_id, act.guild_id, act.now + 10 * MINUTE)
    ids = _add_players(act, plan)
    for seeds in batched(plan.contents.seeds.items(), PLAYERS_PER_STEP, strict=False):
        with db.writing_a_part():
            imports.add_seeds(db, record.id, [(int(ids[who]), rating) for who, rating in seeds])

    played = Matches(played.played_at, played.result, ids[played.player], played.side)
    match_ids = np.empty(len(played), np.int64)
    for start in range(0, len(played), MATCHES_PER_STEP):
        progress("Saving", 0.6 * start / len(played))
        part = played.between(start, start + MATCHES_PER_STEP)
        scores = [plan.contents.scores[index] for index in plan.new[start : start + len(part)]]
        rows = list(
            zip(part.played_at.tolist(), part.teams(), part.result.tolist(), scores, strict=True)
        )
        with db.writing_a_part():
            first_id = imports.add_matches(db, record, start, rows)
        match_ids[start : start + len(part)] = first_id + np.arange(len(part))

    # In the index's own order, each step writes a few pages rather than one for each player.
    seats = played.player.argsort(kind="stable")
    for start in range(0, len(seats), 2 * MATCHES_PER_STEP):
        progress("Saving", 0.6 + 0.4 * start / len(seats))
        some = seats[start : start + 2 * MATCHES_PER_STEP]
        match = played.side[some] >> 1
        columns = played.player[some], ladder.id, played.played_at[match], match_ids[match]
        appearances = np.column_stack(np.broadcast_arrays(*columns)).tolist()
        with db.writing_a_part():
            matches.add_appearances(db, appearances)
    return record


def _add_players(act: Act, plan: Plan) -> Ints:
    """Each entrant's player id."""
    newcomers = {
        int(plan.player_ids[i]): plan.entrants[i] for i in plan.involved if plan.player_ids[i] < 0
    }
    made = {}
    for some in batched(newcomers.items(), PLAYERS_PER_STEP, strict=False):
        with act.db.writing_a_part():
            for stand_in, (name, user_id) in some:
                name = name or f"Member {str(user_id)[-4:]}"  # Until Discord tells us.
                player = players.by_user(act.db, act.guild_id, user_id) if user_id else None
                player = player or players.add(
                    act.db, act.guild_id, user_id, name, name_key(name), staged=True
                )
                made[stand_in] = player.id
    return np.array([made.get(known, known) for known in plan.player_ids.tolist()], np.int64)


def _publish(act: Act, plan: Plan, record: Import) -> None:
    imports.keep_players(act.db, act.guild_id)
    for key, member in plan.links.items():
        if player := players.by_user(act.db, act.guild_id, member.user_id):
            players.add_alias(act.db, player.id, key)
    if not plan.ladder:
        ladders.open_up(act, record.ladder_id)
    chores.cancel(act.db, Kind.SWEEP, act.guild_id)
    chores.schedule(act.db, Kind.MEMBERS, act.guild_id, act.guild_id)
    ladder = ladders.find(act, record.ladder_id)
    since = DAWN if record.earliest == EVER else ladder.calendar.period(record.earliest)
    _switch(act, record, "live", since)


def holdings(record: Import) -> str:
    return counted(record.size, "starting rating" if record.earliest == EVER else "match")


def _switch(act: Act, record: Import, state: imports.State, since: int) -> Change:
    ladder = ladders.find(act, record.ladder_id)
    imports.set_state(act.db, record.id, state)
    rerating.rerate(act, ladder, since)
    verb = "Imported" if state == "live" else "Took back"
    return journal.note(
        act, f"{verb} {holdings(record)} on {journal.quoted(ladder)} (import {record.id})"
    )


def undoable(act: Act) -> list[Import]:
    return imports.of_guild(act.db, act.guild_id, "live")


def live_import(act: Act, import_id: int) -> Import:
    for record in undoable(act):
        if record.id == import_id:
            return record
    raise LadderError(f"This server has no import {import_id}, or it has been undone already.")


def undo(act: Act, import_id: int) -> Change:
    # Its matches may since have been moved to earlier dates, so everything is replayed.
    return _switch(act, live_import(act, import_id), "undone", DAWN)


def sweep(act: Act) -> None:
    """A long job. Whoever holds the lock knows that any unfinished import has been abandoned."""
    with act.db.sole_long_job(act.guild_id):
        _sweep(act)


def _sweep(act: Act) -> None:
    for unfinished in imports.of_guild(act.db, act.guild_id, "staged"):
        more = True
        while more:
            with act.db.writing_a_part():
                more = imports.sweep_some(act.db, unfinished)
