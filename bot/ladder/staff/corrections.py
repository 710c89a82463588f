"""Moderators changing the record. Each change is followed by a replay from the week it touches."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from bot import store
from bot.errors import LadderError
from bot.files.dates import day_of, parse_time
from bot.ladder.core import events, ladders, log, players
from bot.ladder.core.context import Context
from bot.ladder.core.events import MatchThen
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.log import Change
from bot.ladder.core.matches import numbered
from bot.ladder.core.players import Who
from bot.ladder.play import games, recording
from bot.ladder.play.games import GameView
from bot.ladder.play.results import checked_score
from bot.ladder.replay import ratings
from bot.records.games import Game
from bot.records.matches import Match
from bot.scores import seen_from
from bot.words import _


def past_time(ctx: Context, zone: ZoneInfo, typed: str) -> int:
    time = parse_time(typed, zone)
    if day_of(time, zone) > day_of(ctx.now, zone):
        raise LadderError(_("{day} is in the future.", day=day_of(time, zone)))
    return min(time, ctx.now)  # Today's date means noon, which may be yet to come.


def record(
    ctx: Context,
    which: str | int | None,
    winners: Sequence[Who],
    losers: Sequence[Who],
    draw: bool = False,
    score: str | None = None,
    date: str | None = None,
) -> tuple[GameView, Change]:
    ladder = ladders.playable(ctx, which)
    teams = players.line_up(ctx, [winners, losers], ladder)
    game = Game(ctx.guild_id, ladder.id, "moderator", seats=games.seats_for(teams))
    game.result = 0.5 if draw else 1.0
    game.score = checked_score(ladder, game.result, score)
    game.played_at = past_time(ctx, ladder.calendar.zone, date) if date else ladder.clock(ctx.now)
    return count_outright(ctx, game, ladder, events.Recorded)


def count_outright(
    ctx: Context, game: Game, ladder: Ladder, event: type[events.Recorded | events.Settled]
) -> tuple[GameView, Change]:
    recording.count(ctx, game, ladder)
    view = games.view(ctx, game, ladder)
    assert view.match
    return view, log.note(ctx, event(match=MatchThen.of(view.match)))


def void(ctx: Context, number: str, reason: str) -> Change:
    match = numbered(ctx, number)
    if match.void:
        raise LadderError(_("Match #{number} is void already.", number=match.number))
    return set_void(ctx, [match], True, reason)


def restore(ctx: Context, number: str, reason: str | None) -> Change:
    return set_void(ctx, [voided(ctx, number)], False, reason)


def voided(ctx: Context, number: str) -> Match:
    match = numbered(ctx, number)
    if not match.void:
        raise LadderError(_("Match #{number} isn't void.", number=match.number))
    return match


def set_void(ctx: Context, chosen: Sequence[Match], void: bool, reason: str | None) -> Change:
    for match in chosen:
        if len(set(match.players)) < len(match.players):
            raise LadderError(
                _("The players of #{number} have been merged into one.", number=match.number)
            )
    batch = store.matches.next_void(ctx.db, ctx.guild_id) if void else 0
    store.matches.set_void(ctx.db, (match.id for match in chosen), batch)
    replay_after(ctx, chosen)
    if len(chosen) == 1:
        event = events.Voided if void else events.Restored
        return log.note(ctx, event(match=MatchThen.of(chosen[0])), reason)
    listed = sorted(match.number for match in chosen)[: events.NUMBERS_LISTED]
    return log.note(
        ctx, events.ManySetVoid(void=void, count=len(chosen), first_numbers=listed), reason
    )


def edit(
    ctx: Context,
    number: str,
    winner: Who | None = None,
    draw: bool = False,
    score: str | None = None,
    date: str | None = None,
    reason: str | None = None,
) -> Change:
    """The score is the winner's first. A changed result drops a score that it would contradict."""
    old = new = numbered(ctx, number)
    ladder = ladders.find(ctx, old.ladder_id)
    if winner is not None and draw:
        raise LadderError(_("A match has a winner or is a draw. Give only one of the two."))
    if winner is not None:
        player = players.enrol(ctx, winner)
        if player.id not in old.players:
            raise LadderError(
                _("{name} didn't play in #{number}.", name=player.name, number=old.number)
            )
        new = old._replace(result=1.0 - old.side_of(player.id))
    elif draw:
        new = old._replace(result=0.5)
    if score is not None or new.result != old.result:
        winners_view = checked_score(ladder, max(new.result, 1 - new.result), score)
        new = new._replace(score=seen_from(int(new.result == 0), winners_view))
    if date:
        new = new._replace(played_at=past_time(ctx, ladder.calendar.zone, date))
    if new == old:
        raise LadderError(
            _(
                "That changes nothing in #{number}. Give a new result, score or date.",
                number=old.number,
            )
        )
    store.matches.replace(ctx.db, old, new)
    replay_after(ctx, [old, new])
    zone = ladder.calendar.zone
    edited = events.Edited(
        match=MatchThen.of(new),
        day=day_of(new.played_at, zone),
        was=MatchThen.of(old),
        was_day=day_of(old.played_at, zone),
        void=bool(old.void),
    )
    return log.note(ctx, edited, reason)


def by_ladder(touched: Sequence[Match]) -> dict[int, list[Match]]:
    ids = {match.ladder_id for match in touched}
    return {ladder_id: [m for m in touched if m.ladder_id == ladder_id] for ladder_id in ids}


def replay_after(ctx: Context, touched: Sequence[Match]) -> None:
    for ladder_id, some in by_ladder(touched).items():
        ratings.rate_correction(ctx, ladders.find(ctx, ladder_id), some)
    numbers = sorted(match.number for match in touched)[-25:]  # Older cards are long out of sight.
    for game in store.games.of_matches(ctx.db, ctx.guild_id, numbers):
        games.save(ctx, game)
