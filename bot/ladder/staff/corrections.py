"""Moderators changing the record. Each change is followed by a replay from the week it touches."""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

from bot import store
from bot.errors import LadderError
from bot.files.dates import day_of, parse_time
from bot.ladder.core import events, ladders, log, matches, players
from bot.ladder.core.context import Context
from bot.ladder.core.events import MatchThen
from bot.ladder.core.log import Change
from bot.ladder.core.matches import numbered
from bot.ladder.core.players import Who
from bot.ladder.play import recording
from bot.ladder.play.outcomes import checked_score
from bot.records.matches import DRAW, WIN, Match, Outcome
from bot.words import _


def past_time(ctx: Context, zone: ZoneInfo, typed: str) -> int:
    time = parse_time(typed, zone)
    if day_of(time, zone) > day_of(ctx.now, zone):
        raise LadderError(_("{day} is in the future.", day=day_of(time, zone)))
    return min(time, ctx.now)  # Today's date means noon, which may be yet to come.


def void(ctx: Context, number: str, reason: str) -> Change:
    match = numbered(ctx, number)
    if match.void:
        raise LadderError(_("Match #{number} is void already.", number=match.number))
    return set_void(ctx, [match], True, reason)


def restore(ctx: Context, number: str, reason: str | None) -> Change:
    return set_void(ctx, [voided(ctx, number)], False, reason)


def voided(ctx: Context, number: str) -> Match:
    """By its number, or by the name of someone who has only one."""
    if not number.strip().removeprefix("#").isdecimal():
        theirs = matches.suggestions(ctx, number, void=True)
        number = str(theirs[0][0]) if len(theirs) == 1 else number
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
    recording.replay_after(ctx, chosen)
    recording.overrule_games(ctx, chosen, "staff" if void else "restoring")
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
    old = new = matches.numbered(ctx, number)
    ladder = ladders.find(ctx, old.ladder_id)
    if winner is not None and draw:
        raise LadderError(_("A match has a winner or is a draw. Give only one of the two."))
    side, result = old.places.index(1), DRAW if draw or old.result == DRAW else WIN
    if winner is not None:
        player = players.enrol(ctx, winner)
        if player.id not in old.players:
            raise LadderError(
                _("{name} didn't play in #{number}.", name=player.name, number=old.number)
            )
        side, result = old.side_of(player.id), WIN
    if score is not None or Outcome.for_side(side, result).places != old.places:
        outcome = Outcome.for_side(side, result, checked_score(ladder, result, score))
        new = old._replace(places=outcome.places, score=outcome.score)
    if date:
        new = new._replace(played_at=past_time(ctx, ladder.calendar.zone, date))
    if new == old:
        raise LadderError(
            _(
                "That changes nothing in #{number}. Give a new result, score or date.",
                number=old.number,
            )
        )
    return amend(ctx, old, new, reason)


def _time_of(time: int, zone: tzinfo) -> str:
    return f"{datetime.fromtimestamp(time, zone):%Y-%m-%d %H:%M:%S}".removesuffix(":00")


def amend(ctx: Context, old: Match, new: Match, reason: str | None = None) -> Change:
    store.matches.replace(ctx.db, old, new)
    recording.replay_after(ctx, [old, new])
    recording.overrule_games(ctx, [new])
    zone = ladders.find(ctx, old.ladder_id).calendar.zone
    same_day = day_of(new.played_at, zone) == day_of(old.played_at, zone)
    moment = _time_of if same_day and new.played_at != old.played_at else day_of
    edited = events.Edited(
        match=MatchThen.of(new),
        day=moment(new.played_at, zone),
        was=MatchThen.of(old),
        was_day=moment(old.played_at, zone),
        void=bool(old.void),
    )
    return log.note(ctx, edited, reason)
