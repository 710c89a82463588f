"""Setting ladders up: names, channels, settings and seasons."""

from dataclasses import dataclass
from typing import Any

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders, log
from bot.ladder.core.calendar import WEEK
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.log import Change, quoted
from bot.ladder.core.settings import AFFECT_RATINGS, LadderSettings, differences
from bot.ladder.play import games
from bot.ladder.replay import ratings
from bot.names import name_key
from bot.records.games import State
from bot.records.matches import FOREVER
from bot.records.standings import LIVE
from bot.records.tiers import Tier
from bot.store.notices import Notice


@dataclass(frozen=True, slots=True)
class Overview:
    ladder: Ladder
    players: int
    tiers: list[Tier]
    warnings: list[Notice]


def overview(ctx: Context, which: str | int | None) -> Overview:
    ladder = ladders.playable(ctx, which) if not ladders.every(ctx) else ladders.find(ctx, which)
    return Overview(
        ladder,
        store.ratings.size(ctx.db, ladder.id, LIVE),
        store.tiers.of_ladder(ctx.db, ladder.id),
        store.notices.since(ctx.db, ladder.id, "warning", ctx.now - 4 * WEEK),
    )


def overviews(ctx: Context) -> list[Overview]:
    return [overview(ctx, ladder.id) for ladder in ladders.every(ctx)]


def create(ctx: Context, name: str, team_size: int) -> Change:
    ladder = ladders.create(ctx, name, LadderSettings().changed({"team_size": team_size}))
    return log.note(ctx, f"Created the ladder {quoted(ladder)}")


def rename(ctx: Context, which: str | None, name: str) -> Change:
    ladder, name = ladders.find(ctx, which), ladders.checked_name(name)
    if not store.ladders.rename(ctx.db, ladder.id, name, name_key(name)):
        raise LadderError(f"There is already a ladder called “{name}”.")
    store.notices.touch_panels(ctx.db, ctx.guild_id, ladder.id)
    return log.note(ctx, f"Renamed {quoted(ladder)} to {quoted(name)}")


def archive(ctx: Context, which: str | None) -> Change:
    ladder = ladders.unarchived(ladders.find(ctx, which))
    store.ladders.update(ctx.db, ladder.id, state="archived", channel_id=None)
    for state in State.OFFERED, State.ACCEPTED:
        games.call_off(ctx, store.games.in_state(ctx.db, ctx.guild_id, ladder.id, state))
    store.queue.drop_older(ctx.db, ladder.id, FOREVER)
    others = [other.id for other in ladders.every(ctx) if other.row.state == "open"]
    if ladder.row.is_default and others:
        store.ladders.set_default(ctx.db, ctx.guild_id, min(others))
    store.notices.touch_panels(ctx.db, ctx.guild_id, ladder.id)
    return log.note(ctx, f"Archived {quoted(ladder)}")


def reopen(ctx: Context, which: str | None) -> Change:
    ladder = ladders.find(ctx, which)
    if ladder.row.state != "archived":
        raise LadderError(f"{ladder.name} isn't archived.")
    ratings.rerate(ctx, ladders.open_up(ctx, ladder.id), ladder.period)
    return log.note(ctx, f"Reopened {quoted(ladder)}")


def make_default(ctx: Context, which: str) -> Change:
    ladder = ladders.unarchived(ladders.find(ctx, which))
    store.ladders.set_default(ctx.db, ctx.guild_id, ladder.id)
    return log.note(ctx, f"Made {quoted(ladder)} the default ladder")


def tie(ctx: Context, which: str, channel_id: int | None, channel_name: str | None) -> Change:
    ladder = ladders.unarchived(ladders.find(ctx, which))
    for other in ladders.every(ctx):
        if other.row.channel_id == channel_id:
            store.ladders.update(ctx.db, other.id, channel_id=None)
    store.ladders.update(ctx.db, ladder.id, channel_id=channel_id)
    if channel_name is None:
        return log.note(ctx, f"Untied {quoted(ladder)} from its channel")
    return log.note(ctx, f"Tied {quoted(ladder)} to the channel {quoted(channel_name)}")


def described(old: LadderSettings, new: LadderSettings) -> str:
    return ", ".join(
        f"{name.replace('_rd', ' RD').replace('_', ' ')}"
        f" from {old.shown(name)} to {new.shown(name)}"
        if not name.endswith("channel")
        else f"the {name.replace('_', ' ')}"
        for name in differences(old, new)
    )


def configure(ctx: Context, which: str | int | None, changes: dict[str, Any]) -> Change:
    ladder = ladders.playable(ctx, which)
    settings = ladder.settings.changed(changes)
    if not (changed := differences(ladder.settings, settings).keys()):
        raise LadderError("Those are the settings already.")
    store.ladders.update(ctx.db, ladder.id, settings=settings.model_dump_json())
    if changed & {*AFFECT_RATINGS, "inactive_weeks"}:
        ratings.rerate(ctx, ladders.set_period(ctx, ladder.id))
    if "team_size" in changed:
        offered = store.games.in_state(ctx.db, ctx.guild_id, ladder.id, State.OFFERED)
        games.call_off(ctx, offered)
        store.queue.review(ctx.db, ctx.guild_id)
    if changed & {"announcements_channel", "moderators_channel"}:
        store.notices.forget(ctx.db, ladder.id, "warning", "channel:")
    return log.note(ctx, f"Changed {described(ladder.settings, settings)} on {quoted(ladder)}")
