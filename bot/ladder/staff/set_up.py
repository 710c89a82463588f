"""Setting ladders up: names, channels and settings."""

from dataclasses import dataclass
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
from bot.ladder.core.settings import AFFECT_RATINGS, LadderSettings, described, differences
from bot.ladder.play import games
from bot.ladder.replay import ratings
from bot.names import name_key
from bot.rating.history import DAWN
from bot.records.games import UNPLAYED, State
from bot.records.matches import FOREVER
from bot.records.standings import LIVE
from bot.records.tiers import Tier
from bot.words import Words, _


@dataclass(frozen=True, slots=True)
class Overview:
    ladder: Ladder
    players: int
    tiers: list[Tier]
    warnings: list[Troubled]


def overview(ctx: Context, which: str | int | None) -> Overview:
    ladder = ladders.find(ctx, which)
    return Overview(
        ladder,
        store.ratings.size(ctx.db, ladder.id, LIVE),
        store.tiers.of_ladder(ctx.db, ladder.id),
        [notice.topic for notice in notices.about(ctx, ladder.id, Troubled, ctx.now - 4 * WEEK)],
    )


def overview_or_first(ctx: Context, which: str | None) -> Overview:
    """Makes the server's first ladder if it has none."""
    return overview(ctx, which if ladders.every(ctx) else ladders.playable(ctx, which).id)


def overviews(ctx: Context) -> list[Overview]:
    return [overview(ctx, ladder.id) for ladder in ladders.every(ctx)]


def create(ctx: Context, name: str, team_size: int) -> Change:
    ladder = ladders.create(ctx, name, LadderSettings().changed({"team_size": team_size}))
    return log.note(ctx, events.LadderCreated(ladder=ladder.name))


def rename(ctx: Context, which: str | None, name: str) -> Change:
    ladder, name = ladders.find(ctx, which), ladders.checked_name(name)
    if not store.ladders.rename(ctx.db, ladder.id, name, name_key(name)):
        raise LadderError(_("There is already a ladder called “{name}”.", name=name))
    changed(ctx, Changed.LADDER, ladder.id)
    return log.note(ctx, events.LadderRenamed(ladder=ladder.name, to=name))


def archive(ctx: Context, which: str | None) -> Change:
    ladder = ladders.unarchived(ladders.find(ctx, which))
    store.ladders.update(ctx.db, ladder.id, state="archived", channel_id=None)
    games.call_off(ctx, store.games.in_states(ctx.db, ctx.guild_id, ladder.id, UNPLAYED))
    store.queue.drop_older(ctx.db, ladder.id, FOREVER)
    others = [other.id for other in ladders.every(ctx) if other.row.state == "open"]
    if ladder.row.is_default and others:
        store.ladders.set_default(ctx.db, ctx.guild_id, min(others))
    changed(ctx, Changed.LADDER, ladder.id)
    return log.note(ctx, events.LadderArchived(ladder=ladder.name))


def reopen(ctx: Context, which: str | None) -> Change:
    ladder = ladders.find(ctx, which)
    if ladder.row.state != "archived":
        raise LadderError(_("{ladder} isn't archived.", ladder=ladder.name))
    ratings.rerate(ctx, ladders.open_up(ctx, ladder.id), ladder.period)
    return log.note(ctx, events.LadderReopened(ladder=ladder.name))


def make_default(ctx: Context, which: str) -> Change:
    ladder = ladders.unarchived(ladders.find(ctx, which))
    store.ladders.set_default(ctx.db, ctx.guild_id, ladder.id)
    return log.note(ctx, events.MadeDefault(ladder=ladder.name))


def tie(ctx: Context, which: str, channel_id: int | None, channel_name: str | None) -> Change:
    ladder = ladders.unarchived(ladders.find(ctx, which))
    for other in ladders.every(ctx):
        if other.row.channel_id == channel_id:
            store.ladders.update(ctx.db, other.id, channel_id=None)
    store.ladders.update(ctx.db, ladder.id, channel_id=channel_id)
    return log.note(ctx, events.Tied(ladder=ladder.name, channel=channel_name))


def configure(ctx: Context, which: str | int | None, changes: dict[str, Any]) -> Change:
    ladder = ladders.playable(ctx, which)
    settings = ladder.settings.changed(changes)
    if not (new := differences(ladder.settings, settings)):
        raise LadderError(_("Those are the settings already."))
    store.ladders.update(ctx.db, ladder.id, settings=settings.model_dump_json())
    if new.keys() & {*AFFECT_RATINGS, "inactive_weeks", "team_size"}:
        ratings.rerate(ctx, ladders.set_period(ctx, ladder.id))
    if "placement_matches" in new:
        changed(ctx, Changed.TIERS, ladder.id)
    if "team_size" in new:
        games.call_off(ctx, store.games.in_states(ctx.db, ctx.guild_id, ladder.id, [State.OFFERED]))
        changed(ctx, Changed.PAIRINGS)
    if new.keys() & {"announcements_channel", "moderators_channel"}:
        notices.forget_warnings(ctx, ladder.id, "channel")
    old = differences(settings, ladder.settings)
    return log.note(ctx, events.Configured(ladder=ladder.name, old=old, new=new))


class Reconfigure(ForOrganisers, kind="reconfigure"):
    ladder: int
    changes: dict[str, Any]

    def preview(self, ctx: Context) -> Preview:
        old = stored(ctx, self.ladder)
        new = old.configured(old.settings.changed(self.changes), ctx.now)
        moves = ratings.biggest_moves(ctx, new, ratings.replay(ctx, new, DAWN))
        details: list[Words] = [
            _("This changes {changes}.", changes=described(old.settings, new.settings))
        ]
        if not moves:
            details.append(_("No rating would move."))
        return Preview(
            _("Change the settings and replay {ladder}?", ladder=old.name), details, moves
        )

    def carry_out(self, ctx: Context) -> Change:
        return configure(ctx, self.ladder, self.changes)
