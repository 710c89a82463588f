"""Large changes. Each is previewed, and kept as a draft until someone says yes."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from pydantic import BaseModel

from bot.errors import LadderError
from bot.ladder import accounts, corrections, importing, journal, organising, people, rerating
from bot.ladder.act import Act, Move
from bot.ladder.import_plan import Request
from bot.ladder.journal import Change
from bot.ladder.model import stored
from bot.ladder.weeks import HOUR
from bot.names import counted
from bot.rating.history import DAWN
from bot.store import chores, drafts, matches, ratings
from bot.store.chores import Kind
from bot.store.matches import Match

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
    def preview(self, act: Act) -> Preview:
        """May be slow, and writes nothing."""

    @abstractmethod
    def carry_out(self, act: Act) -> Change: ...


def keep(act: Act, draft: Draft, file: bytes | None = None) -> int:
    people.enrol(act, act.caller)
    draft_id = drafts.add(act.db, act.guild_id, act.caller.user_id, draft.dumped(), file)
    chores.schedule(act.db, Kind.DRAFT, draft_id, act.guild_id, act.now + LIFETIME)
    return draft_id


def kept[T: Draft](act: Act, draft_id: int, kind: type[T]) -> T:
    if plan := drafts.plan(act.db, act.guild_id, act.caller.user_id, draft_id):
        name, fields = plan.split(" ", 1)
        if isinstance(draft := Draft.kinds[name].model_validate_json(fields), kind):
            return draft
    raise LadderError("That preview has expired, or has been answered. Run the command again.")


def take[T: Draft](act: Act, draft_id: int, kind: type[T]) -> T:
    draft = kept(act, draft_id, kind)
    discard(act, draft_id)
    return draft


def discard(act: Act, draft_id: int) -> None:
    drafts.drop(act.db, draft_id)


def agree(act: Act, draft_id: int, kind: type[Proposal]) -> Change:
    return take(act, draft_id, kind).carry_out(act)


class ForModerators(Proposal):
    reason: str | None = None


class ForOrganisers(Proposal):
    pass


class SetVoid(ForModerators):
    """Only the matches that were previewed, however many more are played before the answer."""

    numbers: list[int]
    void: bool = True
    ban: int | None = None

    def _matches(self, act: Act) -> list[Match]:
        found = matches.by_numbers(act.db, act.guild_id, self.numbers)
        if not (chosen := [match for match in found if bool(match.void) != self.void]):
            raise LadderError(f"There are no such matches to {'void' if self.void else 'restore'}.")
        return chosen

    def preview(self, act: Act) -> Preview:
        chosen, moves = self._matches(act), []
        for ladder_id, some in corrections.by_ladder(chosen if self.void else []).items():
            ladder = stored(act, ladder_id)
            since = ladder.calendar.period(min(match.played_at for match in some))
            trial = rerating.replay(act, ladder, since, without=[match.id for match in some])
            moves += rerating.biggest_moves(act, ladder, trial)
        verb = "Void" if self.void else "Restore"
        if self.ban:
            verb = f"Ban {people.by_id(act, self.ban).name} and void"
        listing = [f"#{m.number} {journal.spelled(act, corrections.told(m))}" for m in chosen[:5]]
        more = [f"…and {len(chosen) - 5:,} more"] * (len(chosen) > 5)
        return Preview(f"{verb} {counted(len(chosen), 'match')}?", listing + more, moves)

    def carry_out(self, act: Act) -> Change:
        banned = self.ban and accounts.set_banned(act, self.ban, True, self.reason).what
        change = corrections.set_void(act, self._matches(act), self.void, self.reason)
        return Change(f"{banned}. {change.what}", change.moves) if banned else change


class Merge(ForModerators):
    source: int
    target: int

    def preview(self, act: Act) -> Preview:
        source, target = accounts.mergeable(act, self.source, self.target)
        theirs = accounts.matches_of(act, source)
        mutual = sum(target.id in match.players for match in theirs)
        details = [
            f"{target.name} takes over {counted(len(theirs) - mutual, 'match')}.",
            *[f"Voided, since both played: {counted(mutual, 'match')}."] * (mutual > 0),
            "A merge can't be taken back.",
        ]
        return Preview(f"Merge {source.name} into {target.name}?", details)

    def carry_out(self, act: Act) -> Change:
        return accounts.merge(act, self.source, self.target, self.reason)


class Reconfigure(ForOrganisers):
    ladder: int
    changes: dict[str, Any]

    def preview(self, act: Act) -> Preview:
        old = stored(act, self.ladder)
        new = old.configured(old.config.changed(self.changes), act.now)
        moves = rerating.biggest_moves(act, new, rerating.replay(act, new, DAWN))
        details = [f"This changes {organising.described(old.config, new.config)}."]
        details += ["No rating would move."] * (not moves)
        return Preview(f"Change the settings and replay {old.name}?", details, moves)

    def carry_out(self, act: Act) -> Change:
        return organising.configure(act, self.ladder, self.changes)


class EndSeason(ForOrganisers):
    ladder: int
    season: int
    fresh: bool

    def preview(self, act: Act) -> Preview:
        top = [row for row in ratings.page(act.db, self.ladder, ratings.LIVE, 0, 3) if row.rank]
        kept = "Ratings carry over, with a wider RD so that they can move quickly again."
        details = [
            *(f"{row.rank}. {row.player.name}, score {row.score:.0f}" for row in top),
            "Everyone starts again from scratch." if self.fresh else kept,
        ]
        return Preview(f"End season {self.season} of {stored(act, self.ladder).name} now?", details)

    def carry_out(self, act: Act) -> Change:
        return organising.end_season(act, self.ladder, self.season, self.fresh)


class ResumeSeason(ForOrganisers):
    ladder: int
    season: int

    def preview(self, act: Act) -> Preview:
        if self.season < 1:
            raise LadderError("No season of this ladder has ended.")
        details = ["Matches played since then join it, and ratings are replayed."]
        return Preview(f"Take back the end of season {self.season}?", details)

    def carry_out(self, act: Act) -> Change:
        return organising.resume_season(act, self.ladder, self.season)


class UndoImport(ForOrganisers):
    id: int

    def preview(self, act: Act) -> Preview:
        record = importing.live_import(act, self.id)
        details = [f"{stored(act, record.ladder_id).name} loses {importing.holdings(record)}."]
        return Preview(f"Take back import {record.id}?", details)

    def carry_out(self, act: Act) -> Change:
        return importing.undo(act, self.id)


class PendingImport(Draft):
    """An uploaded file, and the answers given about it so far."""

    request: Request


def revise(act: Act, /, draft_id: int, **answers: Any) -> None:
    request = replace(kept(act, draft_id, PendingImport).request, **answers)
    drafts.set_plan(act.db, draft_id, PendingImport(request=request).dumped())


def name_columns(act: Act, draft_id: int, role: str, columns: list[str]) -> None:
    named = kept(act, draft_id, PendingImport).request.columns
    revise(act, draft_id, columns=replace(named, **{role: sorted(columns, key=int)}))


def upload(act: Act, draft_id: int) -> tuple[Request, bytes]:
    return kept(act, draft_id, PendingImport).request, drafts.file(act.db, draft_id)
