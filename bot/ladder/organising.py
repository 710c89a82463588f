"""Setting ladders up: names, channels, settings and seasons."""

from dataclasses import dataclass
from typing import Any

from bot.errors import LadderError
from bot.ladder import fixtures, journal, ladders, rerating
from bot.ladder.act import Act
from bot.ladder.config import AFFECT_RATINGS, Config
from bot.ladder.journal import Change, quoted
from bot.ladder.model import Ladder
from bot.ladder.weeks import WEEK
from bot.names import name_key
from bot.store import fixtures as fixture_rows
from bot.store import ladders as rows
from bot.store import matches, notices, queue, ratings, tiers
from bot.store.fixtures import State
from bot.store.matches import FOREVER
from bot.store.notices import Notice
from bot.store.tiers import Tier


@dataclass(frozen=True, slots=True)
class Overview:
    ladder: Ladder
    players: int
    tiers: list[Tier]
    warnings: list[Notice]


def overview(act: Act, which: str | int | None) -> Overview:
    ladder = ladders.playable(act, which) if not ladders.every(act) else ladders.find(act, which)
    return Overview(
        ladder,
        ratings.size(act.db, ladder.id, ratings.LIVE),
        tiers.of_ladder(act.db, ladder.id),
        notices.since(act.db, ladder.id, "warning", act.now - 4 * WEEK),
    )


def overviews(act: Act) -> list[Overview]:
    return [overview(act, ladder.id) for ladder in ladders.every(act)]


def create(act: Act, name: str, team_size: int) -> Change:
    ladder = ladders.create(act, name, Config().changed({"team_size": team_size}))
    return journal.note(act, f"Created the ladder {quoted(ladder)}")


def rename(act: Act, which: str | None, name: str) -> Change:
    ladder, name = ladders.find(act, which), ladders.checked_name(name)
    if not rows.rename(act.db, ladder.id, name, name_key(name)):
        raise LadderError(f"There is already a ladder called “{name}”.")
    notices.touch_panels(act.db, act.guild_id, ladder.id)
    return journal.note(act, f"Renamed {quoted(ladder)} to {quoted(name)}")


def archive(act: Act, which: str | None) -> Change:
    ladder = ladders.unarchived(ladders.find(act, which))
    rows.update(act.db, ladder.id, state="archived", channel_id=None)
    for state in State.OFFERED, State.ACCEPTED:
        fixtures.call_off(act, fixture_rows.in_state(act.db, act.guild_id, ladder.id, state))
    queue.drop_older(act.db, ladder.id, FOREVER)
    others = [other.id for other in ladders.every(act) if other.row.state == "open"]
    if ladder.row.is_default and others:
        rows.set_default(act.db, act.guild_id, min(others))
    notices.touch_panels(act.db, act.guild_id, ladder.id)
    return journal.note(act, f"Archived {quoted(ladder)}")


def reopen(act: Act, which: str | None) -> Change:
    ladder = ladders.find(act, which)
    if ladder.row.state != "archived":
        raise LadderError(f"{ladder.name} isn't archived.")
    rerating.rerate(act, ladders.open_up(act, ladder.id), ladder.period)
    return journal.note(act, f"Reopened {quoted(ladder)}")


def make_default(act: Act, which: str) -> Change:
    ladder = ladders.unarchived(ladders.find(act, which))
    rows.set_default(act.db, act.guild_id, ladder.id)
    return journal.note(act, f"Made {quoted(ladder)} the default ladder")


def tie(act: Act, which: str, channel_id: int | None, channel_name: str | None) -> Change:
    ladder = ladders.unarchived(ladders.find(act, which))
    for other in ladders.every(act):
        if other.row.channel_id == channel_id:
            rows.update(act.db, other.id, channel_id=None)
    rows.update(act.db, ladder.id, channel_id=channel_id)
    if channel_name is None:
        return journal.note(act, f"Untied {quoted(ladder)} from its channel")
    return journal.note(act, f"Tied {quoted(ladder)} to the channel {quoted(channel_name)}")


def differences(old: Config, new: Config) -> dict[str, Any]:
    return {name: value for name, value in new if value != getattr(old, name)}


def described(old: Config, new: Config) -> str:
    return ", ".join(
        f"{name.replace('_rd', ' RD').replace('_', ' ')}"
        f" from {old.shown(name)} to {new.shown(name)}"
        if not name.endswith("channel")
        else f"the {name.replace('_', ' ')}"
        for name in differences(old, new)
    )


def configure(act: Act, which: str | int | None, changes: dict[str, Any]) -> Change:
    ladder = ladders.playable(act, which)
    config = ladder.config.changed(changes)
    if not (changed := differences(ladder.config, config).keys()):
        raise LadderError("Those are the settings already.")
    rows.update(act.db, ladder.id, settings=config.model_dump_json())
    if changed & {*AFFECT_RATINGS, "inactive_weeks"}:
        rerating.rerate(act, ladders.set_period(act, ladder.id))
    if "team_size" in changed:
        offered = fixture_rows.in_state(act.db, act.guild_id, ladder.id, State.OFFERED)
        fixtures.call_off(act, offered)
        queue.review(act.db, act.guild_id)
    if changed & {"announcements_channel", "moderators_channel"}:
        notices.forget(act.db, ladder.id, "warning", "channel:")
    return journal.note(act, f"Changed {described(ladder.config, config)} on {quoted(ladder)}")


def end_season(act: Act, ladder_id: int, season: int, fresh: bool) -> Change:
    ladder = ladders.unarchived(ladders.find(act, ladder_id))
    if ladder.season != season:
        raise LadderError(f"Season {season} has been ended already.")
    # Every match so far belongs to the old season, even one in this very second.
    last_match = matches.last_time(act.db, ladder.id, ladder.closes_at) or 0
    starts = [act.now, last_match + 1, *(start + 1 for start in ladder.calendar.season_starts)]
    rows.add_season(act.db, ladder.id, max(starts), fresh)
    rerating.rerate(act, ladders.set_period(act, ladder.id), ladder.period)
    notices.add(act.db, act.guild_id, ladder.id, "podium", f"{season}:{max(starts)}", act.now)
    how = "from scratch" if fresh else "with ratings kept"
    return journal.note(act, f"Ended season {season} of {quoted(ladder)}; the next starts {how}")


def resume_season(act: Act, ladder_id: int, season: int) -> Change:
    """Take back the end of a season, which makes it one with the season after."""
    ladder = ladders.unarchived(ladders.find(act, ladder_id))
    if season < 1 or ladder.season != season + 1:
        raise LadderError("Only the latest end of a season can be taken back.")
    rows.remove_season(act.db, ladder.id, ladder.calendar.season_starts[-1])
    ratings.drop_board(act.db, ladder.id, season)
    notices.skip_unposted(act.db, ladder.id, "podium")
    rerating.rerate(act, ladders.set_period(act, ladder.id), ladder.timeline.seasons[-1].period - 1)
    return journal.note(act, f"Took back the end of season {season} of {quoted(ladder)}")
