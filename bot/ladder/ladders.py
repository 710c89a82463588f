"""Finding the ladder that someone means, with its week up to date."""

from typing import Literal

from bot.errors import LadderError
from bot.ladder import rerating
from bot.ladder.act import Act
from bot.ladder.config import Config
from bot.ladder.model import Ladder, stored
from bot.names import name_key, tidy
from bot.store import chores, guilds, ladders, matches, notices
from bot.store.chores import Kind

DEFAULT_NAME = "Ladder"
MAX_LADDERS = 25
MAX_LADDER_NAME = 40


class NoLadder(LadderError):
    pass


def named(act: Act, name: str | None) -> Ladder:
    """By name, else the channel's ladder, else the server's default. Its week may be over."""
    rows = ladders.of_guild(act.db, act.guild_id)
    if name is None:
        tied = [row for row in rows if row.channel_id and row.channel_id == act.channel_id]
        found = tied or [row for row in rows if row.is_default]
    else:
        found = [row for row in rows if row.name_key == name_key(name)]
    if found:
        return Ladder.of(found[0])
    if not rows:
        raise NoLadder("There is no ladder here yet. The first /challenge or /report starts one.")
    names = ", ".join(row.name for row in rows)
    if name is None:
        raise LadderError(f"This server has no default ladder. Name one of these: {names}.")
    raise NoLadder(f"There is no ladder called “{name[:100]}”. This server has: {names}.")


def find(act: Act, which: str | int | None) -> Ladder:
    """By id, or as `named` does."""
    return up_to_date(act, stored(act, which) if isinstance(which, int) else named(act, which))


def playable(act: Act, which: str | int | None) -> Ladder:
    """As `find`, for new results. A server's first one makes its default ladder."""
    if which is None and not ladders.of_guild(act.db, act.guild_id):
        return create(act, DEFAULT_NAME, Config())
    return unarchived(find(act, which))


def unarchived(ladder: Ladder) -> Ladder:
    if ladder.row.state == "archived":
        raise LadderError(f"{ladder.name} is archived. An organiser can reopen it.")
    return ladder


def every(act: Act) -> list[Ladder]:
    return [Ladder.of(row) for row in ladders.of_guild(act.db, act.guild_id)]


def checked_name(name: str) -> str:
    name = tidy(name)
    if not 0 < len(name) <= MAX_LADDER_NAME:
        raise LadderError(f"A ladder's name needs 1 to {MAX_LADDER_NAME} characters.")
    return name


def create(
    act: Act, name: str, config: Config, state: Literal["open", "staged"] = "open"
) -> Ladder:
    name = checked_name(name)
    if len(every(act)) >= MAX_LADDERS:
        raise LadderError(f"A server can have {MAX_LADDERS} ladders. Rename and reuse an old one.")
    guilds.ensure(act.db, act.guild_id)
    settings = config.model_dump_json()
    ladder_id = ladders.add(act.db, act.guild_id, name, name_key(name), state, settings, 0)
    if ladder_id is None:
        raise LadderError(f"There is already a ladder called “{name}”.")
    return stored(act, ladder_id).at(act.now) if state == "staged" else open_up(act, ladder_id)


def open_up(act: Act, ladder_id: int) -> Ladder:
    ladders.update(act.db, ladder_id, state="open")
    if not any(ladder.row.is_default and ladder.row.state == "open" for ladder in every(act)):
        ladders.set_default(act.db, act.guild_id, ladder_id)
    if not chores.get(act.db, Kind.MEMBERS, act.guild_id):
        chores.schedule(act.db, Kind.MEMBERS, act.guild_id, act.guild_id)
    return set_period(act, ladder_id)


def set_period(act: Act, ladder_id: int) -> Ladder:
    """Move a ladder to the period that the clock and its calendar give. A replay must follow."""
    ladder = stored(act, ladder_id).at(act.now)
    ladders.update(act.db, ladder.id, period=ladder.period)
    chores.schedule(act.db, Kind.CLOSE, ladder.id, act.guild_id, ladder.closes_at)
    return ladder


def up_to_date(act: Act, ladder: Ladder) -> Ladder:
    """Close however many weeks have ended, or reopen them if the clock has been put back."""
    was = ladder.period
    if ladder.at(act.now).period == was:
        return ladder
    ladder = set_period(act, ladder.id)
    rerating.rerate(act, ladder, min(was, ladder.period), closing=True)
    if ladder.period < was:
        notices.forget_early_recaps(act.db, ladder.id, ladder.calendar.start(ladder.period) + 1)
    last_played = matches.last_time(act.db, ladder.id, ladder.calendar.start(ladder.period))
    if last_played is not None and last_played >= ladder.calendar.start(was):
        notices.skip_unposted(act.db, ladder.id, "recap")
        ended = ladder.calendar.end(ladder.calendar.period(last_played))
        notices.add(act.db, act.guild_id, ladder.id, "recap", ended, act.now)
    return find(act, ladder.id)


def close_due(act: Act, ladder_id: int) -> None:
    if (ladder := find(act, ladder_id)).row.state == "open":
        chores.schedule(act.db, Kind.CLOSE, ladder.id, act.guild_id, ladder.closes_at)
