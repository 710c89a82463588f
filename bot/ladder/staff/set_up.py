"""Setting ladders up: names, channels and settings."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

from bot import store
from bot.errors import LadderError
from bot.ladder.core import events, ladders, log, notices
from bot.ladder.core.calendar import WEEK
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder, stored
from bot.ladder.core.log import Change
from bot.ladder.core.notices import Troubled
from bot.ladder.core.previews import ForOrganisers, Preview
from bot.ladder.core.setting_names import SETTINGS
from bot.ladder.core.settings import (
    AFFECT_RANKS,
    AFFECT_RATINGS,
    SIZES,
    LadderSettings,
    described,
    differences,
)
from bot.ladder.play import games
from bot.ladder.replay import ratings
from bot.ladder.staff import kinds
from bot.names import name_key
from bot.rating.history import DAWN
from bot.records.games import UNCONFIRMED, UNPLAYED, Game, State
from bot.records.panels import Panel
from bot.records.phrases import in_words
from bot.records.standings import LIVE
from bot.records.tiers import Tier
from bot.words import Words, _, joined, ngettext


@dataclass(frozen=True, slots=True)
class Overview:
    ladder: Ladder
    players: int
    tiers: list[Tier]
    warnings: list[Troubled]
    panels: list[Panel]


def overview(ctx: Context, which: str | int | None) -> Overview:
    ladder = ladders.find(ctx, which)
    return Overview(
        ladder,
        store.ratings.size(ctx.db, ladder.id, LIVE),
        store.tiers.of_ladder(ctx.db, ladder.id),
        [notice.topic for notice in notices.about(ctx, ladder.id, Troubled, ctx.now - 4 * WEEK)],
        store.panels.panels(ctx.db, ladder.id),
    )


def overview_or_first(ctx: Context, which: str | None) -> Overview:
    """Makes the server's first ladder if it has none."""
    return overview(ctx, which if ladders.every(ctx) else ladders.playable(ctx, which).id)


def overviews(ctx: Context) -> list[Overview]:
    return [overview(ctx, ladder.id) for ladder in ladders.every(ctx)]


def create(ctx: Context, name: str, kind: kinds.Kind | None, sizes: dict[str, int]) -> Change:
    ladder = ladders.create(ctx, name, kinds.first_settings(kind, sizes))
    change = log.note(ctx, events.LadderCreated(ladder=ladder.name))
    return replace(change, what=joined(". ", change.what, how_it_is_played(ladder.settings)))


def how_it_is_played(settings: LadderSettings) -> Words:
    if settings.free_for_all:
        return _("It is for {sizes}, which start with /table or /queue", sizes=settings.sizes)
    return _("Its matches are {sizes}, and start with /challenge or /queue", sizes=settings.sizes)


def rename(ctx: Context, which: str | None, name: str) -> Change:
    ladder, name = ladders.find(ctx, which), ladders.checked_name(name)
    if not store.ladders.rename(ctx.db, ladder.id, name, name_key(name)):
        raise LadderError(_("There is already a ladder called “{name}”.", name=name))
    changed(ctx, Changed.LADDER, ladder.id)
    return log.note(ctx, events.LadderRenamed(ladder=ladder.name, to=name))


def archive(ctx: Context, which: str | None) -> Change:
    ladder = ladders.unarchived(ladders.find(ctx, which))
    store.ladders.update(ctx.db, ladder.id, state="archived", archived_in=ladder.period)
    games.call_off(ctx, store.games.in_states(ctx.db, ctx.guild_id, ladder.id, UNPLAYED))
    store.queue.lapse_on_ladder(ctx.db, ladder.id)
    changed(ctx, Changed.LADDER, ladder.id)
    stand_in = ladder.row.is_default and not stored(ctx, ladder.id).row.is_default
    default = ladders.default_name(ctx) if stand_in else None
    return log.note(ctx, events.LadderArchived(ladder=ladder.name, default=default))


