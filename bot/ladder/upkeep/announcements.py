"""What a notice says when its turn comes, and where it goes."""

from dataclasses import dataclass, replace

from bot import store
from bot.ladder.core import ladders
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder, stored
from bot.ladder.play import farming
from bot.ladder.play.farming import Suspicion
from bot.ladder.play.games import GameView, view
from bot.ladder.views import recaps
from bot.ladder.views.recaps import Recap
from bot.records.games import State
from bot.records.standings import Standing
from bot.store.notices import Notice


@dataclass(frozen=True, slots=True)
class Podium:
    season: int
    top: list[Standing]


type Content = GameView | Suspicion | Recap | Podium | str
"""A warning is a string such as `role:1234`."""


@dataclass(frozen=True, slots=True)
class Post:
    notice: Notice
    ladder: Ladder
    content: Content
    staff_channel: int | None
    public_channel: int | None


def warn(ctx: Context, ladder_id: int, about: str, which: int) -> None:
    """Tell the organisers, once."""
    store.notices.add(ctx.db, ctx.guild_id, ladder_id, "warning", f"{about}:{which}", ctx.now)


def pending(ctx: Context, notice_id: int) -> Notice | None:
    notice = store.notices.get(ctx.db, notice_id)
    return notice if notice and notice.state != "done" else None


def mark(ctx: Context, notice_id: int, state: str) -> None:
    store.notices.set_state(ctx.db, notice_id, state)


def prepare(ctx: Context, notice: Notice) -> Post | None:
    """None if there is no longer anything to say."""
    ladder = stored(ctx, notice.ladder_id)
    if not (content := _content(ctx, ladder, notice)):
        return None
    staff = (other.settings.moderators_channel for other in (ladder, *ladders.every(ctx)))
    public = (
        ladder.settings.announcements_channel or ladder.row.channel_id or ladder.row.last_channel_id
    )
    if notice.kind == "pairing":
        public = int(notice.subject.split(":")[1])
    return Post(notice, ladder, content, next(filter(None, staff), None), public)


def _content(ctx: Context, ladder: Ladder, notice: Notice) -> Content | None:
    first, *_ = notice.subject.split(":")
    match notice.kind:
        case "dispute" | "pairing":
            game = store.games.get(ctx.db, ctx.guild_id, int(first))
            if not game or game.state not in (State.DISPUTED, State.OFFERED):
                return None
            return replace(view(ctx, game, ladder), link=store.games.link(ctx.db, game))
        case "farming":
            return farming.suspicion(ctx, notice)
        case "recap":
            return recaps.recap(ctx, ladder, int(first)) if ladder.settings.weekly_recap else None
        case "podium":
            rows = store.ratings.page(ctx.db, ladder.id, int(first), 0, 10)
            return Podium(int(first), [row for row in rows if row.rank and row.rank <= 3])
        case "warning":
            return notice.subject
