"""What a notice says when its turn comes, and where it goes."""

from dataclasses import dataclass

from bot import store
from bot.ladder.core import ladders, notices
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.notices import (
    Disputed,
    LeftQueue,
    Notice,
    OneSided,
    SeasonOver,
    Topic,
    Troubled,
    WeekEnded,
    WhyOut,
)
from bot.ladder.play import farming, showing
from bot.ladder.play.farming import Suspicion
from bot.ladder.play.showing import GameView
from bot.ladder.views import recaps
from bot.ladder.views.recaps import Recap
from bot.records.standings import Standing
from bot.store.notices import NoticeState


@dataclass(frozen=True, slots=True)
class Podium:
    season: int
    top: list[Standing]
    takes_roles: bool


@dataclass(frozen=True, slots=True)
class LostPlaces:
    user_ids: list[int]
    why: WhyOut


type Content = LostPlaces | GameView | Suspicion | Recap | Podium | Troubled


@dataclass(frozen=True, slots=True)
class Announcement:
    notice: Notice
    ladder: Ladder
    content: Content
    staff_channel: int | None
    public_channel: int | None


def pending(ctx: Context, notice_id: int) -> Notice | None:
    notice = notices.get(ctx, notice_id, Topic)
    return notice if notice and notice.state != "done" else None


def mark(ctx: Context, notice_id: int, state: NoticeState) -> None:
    store.notices.set_state(ctx.db, notice_id, state)


def finish(ctx: Context, notice: Notice) -> None:
    if isinstance(notice.topic, LeftQueue):  # The same may happen again, and must be said again.
        store.notices.drop(ctx.db, notice.id)
    else:
        mark(ctx, notice.id, "done")


def prepare(ctx: Context, notice: Notice) -> Announcement | None:
    """None if there is no longer anything to say."""
    ladder = ladders.stored(ctx, notice.ladder_id)
    if not (content := _content(ctx, ladder, notice)):
        return None
    staff = (other.settings.moderators_channel for other in (ladder, *ladders.every(ctx)))
    public = (
        ladder.settings.announcements_channel or ladder.row.channel_id or ladder.row.last_channel_id
    )
    return Announcement(notice, ladder, content, next(filter(None, staff), None), public)


def _content(ctx: Context, ladder: Ladder, notice: Notice) -> Content | None:
    match notice.topic:
        case Disputed(game=game_id, ballot=ballot):
            game = store.games.get(ctx.db, ctx.guild_id, game_id)
            if game and game.with_staff and game.ballot == ballot:
                return showing.brief(ctx, game, ladder)
        case OneSided():
            return farming.suspicion(ctx, notice.id)
        case WeekEnded(at=ended) if ladder.settings.weekly_recap:
            return recaps.recap(ctx, ladder, ended)
        case SeasonOver(season=season):
            rows = store.ratings.page(ctx.db, ladder.id, season, 0, 10)
            reset = any(later.fresh for later in ladder.timeline.seasons[season - 1 : season])
            takes_roles = reset and bool(store.tiers.of_ladder(ctx.db, ladder.id))
            return Podium(season, [row for row in rows if row.rank and row.rank <= 3], takes_roles)
        case LeftQueue(players=ids, why=why):
            user_ids = [
                player.user_id
                for player in store.players.by_ids(ctx.db, ctx.guild_id, ids).values()
                if player.user_id
                and not player.absent
                and ladder.id not in store.queue.ladders_of(ctx.db, player.id)
            ]
            return LostPlaces(user_ids, why) if user_ids else None
        case Troubled() as warning:
            return warning
    return None
