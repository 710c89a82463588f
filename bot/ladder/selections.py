"""Choosing the matches for a change to many at once."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.errors import LadderError
from bot.files.dates import parse_time
from bot.ladder import accounts, corrections, farming, ladders, people
from bot.ladder.act import Act
from bot.ladder.model import stored
from bot.ladder.people import Who
from bot.ladder.proposals import Merge, SetVoid
from bot.store import matches, notices
from bot.store.matches import EVER, FOREVER


def _edge(typed: str, zone: ZoneInfo, *, end: bool) -> int:
    """A date with no time covers its whole day."""
    moment = datetime.fromtimestamp(parse_time(typed, zone), zone)
    if ":" not in typed and (moment.hour, moment.minute, moment.second) == (12, 0, 0):
        moment = moment.replace(hour=23 * end, minute=59 * end, second=59 * end)
    return int(moment.timestamp()) + end


def pairs_matches(
    act: Act,
    which: str | None,
    one: Who,
    other: Who,
    since: str | None,
    until: str | None,
    reason: str,
) -> SetVoid:
    ladder = ladders.find(act, which)
    start = _edge(since, ladder.calendar.zone, end=False) if since else EVER
    end = _edge(until, ladder.calendar.zone, end=True) if until else FOREVER
    pair = people.look_up(act, one).id, people.look_up(act, other).id
    found = matches.between(act.db, ladder.id, *pair, start, end)
    return SetVoid(numbers=[match.number for match in found], reason=reason)


def suspected_matches(act: Act, ladder_id: int, notice_id: int) -> SetVoid:
    ladder, notice = stored(act, ladder_id), notices.get(act.db, notice_id)
    if not (notice and notice.ladder_id == ladder.id and (case := farming.suspicion(act, notice))):
        raise LadderError("Those matches have been dealt with.")
    return SetVoid(numbers=[match.number for match in case.matches], reason="One-sided run")


def cheats_matches(act: Act, who: Who, since: str, reason: str) -> SetVoid:
    player = people.look_up(act, who)
    start = _edge(since, ladders.find(act, None).calendar.zone, end=False)
    numbers = [match.number for match in accounts.matches_of(act, player, start)]
    if not numbers:
        raise LadderError(
            f"{player.name} has no matches since then. Leave the date out to just ban."
        )
    return SetVoid(numbers=numbers, reason=reason, ban=None if player.banned else player.id)


def voided_together(act: Act, number: str, reason: str | None) -> SetVoid:
    batch = matches.voided(act.db, act.guild_id, corrections.voided(act, number).void)
    return SetVoid(numbers=[match.number for match in batch], void=False, reason=reason)


def merger(act: Act, source: Who, target: Who, reason: str | None) -> Merge:
    return Merge(
        source=people.look_up(act, source).id, target=people.enrol(act, target).id, reason=reason
    )