def reopen(ctx: Context, which: str | None) -> Change:
    ladder = ladders.find(ctx, which)
    if ladder.row.state != "archived":
        raise LadderError(_("{ladder} isn't archived.", ladder=ladder.name))
    reopened = ladders.open_up(ctx, ladder.id)
    ratings.rerate(ctx, reopened, ladder.period)
    changed(ctx, Changed.LADDER, ladder.id)
    default = reopened.row.is_default and not ladder.row.is_default
    return log.note(ctx, events.LadderReopened(ladder=ladder.name, default=default))


def make_default(ctx: Context, which: str) -> Change:
    ladder = ladders.unarchived(ladders.find(ctx, which))
    store.ladders.set_default(ctx.db, ctx.guild_id, ladder.id)
    return log.note(ctx, events.MadeDefault(ladder=ladder.name))


def tie(ctx: Context, which: str | int, channel_id: int | None, channel_name: str | None) -> Change:
    ladder, untied = ladders.find(ctx, which), None
    if channel_id:
        ladders.unarchived(ladder)
        for other in ladders.every(ctx):
            if other.row.channel_id == channel_id and other.id != ladder.id:
                store.ladders.update(ctx.db, other.id, channel_id=None)
                untied = other.name
    store.ladders.update(ctx.db, ladder.id, channel_id=channel_id)
    moved = ladder.row.channel_id not in (None, channel_id)
    event = events.Tied(ladder=ladder.name, channel=channel_name, untied=untied, moved=moved)
    return log.note(ctx, event)


def _cut_short(ctx: Context, ladder: Ladder, settings: LadderSettings) -> list[Game]:
    """The games that new settings would cancel, those with a result first."""
    if settings.team_size == ladder.settings.team_size:
        return []
    uncounted = store.games.in_states(ctx.db, ctx.guild_id, ladder.id, UNPLAYED | UNCONFIRMED)
    casual = (game for game in uncounted if not game.in_bracket)  # A bracket keeps its teams.
    return sorted(casual, key=lambda game: game.state in UNPLAYED)


def to_preview(ctx: Context, ladder_id: int, changes: dict[str, Any]) -> Reconfigure | None:
    """None if the change moves no rating and cancels nothing but ready checks."""
    ladder = ladders.unarchived(stored(ctx, ladder_id))
    settings = ladder.settings.changed(changes)
    cut_short = _cut_short(ctx, ladder, settings)
    replays = differences(ladder.settings, settings).keys() & AFFECT_RATINGS
    if (replays and store.ratings.size(ctx.db, ladder.id, LIVE)) or any(
        game.origin != "queue" or game.state is not State.OFFERED for game in cut_short
    ):
        results = tuple(game.id for game in cut_short if game.state in UNCONFIRMED)
        return Reconfigure(ladder=ladder.id, changes=changes, results_given_up=results)
    return None


def configure(
    ctx: Context,
    which: str | int | None,
    changes: dict[str, Any],
    results_given_up: Collection[int] = (),
) -> Change:
    ladder = ladders.playable(ctx, which)
    settings = ladder.settings.changed(changes)
    if not (new := differences(ladder.settings, settings)):
        raise LadderError(_("Those are the settings already."))
    _check_roles(ctx, new)
    cut_short = _cut_short(ctx, ladder, settings)
    if any(game.state in UNCONFIRMED and game.id not in results_given_up for game in cut_short):
        raise LadderError(
            _("Nothing was changed: a result has just been reported. Run the command again.")
        )
    store.ladders.update(ctx.db, ladder.id, settings=settings.model_dump_json())
    if new.keys() & (AFFECT_RATINGS | AFFECT_RANKS):
        ratings.rerate(ctx, ladders.set_period(ctx, ladder.id))
    if "placement_matches" in new:
        changed(ctx, Changed.TIERS, ladder.id)
    if new.keys() & SIZES:
        games.call_off(ctx, cut_short)
        changed(ctx, Changed.PAIRINGS)
    if new.keys() & {"announcements_channel", "moderators_channel"}:
        notices.forget_warnings(ctx, ladder.id, "channel")
    if "language" in new:
        changed(ctx, Changed.LANGUAGE, ladder.id)
    if "match_rooms" in new:
        notices.forget_warnings(ctx, ladder.id, "rooms")
    if any(SETTINGS[name].section == "queue" for name in new):
        changed(ctx, Changed.LADDER, ladder.id)
        changed(ctx, Changed.PAIRINGS)
    old = differences(settings, ladder.settings)
    change = log.note(
        ctx, events.Configured(ladder=ladder.name, old=old, new=new, cancelled=len(cut_short))
    )
    return replace(change, what=joined(". ", change.what, *_what_follows(ctx, ladder, settings)))


