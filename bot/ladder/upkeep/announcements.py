"""What a notice says when its turn comes, and where it goes."""

from dataclasses import dataclass

from bot import store
from bot.ladder.core import guests, ladders, notices
from bot.ladder.core.context import Context
from bot.ladder.core.guests import ClaimCase, ClaimGone
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.notices import (
    Claimed,
    Corrected,
    Disputed,
    LeftQueue,
    Notice,
    OneSided,
    PlayersWanted,
    SeasonOver,
    Topic,
    Troubled,
    WeekEnded,
    WhyOut,
)
from bot.ladder.play import farming, queue_pings, showing
from bot.ladder.play.farming import Suspicion
from bot.ladder.play.queue import QueueView
from bot.ladder.play.showing import GameView
from bot.ladder.tournaments import rulings
from bot.ladder.tournaments.bracket import Conflict
from bot.ladder.views import recaps
from bot.ladder.views.recaps import Recap
from bot.records.posts import Post
from bot.records.standings import Standing
from bot.store.upkeep.notices import NoticeState


@dataclass(frozen=True, slots=True)
class Podium:
    season: int
    top: list[Standing]
    takes_roles: bool


@dataclass(frozen=True, slots=True)
class LostPlaces:
    user_ids: list[int]
    why: WhyOut


@dataclass(frozen=True, slots=True)
class Retracted:
    """A week whose matches are all gone, or a season that was resumed."""

    topic: WeekEnded | SeasonOver


type Case = Conflict | GameView | ClaimCase | ClaimGone | Suspicion
type Content = LostPlaces | QueueView | Case | Recap | Podium | Retracted | Troubled


@dataclass(frozen=True, slots=True)
class Venues:
    """Where a ladder's news might go. Lists are newest first, with a channel for each game."""

    chosen: int | None
    played_in: list[int]
    board: int | None
    used_in: list[int]
    """Where staff recorded results, or anyone gave a command: perhaps no place for players."""


@dataclass(frozen=True, slots=True)
class Announcement:
    notice: Notice
    ladder: Ladder
    content: Content
    staff_channel: int | None
    venues: Venues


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
    if isinstance(notice.topic, WeekEnded) and not ladder.settings.weekly_recap:
        return None
    if isinstance(notice.topic, Claimed) and not guests.claims(
        ctx, id=notice.topic.claim, state="waiting"
    ):
        return None
    content = _content(ctx, ladder, notice)
    return _announcement(ctx, ladder, notice, content) if content else None


def posted(ctx: Context, notice_id: int) -> tuple[Notice, Post] | None:
    notice, post = notices.get(ctx, notice_id, Topic), store.notices.post(ctx.db, notice_id)
    return (notice, post) if notice and post else None


def revise(ctx: Context, notice: Notice) -> Announcement:
    """What a posted recap, podium or claim should say now."""
    ladder = ladders.stored(ctx, notice.ladder_id)
    if not (content := _content(ctx, ladder, notice)):
        assert isinstance(notice.topic, WeekEnded | SeasonOver)
        content = Retracted(notice.topic)
    return _announcement(ctx, ladder, notice, content)


def note_post(ctx: Context, notice: Notice, post: Post | None) -> None:
    """None for one that was deleted, or is out of reach."""
    store.notices.set_post(ctx.db, notice.id, post)
    if post and not isinstance(notice.topic, Claimed):
        notices.forget_warnings(ctx, notice.ladder_id, "nowhere")


def _announcement(ctx: Context, ladder: Ladder, notice: Notice, content: Content) -> Announcement:
    staff = (other.settings.moderators_channel for other in (ladder, *ladders.every(ctx)))
    return Announcement(
        notice, ladder, content, next(filter(None, staff), None), _venues(ctx, ladder)
    )


def _venues(ctx: Context, ladder: Ladder) -> Venues:
    recent = store.notices.recent_venues(ctx.db, ladder.id)
    panels = store.panels.panels(ctx.db, ladder.id)
    used_in = [channel for channel, by_staff in recent if by_staff]
    if ladder.row.last_channel_id:
        used_in.append(ladder.row.last_channel_id)
    return Venues(
        chosen=ladder.settings.announcements_channel or ladder.row.channel_id,
        played_in=[channel for channel, by_staff in recent if not by_staff],
        board=next((panel.channel_id for panel in panels if panel.kind == "board"), None),
        used_in=used_in,
    )


def _content(ctx: Context, ladder: Ladder, notice: Notice) -> Content | None:
    match notice.topic:
        case Disputed(game=game_id, ballot=ballot):
            game = store.games.get(ctx.db, ctx.guild_id, game_id)
            if game and game.with_staff and game.ballot == ballot:
                return showing.brief(ctx, game, ladder)
        case Corrected(tournament=tournament_id, slot=slot):
            waiting = rulings.conflicts(ctx, tournament_id)
            return next((one for one in waiting if one.pairing.slot == slot), None)
        case Claimed(claim=claim_id):
            return guests.case_by_id(ctx, claim_id)
        case OneSided():
            return farming.suspicion(ctx, notice.id)
        case WeekEnded(at=ended):
            return recaps.recap(ctx, ladder, ended)
        case SeasonOver(season=season, at=ended) if ended in ladder.calendar.season_starts:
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
                and (why == "spare" or ladder.id not in store.queue.ladders_of(ctx.db, player.id))
            ]
            return LostPlaces(user_ids, why) if user_ids else None
        case PlayersWanted(role=role) if role == ladder.settings.queue_role:
            view = QueueView(ladder, store.queue.waiting(ctx.db, ladder.id, ctx.now))
            fresh = ctx.now <= notice.at + queue_pings.STALE_AFTER
            return view if fresh and view.waiting and view.empty_seats else None
        case Troubled() as warning:
            return warning
    return None
