"""When a game's players are reminded, and of what. Each reminder is given at most once."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot import store
from bot.ladder.core.calendar import DAY, HOUR, MINUTE
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import consent
from bot.records.chores import ChoreKind
from bot.records.games import Game, Seat, State

BEFORE_THE_START = 30 * MINUTE
AFTER_THE_START = 3 * HOUR


class Reminder(NamedTuple):
    what: Literal["expiring", "soon", "missing", "no-show", "unanswered"]
    version: int
    """A new time or a new result gets a reminder of its own."""
    due_at: int
    moot_at: int
    seats: list[Seat]

    @property
    def key(self) -> str:
        return f"{self.what}:{self.version}"


def _notice(hours: int) -> int:
    return min(DAY, hours * HOUR // 4)


def of_game(game: Game, ladder: Ladder) -> Iterator[Reminder]:
    """Those that fit its present state, in order."""
    settings, deadline, start = ladder.settings, game.deadline, game.starts_at
    match game.state:
        case State.OFFERED if game.origin == "challenge":
            silent = [seat for seat in game.members if not seat.agreed]
            due_at = deadline - _notice(settings.challenge_hours)
            yield Reminder("expiring", 0, due_at, deadline, silent)
        case State.ACCEPTED if game.billing:
            if start:
                yield Reminder("soon", start, start - BEFORE_THE_START, start, game.members)
            if not game.overdue:
                here = {seat.side for seat in game.seats if seat.present}
                late = [seat for seat in game.members if seat.side not in here] or game.members
                notice = game.billing.notice
                yield Reminder("no-show", game.ballot, deadline - notice, deadline, late)
        case State.ACCEPTED if start:
            yield Reminder("soon", start, start - BEFORE_THE_START, start, game.members)
            yield Reminder("missing", start, start + AFTER_THE_START, deadline, game.members)
        case State.ACCEPTED:
            yield Reminder("missing", 0, deadline - DAY, deadline, game.members)
        case State.REPORTED | State.FIXING:
            notice = _notice(settings.confirm_hours)
            due_at = deadline - (min(notice, game.billing.notice) if game.billing else notice)
            yield Reminder("unanswered", game.ballot, due_at, deadline, consent.awaited(game))


def schedule(ctx: Context, game: Game, ladder: Ladder) -> None:
    """Whatever the setting says, since it may be on by then."""
    ahead = [reminder for reminder in of_game(game, ladder) if reminder.moot_at > ctx.now]
    if any(reminder.due_at <= ctx.now for reminder in ahead):
        given = store.games.reminded(ctx.db, game.id)
        ahead = [reminder for reminder in ahead if reminder.key not in given]
    if ahead:
        store.chores.schedule(
            ctx.db, ChoreKind.REMINDER, game.id, ctx.guild_id, min(r.due_at for r in ahead)
        )
    else:
        store.chores.cancel(ctx.db, ChoreKind.REMINDER, game.id)
