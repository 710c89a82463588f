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
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.log import Change
from bot.ladder.core.matches import numbered
from bot.ladder.play import recording
from bot.ladder.staff import reseating
from bot.records.matches import MOST_AT_A_TABLE, MOST_IN_A_MATCH, Match, Outcome, Sides
from bot.words import _, ngettext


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
        if match.has_someone_twice:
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


def set_result(
    ctx: Context,
    number: int,
    sides: Sides,
    outcome: Outcome,
    reason: str | None = None,
    played_at: int | None = None,
) -> Change:
    """Say afresh who played and how it ended. The sides, of players' ids, may be in any order."""
    old = numbered(ctx, str(number))
    was, given = [*map(sorted, old.sides)], [*map(sorted, sides)]
    if sides != old.sides and sorted(was) == sorted(given) and not old.has_someone_twice:
        sides, outcome = old.sides, outcome.in_order([given.index(side) for side in was])
    new = old._replace(
        sides=[[*side] for side in sides],
        places=outcome.places,
        score=outcome.score,
        played_at=old.played_at if played_at is None else played_at,
    )
    if new == old:
        raise LadderError(
            _("That changes nothing in #{number}. Give a new result, score or date.", number=number)
        )
    ladder = ladders.find(ctx, old.ladder_id)
    if new.sides != old.sides:
        _check_line_up(ctx, ladder, old, new)
    if max(new.places) == 1 < max(old.places) and not ladder.settings.allow_draws:
        raise LadderError(_("{ladder} doesn't allow draws.", ladder=ladder.name))
    return amend(ctx, old, new, reason)


def _check_line_up(ctx: Context, ladder: Ladder, old: Match, new: Match) -> None:
    reseating.check_no_import(ctx)
    if len(new.sides) < 2:
        raise LadderError(_("A match needs two sides. To take it off the record, use /mod void."))
    if len(new.sides) > len(old.sides) and not ladder.settings.free_for_all:
        raise LadderError(
            _(
                "{ladder} has two sides to a match. To swap a player, give both remove and add.",
                ladder=ladder.name,
            )
        )
    has_card = store.games.of_matches(ctx.db, ctx.guild_id, [old.number])
    most = MOST_AT_A_TABLE if has_card else MOST_IN_A_MATCH
    if len(new.players) > max(most, len(old.players)):
        raise LadderError(_("This match can't have more than {most} players.", most=most))
    if new.has_someone_twice:
        raise LadderError(_("Nobody can be in a match twice."))
    team_size = ladder.settings.team_size
    if {*map(len, new.sides)} - {team_size, *map(len, old.sides)}:
        raise LadderError(
            ngettext(
                "A side on {ladder} has {count} player.",
                "A side on {ladder} has {count} players.",
                team_size,
                ladder=ladder.name,
            )
        )
    for player_id in {*new.players} - {*old.players}:
        players.check_may_play(ctx, players.by_id(ctx, player_id))


def _time_of(time: int, zone: tzinfo) -> str:
    return f"{datetime.fromtimestamp(time, zone):%Y-%m-%d %H:%M:%S}".removesuffix(":00")


def amend(ctx: Context, old: Match, new: Match, reason: str | None = None) -> Change:
    store.matches.replace(ctx.db, old, new)
    if new.sides != old.sides:
        reseating.follow_line_up(ctx, old, new)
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
        was_at=old.played_at,
        void=bool(old.void),
    )
    return log.note(ctx, edited, reason)
