"""Carrying out an import, all or nothing, without holding up other servers."""

from dataclasses import replace
from itertools import batched

import numpy as np

from bot import store
from bot.errors import LadderError
from bot.files.apart import Source
from bot.files.contents import Progress
from bot.ladder.core import events, ladders, log
from bot.ladder.core.calendar import MINUTE
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.replay import catching_up, ratings
from bot.ladder.transfer import planning, sweeping
from bot.ladder.transfer.planning import Plan
from bot.ladder.transfer.request import Request
from bot.names import name_key
from bot.rating.arrays import Ints, Matches
from bot.rating.history import DAWN
from bot.records.chores import ChoreKind
from bot.records.matches import EVER
from bot.store.imports import Import
from bot.words import _, joined, ngettext

MATCHES_PER_STEP = 2000
"""Of two players. Larger ones go in fewer at a time."""
PLAYERS_PER_STEP = 500


class ProblemRows(LadderError):
    def __init__(self, plan: Plan) -> None:
        problems = plan.contents.problems
        summary = ngettext(
            "Nothing was imported: {count:,} row can't be used.",
            "Nothing was imported: {count:,} rows can't be used.",
            problems.count,
        )
        listing = (_("Line {line}: {why}", line=line, why=why) for line, why in problems.first[:20])
        super().__init__(joined("\n", summary, *listing))


def run(
    ctx: Context, source: Source, request: Request, progress: Progress
) -> tuple[Plan, Import | None]:
    """A long job. There is no import to show for a file that holds nothing new."""
    with ctx.db.sole_long_job(ctx.guild_id), ctx.db.sole_long_job(ctx.guild_id, "import"):
        sweeping.sweep_with_lock(ctx)
        plan = planning.plan(ctx, source, request, progress)
        if plan.contents.problems.count and not request.skip_problems:
            raise ProblemRows(plan)
        if not plan.involved:
            if not (plan.repeats or plan.likely_repeats):
                raise LadderError(_("The file holds no matches or ratings."))
            return plan, None
        try:
            done = _stage(ctx, plan, source.name, progress)
            with catching_up.writing(ctx):
                _publish(ctx, plan, done)
        except BaseException:
            sweeping.sweep_with_lock(ctx)
            raise
    progress("Rating", 0)
    ratings.repair(ctx, done.ladder_id)
    return plan, done


def _stage(ctx: Context, plan: Plan, file_name: str, progress: Progress) -> Import:
    db, played, new = ctx.db, plan.contents.matches, plan.new
    with db.writing():
        ladder = plan.ladder or ladders.create(ctx, plan.name, plan.settings, "staged")
        size = len(new) or len(plan.contents.seeds)
        first_number = store.guilds.take_numbers(db, ctx.guild_id, len(new))
        earliest = int(played.played_at[new[0]]) if len(new) else EVER
        zone = plan.settings.time_zone if plan.contents.zoneless.any() else ""
        record = Import(
            0, ctx.guild_id, ladder.id, "staged", ctx.now, size, earliest, first_number, zone
        )
        record = store.imports.begin(db, record._replace(file_name=file_name))
        store.chores.schedule(
            db, ChoreKind.SWEEP, ctx.guild_id, ctx.guild_id, ctx.now + 10 * MINUTE
        )
    ids = _add_players(ctx, plan)
    seeds = plan.contents.seeds | plan.repeated_seeds
    for group in batched(seeds.items(), PLAYERS_PER_STEP, strict=False):
        with db.writing_a_part():
            store.imports.add_seeds(db, record.id, [(int(ids[who]), value) for who, value in group])
    for start in range(0, len(plan.repeated_matches), MATCHES_PER_STEP):
        with db.writing_a_part():
            repeated = plan.repeated_matches[start : start + MATCHES_PER_STEP]
            store.imports.add_repeats(db, record.id, repeated.tolist())
    match_ids = _add_matches(ctx, plan, record, ids, progress)
    _note_merged_names(ctx, plan, match_ids)
    _add_appearances(ctx, record, played, ids, match_ids, progress)
    return record


