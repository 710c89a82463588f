"""What a notice says when its turn comes, and where it goes."""

from dataclasses import dataclass, replace

from bot.ladder import farming, ladders, recaps
from bot.ladder.act import Act
from bot.ladder.farming import Suspicion
from bot.ladder.fixtures import FixtureView, view
from bot.ladder.model import Ladder, stored
from bot.ladder.recaps import Recap
from bot.store import fixtures, notices, ratings
from bot.store.fixtures import State
from bot.store.notices import Notice
from bot.store.ratings import Standing


@dataclass(frozen=True, slots=True)
class Podium:
    season: int
    top: list[Standing]


type Content = FixtureView | Suspicion | Recap | Podium | str
"""A warning is a string such as `role:1234`."""


@dataclass(frozen=True, slots=True)
class Post:
    notice: Notice
    ladder: Ladder
    content: Content
    staff_channel: int | None
    public_channel: int | None


def warn(act: Act, ladder_id: int, about: str, which: int) -> None:
    """Tell the organisers, once."""
    notices.add(act.db, act.guild_id, ladder_id, "warning", f"{about}:{which}", act.now)


def pending(act: Act, notice_id: int) -> Notice | None:
    notice = notices.get(act.db, notice_id)
    return notice if notice and notice.state != "done" else None


def mark(act: Act, notice_id: int, state: str) -> None:
    notices.set_state(act.db, notice_id, state)


def prepare(act: Act, notice: Notice) -> Post | None:
    """None if there is no longer anything to say."""
    ladder = stored(act, notice.ladder_id)
    if not (content := _content(act, ladder, notice)):
        return None
    staff = (other.config.moderators_channel for other in (ladder, *ladders.every(act)))
    public = (
        ladder.config.announcements_channel or ladder.row.channel_id or ladder.row.last_channel_id
    )
    if notice.kind == "pairing":
        public = int(notice.subject.split(":")[1])
    return Post(notice, ladder, content, next(filter(None, staff), None), public)


def _content(act: Act, ladder: Ladder, notice: Notice) -> Content | None:
    first, *_ = notice.subject.split(":")
    match notice.kind:
        case "dispute" | "pairing":
            fixture = fixtures.get(act.db, act.guild_id, int(first))
            if not fixture or fixture.state not in (State.DISPUTED, State.OFFERED):
                return None
            return replace(view(act, fixture, ladder), link=fixtures.link(act.db, fixture))
        case "farming":
            return farming.suspicion(act, notice)
        case "recap":
            return recaps.recap(act, ladder, int(first)) if ladder.config.weekly_recap else None
        case "podium":
            rows = ratings.page(act.db, ladder.id, int(first), 0, 10)
            return Podium(int(first), [row for row in rows if row.rank and row.rank <= 3])
        case "warning":
            return notice.subject
