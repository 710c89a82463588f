"""What the bot posts unasked. Each topic is said once."""

from dataclasses import dataclass
from typing import Literal

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.saved import Saved
from bot.records.matches import EVER
from bot.store.upkeep.notices import NoticeRow, NoticeState

type Trouble = Literal[
    "board",
    "queue",
    "channel",
    "nowhere",
    "role",
    "unsafe",
    "unconfirmed",
    "two-factor",
    "deleted",
    "rooms",
]
type WhyOut = Literal[
    "lapsed", "playing", "result", "silent", "paused", "unreached", "archived", "barred", "spare"
]


class Topic(Saved):
    pass


class Disputed(Topic, kind="dispute"):
    game: int
    ballot: int


class Corrected(Topic, kind="bracket"):
    """A result has changed, which the bracket can't follow without a moderator's word."""

    tournament: int
    slot: str
    verdict: str | None


class Claimed(Topic, kind="claim"):
    claim: int


class OneSided(Topic, kind="farming"):
    winner: int
    loser: int
    since: int


class WeekEnded(Topic, kind="recap"):
    at: int


class SeasonOver(Topic, kind="podium"):
    season: int
    at: int


class LeftQueue(Topic, kind="left-queue"):
    players: list[int]
    channel: int
    why: WhyOut


class PlayersWanted(Topic, kind="players-wanted"):
    role: int
    channel: int
    at: int


class Troubled(Topic, kind="warning"):
    about: Trouble
    subject: int
    """A channel or a role."""


@dataclass(frozen=True, slots=True)
class Notice[T: Topic = Topic]:
    id: int
    ladder_id: int
    topic: T
    at: int
    state: NoticeState


def _notice[T: Topic](row: NoticeRow, expected: type[T]) -> Notice[T]:
    return Notice(row.id, row.ladder_id, expected.load(row.kind, row.details), row.at, row.state)


def announce(ctx: Context, ladder_id: int, topic: Topic) -> int | None:
    """Returns the notice's id, unless it was asked for before."""
    if notice_id := store.notices.add(
        ctx.db, ladder_id, topic.kind, topic.model_dump_json(), ctx.now
    ):
        changed(ctx, Changed.NOTICE, notice_id)
    return notice_id


def warn(ctx: Context, ladder_id: int, about: Trouble, subject: int) -> None:
    announce(ctx, ladder_id, Troubled(about=about, subject=subject))


def get[T: Topic](ctx: Context, notice_id: int, expected: type[T]) -> Notice[T] | None:
    row = store.notices.get(ctx.db, ctx.guild_id, notice_id)
    return _notice(row, expected) if row and expected.covers(row.kind) else None


def about[T: Topic](
    ctx: Context, ladder_id: int, topic: type[T], since: int = EVER
) -> list[Notice[T]]:
    """Newest first."""
    return [
        _notice(row, topic) for row in store.notices.since(ctx.db, ladder_id, topic.kind, since)
    ]


def forget_warnings(
    ctx: Context, ladder_id: int, trouble: Trouble | None = None, subject: int | None = None
) -> None:
    """Let those about a sort of trouble, or about one role, be given again."""
    sorts = (trouble, "nowhere") if trouble == "channel" else (trouble,)
    for notice in about(ctx, ladder_id, Troubled):
        if notice.topic.about in sorts or notice.topic.subject == subject:
            store.notices.drop(ctx.db, notice.id)
