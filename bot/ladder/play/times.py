"""Agreeing when to play."""

from datetime import UTC, datetime, timedelta

from bot import store
from bot.errors import LadderError
from bot.ladder.core.calendar import DAY
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import consent, deadlines, games, moves, reminders, showing
from bot.ladder.play.showing import GameView
from bot.records.games import Game, State
from bot.typed_times import moment
from bot.words import _, joined, render

FURTHEST_DAYS = 60
TIME_TO_REPORT = 2 * DAY


def _check_unplayed(game: Game) -> None:
    if game.state is not State.ACCEPTED:
        raise moves.refusal(game)


def show(ctx: Context, game_id: int) -> GameView:
    game, ladder = games.load(ctx, game_id)
    games.own_seat(ctx, game)
    _check_unplayed(game)
    return showing.brief(ctx, game, ladder)


def read(ctx: Context, game_id: int, typed: str) -> int:
    view = show(ctx, game_id)
    time = moment(typed, view.ladder.calendar.zone, ctx.now)
    if view.game.tournament_id and time >= view.game.deadline:
        raise LadderError(_("The tournament needs this match played sooner: see its card."))
    if time > ctx.now + FURTHEST_DAYS * DAY:
        raise LadderError(
            _("That is over {days} days away. Propose an earlier time.", days=FURTHEST_DAYS)
        )
    return time


def propose(ctx: Context, game_id: int, time: int) -> GameView:
    """Any time already agreed stands until this one is."""
    game, ladder, seat = deadlines.pressed(ctx, game_id)
    _check_unplayed(game)
    if time == game.proposed_time and seat in consent.may_agree_time(game):
        return _agreed(ctx, game, ladder)
    game.proposed_time = None if time == game.starts_at else time
    game.time_proposer_id = seat.player.id
    if game.proposed_time and not consent.may_agree_time(game):
        return _agreed(ctx, game, ladder)
    games.save(ctx, game)
    return showing.view(ctx, game, ladder)


def agree(ctx: Context, game_id: int, time: int) -> GameView:
    game, ladder, seat = deadlines.pressed(ctx, game_id)
    _check_unplayed(game)
    if time == game.starts_at and not game.proposed_time:
        return showing.view(ctx, game, ladder)
    if time != game.proposed_time:
        raise LadderError(_("Another time has been proposed since. Look at the card again."))
    if seat not in consent.may_agree_time(game):
        raise LadderError(_("It takes the other side to agree to your time."))
    if time <= ctx.now:
        raise LadderError(_("That time has passed. Propose another."))
    return _agreed(ctx, game, ladder)


def _agreed(ctx: Context, game: Game, ladder: Ladder) -> GameView:
    assert game.proposed_time
    game.starts_at, game.proposed_time = game.proposed_time, None
    grace = min(TIME_TO_REPORT, 15 * game.billing.minutes) if game.billing else TIME_TO_REPORT
    game.deadline = max(game.deadline, game.starts_at + grace)
    for reminder in reminders.of_game(game, ladder):
        if reminder.due_at <= ctx.now:  # Nobody needs reminding of what they have just said.
            store.games.set_reminded(ctx.db, game.id, reminder.key, done=True)
    games.save(ctx, game)
    return showing.view(ctx, game, ladder)


def calendar_entry(ctx: Context, game_id: int) -> bytes:
    """It keeps its id, so that a new time replaces the old one in a calendar."""
    from icalendar import Calendar, Event  # As rarely needed as the parser of times.

    view = show(ctx, game_id)
    if not (start := view.game.starts_at):
        raise LadderError(_("No time has been agreed yet."))
    sides = view.game.team_names
    event = Event.new(
        uid=f"{ctx.guild_id}-{game_id}@glicko-ladder",
        summary=render(
            _("{ladder}: {players}", ladder=view.ladder.name, players=joined(" – ", *sides))
        ),
        start=datetime.fromtimestamp(start, UTC),
        end=datetime.fromtimestamp(start, UTC) + timedelta(hours=1),
        stamp=datetime.fromtimestamp(ctx.now, UTC),
        sequence=ctx.now // 60,
        url=view.link,
    )
    calendar = Calendar.new(prodid="-//glicko-ladder//EN", subcomponents=[event])
    entry: bytes = calendar.to_ical()
    return entry
