"""Finding the ladder that someone means."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from zoneinfo import ZoneInfo

from bot import store
from bot.errors import LadderError
from bot.ladder.core.calendar import Calendar
from bot.ladder.core.context import Context
from bot.ladder.core.settings import LadderSettings
from bot.names import name_key, tidy
from bot.rating.history import Season, Timeline
from bot.records.chores import ChoreKind
from bot.store.ladders import LadderRow
from bot.words import Code, _

DEFAULT_NAME = "Ladder"
MAX_LADDERS = 25
MAX_LADDER_NAME = 40


class NoLadder(LadderError):
    pass


def named(ctx: Context, name: str | None) -> Ladder:
    """By name, else the channel's ladder, else the server's default. Its week may be over."""
    rows = store.ladders.of_guild(ctx.db, ctx.guild_id)
    if name is None:
        tied = [row for row in rows if row.channel_id and row.channel_id == ctx.channel_id]
        found = tied or [row for row in rows if row.is_default]
    else:
        found = [row for row in rows if row.name_key == name_key(name)]
    if found:
        return Ladder.of(found[0])
    if name is None or not rows:
        raise NoLadder(
            _("There is no ladder here yet. The first /challenge or /report starts one.")
        )
    names = ", ".join(row.name for row in rows)
    raise NoLadder(
        _(
            "There is no ladder called “{name}”. This server has: {names}.",
            name=name[:100],
            names=names,
        )
    )


def find(ctx: Context, which: str | int | None) -> Ladder:
    """By id, or as `named` does."""
    return stored(ctx, which) if isinstance(which, int) else named(ctx, which)


def playable(ctx: Context, which: str | int | None) -> Ladder:
    """As `find`, for new results. A server's first one makes its default ladder."""
    if which is None and not store.ladders.of_guild(ctx.db, ctx.guild_id):
        return create(ctx, DEFAULT_NAME, LadderSettings())
    return unarchived(find(ctx, which))


def zone_here(ctx: Context, which: str | None) -> ZoneInfo:
    """Also for a server whose first ladder is about to be made."""
    return find(ctx, which).calendar.zone if which or every(ctx) else ZoneInfo("UTC")


def unarchived(ladder: Ladder) -> Ladder:
    if ladder.row.state == "archived":
        raise LadderError(
            _("{ladder} is archived. An organiser can reopen it.", ladder=ladder.name)
        )
    return ladder


def every(ctx: Context) -> list[Ladder]:
    return [Ladder.of(row) for row in store.ladders.of_guild(ctx.db, ctx.guild_id)]


def default_name(ctx: Context) -> str | None:
    return next((ladder.name for ladder in every(ctx) if ladder.row.is_default), None)


def servers_language(ctx: Context) -> Code | None:
    """That of its default ladder."""
    return next((ladder.language for ladder in every(ctx) if ladder.row.is_default), None)


def checked_name(name: str) -> str:
    name = tidy(name)
    if not 0 < len(name) <= MAX_LADDER_NAME:
        raise LadderError(_("A ladder's name needs 1 to {most} characters.", most=MAX_LADDER_NAME))
    return name


def create(
    ctx: Context, name: str, settings: LadderSettings, state: Literal["open", "staged"] = "open"
) -> Ladder:
    name = checked_name(name)
    if len(every(ctx)) >= MAX_LADDERS:
        raise LadderError(
            _("A server can have {most} ladders. Delete or reuse an old one.", most=MAX_LADDERS)
        )
    if language := servers_language(ctx):
        settings = settings.model_copy(update={"language": language})
    store.guilds.ensure(ctx.db, ctx.guild_id)
    ladder_id = store.ladders.add(
        ctx.db, ctx.guild_id, name, name_key(name), state, settings.model_dump_json(), 0
    )
    if ladder_id is None:
        raise LadderError(_("There is already a ladder called “{name}”.", name=name))
    if state == "open":
        return open_up(ctx, ladder_id)
    store.ladders.release_name(ctx.db, ladder_id)  # Its import may never finish.
    return stored(ctx, ladder_id).at(ctx.now)