def _check_roles(ctx: Context, new: dict[str, Any]) -> None:
    """Anyone may take a queue's role, so it must not be one that is earned or trusted."""
    everywhere = [other.settings for other in ladders.every(ctx)]
    queue_role, referee_role = new.get("queue_role"), new.get("referee_role")
    if (queue_role and any(queue_role == other.referee_role for other in everywhere)) or (
        referee_role and any(referee_role == other.queue_role for other in everywhere)
    ):
        raise LadderError(_("Anyone can take a queue's role, so referees need a different one."))
    if queue_role and store.tiers.ladder_of(ctx.db, queue_role):
        raise LadderError(_("Anyone can take a queue's role, so it can't be a tier's."))


def _what_follows(ctx: Context, ladder: Ladder, settings: LadderSettings) -> Iterator[Words]:
    new = differences(ladder.settings, settings).keys()
    played = store.matches.last_time(ctx.db, ladder.id) is not None
    if new & SIZES:
        yield how_it_is_played(settings)
        if played:
            yield _("Its past matches and ratings stay")
        if still_open := store.games.ids_on(ctx.db, ladder.id, UNPLAYED | UNCONFIRMED):
            yield ngettext(
                "{count:,} open match keeps its players, and can still count",
                "{count:,} open matches keep their players, and can still count",
                len(still_open),
            )
        if store.queue.waiting(ctx.db, ladder.id, ctx.now):
            yield _("Everyone in the queue keeps their place")
    if "low_points_win" in new and not settings.free_for_all:
        yield _("Points decide only free-for-alls, so this has no effect on two-sided scores")
    elif "low_points_win" in new and played:
        yield _("Results already given keep their places")


class Reconfigure(ForOrganisers, kind="reconfigure"):
    ladder: int
    changes: dict[str, Any]
    results_given_up: tuple[int, ...] = ()
    """The games whose unconfirmed results the organiser was warned of."""

    def preview(self, ctx: Context) -> Preview:
        old = stored(ctx, self.ladder)
        new = old.configured(old.settings.changed(self.changes), ctx.now)
        details: list[Words] = [
            _("This changes {changes}.", changes=described(old.settings, new.settings)),
            *_fates(_cut_short(ctx, old, new.settings)),
        ]
        if not differences(old.settings, new.settings).keys() & AFFECT_RATINGS:
            return Preview(_("Change the settings of {ladder}?", ladder=old.name), details)
        by_rating = (not tier.by_rank for tier in store.tiers.of_ladder(ctx.db, old.id))
        if new.settings.start_rating != old.settings.start_rating and any(by_rating):
            details.append(
                _("Tiers keep their ratings, so roles will change. Move them with /ladder tier.")
            )
        if not (moves := ratings.biggest_moves(ctx, new, ratings.replay(ctx, new, DAWN))):
            details.append(_("No rating would move."))
        return Preview(
            _("Change the settings and replay {ladder}?", ladder=old.name), details, moves
        )

    def carry_out(self, ctx: Context) -> Change:
        return configure(ctx, self.ladder, self.changes, self.results_given_up)


def _fates(cut_short: list[Game]) -> Iterator[Words]:
    if results := sum(game.state in UNCONFIRMED for game in cut_short):
        yield ngettext(
            "{count:,} reported result would never count. To keep it, settle it first with"
            " /mod matches.",
            "{count:,} reported results would never count. To keep them, settle them first with"
            " /mod matches.",
            results,
        )
    for game in cut_short:
        sides = game.team_names
        if game.state in UNCONFIRMED and game.outcome:
            result = in_words(sides, game.outcome)
            yield _("Result dropped: {result}", result=result)
        elif len(sides) == 2:
            yield _("Cancelled: {one} against {other}", one=sides[0], other=sides[1])
        else:
            yield _("Cancelled: the table of {names}", names=joined(", ", *sides))
