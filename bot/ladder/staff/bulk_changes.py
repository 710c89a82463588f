"""Choosing the matches for a change to many at once."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot import store
from bot.errors import LadderError
from bot.files.dates import parse_time
from bot.ladder.core import ladders, matches, players
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import stored
from bot.ladder.core.players import Who
from bot.ladder.play import farming
from bot.ladder.staff import corrections
from bot.ladder.staff.previews import Merge, SetVoid
from bot.records.matches import EVER, FOREVER


def _edge(typed: str, zone: ZoneInfo, *, end: bool) -> int:
    """A date with no time covers its whole day."""
    moment = datetime.fromtimestamp(parse_time(typed, zone), zone)
    if ":" not in typed and (moment.hour, moment.minute, moment.second) == (12, 0, 0):
        moment = moment.replace(hour=23 * end, minute=59 * end, second=59 * end)
    return int(moment.timestamp()) + end


def pairs_matches(
    ctx: Context,
    which: str | None,
    one: Who,
    other: Who,
    since: str | None,
    until: str | None,
    reason: str,
) -> SetVoid:
    ladder = ladders.find(ctx, which)
    start = _edge(since, ladder.calendar.zone, end=False) if since else EVER
    end = _edge(until, ladder.calendar.zone, end=True) if until else FOREVER
    pair = players.look_up(ctx, one).id, players.look_up(ctx, other).id
    found = store.matches.between(ctx.db, ladder.id, *pair, start, end)
    return SetVoid(numbers=[match.number for match in found], reason=reason)


def suspected_matches(ctx: Context, ladder_id: int, notice_id: int) -> SetVoid:
    ladder, notice = stored(ctx, ladder_id), store.notices.get(ctx.db, notice_id)
    if not (notice and notice.ladder_id == ladder.id and (case := farming.suspicion(ctx, notice))):
        raise LadderError("Those matches have been dealt with.")
    return SetVoid(numbers=[match.number for match in case.matches], reason="One-sided run")


def cheats_matches(ctx: Context, who: Who, since: str, reason: str) -> SetVoid:
    player = players.look_up(ctx, who)
    start = _edge(since, ladders.find(ctx, None).calendar.zone, end=False)
    numbers = [match.number for match in matches.matches_of(ctx, player, start)]
    if not numbers:
        raise LadderError(
            f"{player.name} has no matches since then. Leave the date out to just ban."
        )
    return SetVoid(numbers=numbers, reason=reason, ban=None if player.banned else player.id)


def voided_together(ctx: Context, number: str, reason: str | None) -> SetVoid:
    batch = store.matches.voided(ctx.db, ctx.guild_id, corrections.voided(ctx, number).void)
    return SetVoid(numbers=[match.number for match in batch], void=False, reason=reason)


def merger(ctx: Context, source: Who, target: Who, reason: str | None) -> Merge:
    return Merge(
        source=players.look_up(ctx, source).id, target=players.enrol(ctx, target).id, reason=reason
    )
