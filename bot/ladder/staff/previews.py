"""Large changes. Each is previewed, and kept as a draft until someone says yes."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from pydantic import BaseModel

from bot import store
from bot.errors import LadderError
from bot.ladder.core import log, matches, players
from bot.ladder.core.calendar import HOUR
from bot.ladder.core.context import Context, Move
from bot.ladder.core.ladders import stored
from bot.ladder.core.log import Change
from bot.ladder.replay import ratings
from bot.ladder.staff import bans, corrections, merges, seasons, set_up
from bot.ladder.transfer import importing
from bot.ladder.transfer.planning import Request
from bot.names import counted
from bot.rating.history import DAWN
from bot.records.chores import ChoreKind
from bot.records.matches import Match
from bot.records.standings import LIVE

LIFETIME = HOUR


@dataclass(frozen=True, slots=True)
class Preview:
    question: str
    details: list[str]
    moves: list[Move] = field(default_factory=list)


class Draft(BaseModel):
    kinds: ClassVar[dict[str, type[Draft]]] = {}

    def __init_subclass__(cls) -> None:
        Draft.kinds[cls.__name__] = cls

    def dumped(self) -> str:
        return f"{type(self).__name__} {self.model_dump_json()}"


class Proposal(Draft):
    @abstractmethod
    def preview(self, ctx: Context) -> Preview:
        """May be slow, and writes nothing."""

    @abstractmethod
    def carry_out(self, ctx: Context) -> Change: ...


def keep(ctx: Context, draft: Draft, file: bytes | None = None) -> int:
    players.enrol(ctx, ctx.caller)
    draft_id = store.previews.add(ctx.db, ctx.guild_id, ctx.caller.user_id, draft.dumped(), file)
    store.chores.schedule(ctx.db, ChoreKind.DRAFT, draft_id, ctx.guild_id, ctx.now + LIFETIME)
    return draft_id


def kept[T: Draft](ctx: Context, draft_id: int, kind: type[T]) -> T:
    if plan := store.previews.plan(ctx.db, ctx.guild_id, ctx.caller.user_id, draft_id):
        name, fields = plan.split(" ", 1)
        if isinstance(draft := Draft.kinds[name].model_validate_json(fields), kind):
            return draft
    raise LadderError("That preview has expired, or has been answered. Run the command again.")


def take[T: Draft](ctx: Context, draft_id: int, kind: type[T]) -> T:
    draft = kept(ctx, draft_id, kind)
    discard(ctx, draft_id)
    return draft


def discard(ctx: Context, draft_id: int) -> None:
    store.previews.drop(ctx.db, draft_id)


def agree(ctx: Context, draft_id: int, kind: type[Proposal]) -> Change:
    return take(ctx, draft_id, kind).carry_out(ctx)


class ForModerators(Proposal):
    reason: str | None = None


class ForOrganisers(Proposal):
    pass


class SetVoid(ForModerators):
    """Only the matches that were previewed, however many more are played before the answer."""

    numbers: list[int]
    void: bool = True
    ban: int | None = None

    def _matches(self, ctx: Context) -> list[Match]:
        found = store.matches.by_numbers(ctx.db, ctx.guild_id, self.numbers)
        if not (chosen := [match for match in found if bool(match.void) != self.void]):
            raise LadderError(f"There are no such matches to {'void' if self.void else 'restore'}.")
        return chosen

    def preview(self, ctx: Context) -> Preview:
        chosen, moves = self._matches(ctx), []
        for ladder_id, some in corrections.by_ladder(chosen if self.void else []).items():
            ladder = stored(ctx, ladder_id)
            since = ladder.calendar.period(min(match.played_at for match in some))
            trial = ratings.replay(ctx, ladder, since, without=[match.id for match in some])
            moves += ratings.biggest_moves(ctx, ladder, trial)
        verb = "Void" if self.void else "Restore"
        if self.ban:
            verb = f"Ban {players.by_id(ctx, self.ban).name} and void"
        listing = [f"#{m.number} {log.spelled(ctx, matches.told(m))}" for m in chosen[:5]]
        more = [f"…and {len(chosen) - 5:,} more"] * (len(chosen) > 5)
        return Preview(f"{verb} {counted(len(chosen), 'match')}?", listing + more, moves)

    def carry_out(self, ctx: Context) -> Change:
        banned = self.ban and bans.set_banned(ctx, self.ban, True, self.reason).what
        change = corrections.set_void(ctx, self._matches(ctx), self.void, self.reason)
        return Change(f"{banned}. {change.what}", change.moves) if banned else change


class Merge(ForModerators):
    source: int
    target: int

    def preview(self, ctx: Context) -> Preview:
        source, target = merges.mergeable(ctx, self.source, self.target)
        theirs = matches.matches_of(ctx, source)
        mutual = sum(target.id in match.players for match in theirs)
        details = [
            f"{target.name} takes over {counted(len(theirs) - mutual, 'match')}.",
            *[f"Voided, since both played: {counted(mutual, 'match')}."] * (mutual > 0),
            "A merge can't be taken back.",
        ]
        return Preview(f"Merge {source.name} into {target.name}?", details)

    def carry_out(self, ctx: Context) -> Change:
        return merges.merge(ctx, self.source, self.target, self.reason)


class Reconfigure(ForOrganisers):
    ladder: int
    changes: dict[str, Any]

    def preview(self, ctx: Context) -> Preview:
        old = stored(ctx, self.ladder)
        new = old.configured(old.settings.changed(self.changes), ctx.now)
        moves = ratings.biggest_moves(ctx, new, ratings.replay(ctx, new, DAWN))
        details = [f"This changes {set_up.described(old.settings, new.settings)}."]
        details += ["No rating would move."] * (not moves)
        return Preview(f"Change the settings and replay {old.name}?", details, moves)

    def carry_out(self, ctx: Context) -> Change:
        return set_up.configure(ctx, self.ladder, self.changes)


class EndSeason(ForOrganisers):
    ladder: int
    season: int
    fresh: bool

    def preview(self, ctx: Context) -> Preview:
        top = [row for row in store.ratings.page(ctx.db, self.ladder, LIVE, 0, 3) if row.rank]
        kept = "Ratings carry over, with a wider RD so that they can move quickly again."
        details = [
            *(f"{row.rank}. {row.player.name}, score {row.score:.0f}" for row in top),
            "Everyone starts again from scratch." if self.fresh else kept,
        ]
        return Preview(f"End season {self.season} of {stored(ctx, self.ladder).name} now?", details)

    def carry_out(self, ctx: Context) -> Change:
        return seasons.end_season(ctx, self.ladder, self.season, self.fresh)


class ResumeSeason(ForOrganisers):
    ladder: int
    season: int

    def preview(self, ctx: Context) -> Preview:
        if self.season < 1:
            raise LadderError("No season of this ladder has ended.")
        details = ["Matches played since then join it, and ratings are replayed."]
        return Preview(f"Take back the end of season {self.season}?", details)

    def carry_out(self, ctx: Context) -> Change:
        return seasons.resume_season(ctx, self.ladder, self.season)


class UndoImport(ForOrganisers):
    id: int

    def preview(self, ctx: Context) -> Preview:
        record = importing.live_import(ctx, self.id)
        details = [f"{stored(ctx, record.ladder_id).name} loses {importing.holdings(record)}."]
        return Preview(f"Take back import {record.id}?", details)

    def carry_out(self, ctx: Context) -> Change:
        return importing.undo(ctx, self.id)


class PendingImport(Draft):
    """An uploaded file, and the answers given about it so far."""

    request: Request


def revise(ctx: Context, /, draft_id: int, **answers: Any) -> None:
    request = replace(kept(ctx, draft_id, PendingImport).request, **answers)
    store.previews.set_plan(ctx.db, draft_id, PendingImport(request=request).dumped())


def name_columns(ctx: Context, draft_id: int, role: str, columns: list[str]) -> None:
    named = kept(ctx, draft_id, PendingImport).request.columns
    revise(ctx, draft_id, columns=replace(named, **{role: sorted(columns, key=int)}))


def upload(ctx: Context, draft_id: int) -> tuple[Request, bytes]:
    return kept(ctx, draft_id, PendingImport).request, store.previews.file(ctx.db, draft_id)