def _add_matches(ctx: Context, plan: Plan, record: Import, ids: Ints, progress: Progress) -> Ints:
    """The id of each of the file's matches, or 0 if it is left out."""
    match_ids = np.zeros(len(plan.contents.matches), np.int64)
    seats = len(plan.contents.matches.player)
    step = max(1, 2 * MATCHES_PER_STEP * len(match_ids) // max(seats, 1))
    for start in range(0, len(plan.new), step):
        progress("Saving", 0.6 * start / len(plan.new))
        chosen = plan.new[start : start + step]
        part = plan.contents.matches.take(chosen)
        teams = replace(part, player=ids[part.player]).teams()
        scores = [plan.contents.scores[index] for index in chosen.tolist()]
        rows = list(zip(part.played_at.tolist(), teams, part.places(), scores, strict=True))
        with ctx.db.writing_a_part():
            first_id = store.imports.add_matches(ctx.db, record, start, rows)
        match_ids[chosen] = first_id + np.arange(len(chosen))
    return match_ids


def _add_appearances(
    ctx: Context, record: Import, played: Matches, ids: Ints, match_ids: Ints, progress: Progress
) -> None:
    """In the index's own order, each step writes a few pages rather than one for each player."""
    seats = ids[played.player].argsort(kind="stable")
    match_of_side = played.match_of_side()
    for start in range(0, len(seats), 2 * MATCHES_PER_STEP):
        progress("Saving", 0.6 + 0.4 * start / len(seats))
        some = seats[start : start + 2 * MATCHES_PER_STEP]
        some = some[match_ids[match_of_side[played.side[some]]] != 0]
        player, match = ids[played.player[some]], match_of_side[played.side[some]]
        columns = player, record.ladder_id, played.played_at[match], match_ids[match]
        if appearances := np.column_stack(np.broadcast_arrays(*columns)).tolist():
            with ctx.db.writing_a_part():
                store.matches.add_appearances(ctx.db, appearances)


def _note_merged_names(ctx: Context, plan: Plan, match_ids: Ints) -> None:
    """What a merged name brings now goes back to it too, if the merge is taken back."""
    meanings, played = store.players.other_names(ctx.db, ctx.guild_id), plan.contents.matches
    for index, entrant in enumerate(plan.contents.entrants):
        if (meant := meanings.get(entrant.key)) and meant.merges:
            (seats,) = (played.player == index).nonzero()
            match = played.first_side.searchsorted(played.side[seats], side="right") - 1
            added = match_ids[match] != 0
            seats, match = seats[added], match[added]
            positions = seats - played.side.searchsorted(played.first_side[match])
            moved = [*zip(match_ids[match].tolist(), positions.tolist(), strict=True)]
            for merge_id in meant.merges:
                with ctx.db.writing_a_part():
                    store.merges.note_matches(ctx.db, merge_id, moved)


def _add_players(ctx: Context, plan: Plan) -> Ints:
    """Each entrant's player id."""
    newcomers = {
        int(plan.player_ids[i]): plan.entrants[i] for i in plan.involved if plan.player_ids[i] < 0
    }
    made = {}
    for some in batched(newcomers.items(), PLAYERS_PER_STEP, strict=False):
        with ctx.db.writing_a_part():
            for stand_in, (name, user_id) in some:
                name = name or f"Member {str(user_id)[-4:]}"  # Until Discord tells us.
                player = store.players.by_user(ctx.db, ctx.guild_id, user_id) if user_id else None
                player = player or store.players.add(
                    ctx.db, ctx.guild_id, user_id, name, name_key(name), staged=True
                )
                made[stand_in] = player.id
    return np.array([made.get(known, known) for known in plan.player_ids.tolist()], np.int64)


def _publish(ctx: Context, plan: Plan, record: Import) -> None:
    store.imports.keep_players(ctx.db, ctx.guild_id)
    _link_names(ctx, plan, record)
    if not plan.ladder:
        if not store.ladders.rename(ctx.db, record.ladder_id, plan.name, name_key(plan.name)):
            raise LadderError(
                _(
                    "Nothing was imported: someone started “{name}” meanwhile. Import again to add"
                    " to it.",
                    name=plan.name,
                )
            )
        store.ladders.update(ctx.db, record.ladder_id, imported=True)
        ladders.open_up(ctx, record.ladder_id)
    changed(ctx, Changed.MEMBERS, ctx.guild_id)
    if ctx.channel_id:  # Its recaps may have nowhere else to go.
        store.ladders.update(ctx.db, record.ladder_id, last_channel_id=ctx.channel_id)
    ladder = ladders.find(ctx, record.ladder_id)
    store.imports.set_state(ctx.db, record.id, "live")
    # If another was undone meanwhile, this one brings back the matches that both held.
    everything = record.earliest == EVER or sweeping.unswept(ctx)
    ratings.rerate(ctx, ladder, DAWN if everything else ladder.calendar.period(record.earliest))
    log.note(
        ctx,
        events.Imported(
            ladder=ladder.name, number=record.id, size=record.size, ratings=not record.numbers
        ),
    )


def _link_names(ctx: Context, plan: Plan, record: Import) -> None:
    """A link lasts as long as any import that uses it."""
    links = store.imports.links(ctx.db, ctx.guild_id)
    for key, member in plan.links.items():
        if player := store.players.by_user(ctx.db, ctx.guild_id, member.user_id):
            store.players.add_alias(ctx.db, player.id, key)
            links[key] = player.id
    for key in links.keys() & {entrant.key for entrant in plan.contents.entrants}:
        store.imports.add_link(ctx.db, record.id, links[key], key)