def open_up(ctx: Context, ladder_id: int) -> Ladder:
    store.ladders.update(ctx.db, ladder_id, state="open")
    if not store.chores.get(ctx.db, ChoreKind.MEMBERS, ctx.guild_id):
        store.chores.schedule(ctx.db, ChoreKind.MEMBERS, ctx.guild_id, ctx.guild_id)
    return set_period(ctx, ladder_id)


def set_period(ctx: Context, ladder_id: int) -> Ladder:
    """Move a ladder to the period that the clock and its calendar give. A replay must follow."""
    ladder = stored(ctx, ladder_id).at(ctx.now)
    store.ladders.update(ctx.db, ladder.id, period=ladder.period)
    store.chores.schedule(ctx.db, ChoreKind.CLOSE, ladder.id, ctx.guild_id, ladder.closes_at)
    return ladder


def fit_to_matches(ctx: Context, ladder: Ladder) -> Ladder:
    """An archived ladder stands where it was archived, or at its last match if that is later."""
    period = store.ladders.archived_in(ctx.db, ladder.id)
    if (last := store.matches.last_time(ctx.db, ladder.id, ctx.now + 1)) is not None:
        period = max(period, ladder.calendar.period(last))
    store.ladders.update(ctx.db, ladder.id, period=period)
    return stored(ctx, ladder.id)


@dataclass(frozen=True, slots=True)
class Ladder:
    row: LadderRow
    settings: LadderSettings
    calendar: Calendar
    timeline: Timeline

    @classmethod
    def of(cls, row: LadderRow) -> Ladder:
        return cls(row, *_worked_out(row.settings, row.seasons))

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def language(self) -> Code:
        """Of whatever everyone sees."""
        return self.settings.language

    @property
    def period(self) -> int:
        return self.row.period

    @property
    def season(self) -> int:
        return len(self.timeline.seasons) + 1

    @property
    def closes_at(self) -> int:
        return self.calendar.end(self.period)

    @property
    def path(self) -> str | None:
        """Of its public page."""
        return f"/l/{self.row.address}/" if self.row.address else None

    def link(self, page: str = "") -> str | None:
        """To one of its public pages, such as `players/12`."""
        return f"{self.row.web_url}{self.path}{page}" if self.row.web_url and self.path else None

    def clock(self, now: int) -> int:
        """A season starts after its predecessor's last match, which may be a second from now."""
        return max([now, *self.calendar.season_starts[-1:]])

    def period_at(self, now: int) -> int:
        """Time stands still for an archived ladder."""
        return (
            self.period if self.row.state == "archived" else self.calendar.period(self.clock(now))
        )

    def at(self, now: int) -> Ladder:
        return Ladder.of(self.row._replace(period=self.period_at(now)))

    def configured(self, settings: LadderSettings, now: int) -> Ladder:
        return Ladder.of(self.row._replace(settings=settings.model_dump_json())).at(now)


@lru_cache(maxsize=1024)
def _worked_out(saved: str, seasons: str) -> tuple[LadderSettings, Calendar, Timeline]:
    settings = LadderSettings.model_validate_json(saved)
    starts = dict(sorted(json.loads(seasons)))
    zone = ZoneInfo(settings.time_zone)
    calendar = Calendar(settings.turn_day, settings.turn_hour, zone, tuple(starts))
    later_seasons = tuple(map(Season, calendar.season_periods, starts.values(), strict=True))
    return settings, calendar, Timeline(settings.parameters, later_seasons)


def stored(ctx: Context, ladder_id: int) -> Ladder:
    """A ladder as the database has it, even if its week is over."""
    if not (row := store.ladders.get(ctx.db, ctx.guild_id, ladder_id)):
        raise LadderError(_("That ladder doesn't exist in this server."))
    return Ladder.of(row)
