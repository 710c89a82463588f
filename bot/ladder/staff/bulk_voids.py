"""Choosing the matches for a change to many at once."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

from bot import store
from bot.errors import LadderError
from bot.files.dates import parse_time
from bot.ladder.core import ladders, matches, players
from bot.ladder.core.context import Context, Person
from bot.ladder.core.ladders import stored
from bot.ladder.core.log import Change
from bot.ladder.core.players import Who
from bot.ladder.core.previews import ForModerators, Preview
from bot.ladder.play import farming, games, recording
from bot.ladder.play.moves import Move
from bot.ladder.replay import ratings
from bot.ladder.staff import bans, corrections
from bot.records.games import UNCONFIRMED
from bot.records.matches import EVER, FOREVER, Match
from bot.records.phrases import and_more
from bot.records.players import Player
from bot.words import Words, _, joined, ngettext, render

LISTED = 5


def _edge(typed: str, zone: ZoneInfo, *, end: bool) -> int:
    """A date with no time covers its whole day."""
    moment = datetime.fromtimestamp(parse_time(typed, zone), zone)
    if ":" not in typed and moment.time() == time(12):
        moment = datetime.combine(moment, time(23, 59, 59) if end else time(0), zone)
    return int(moment.timestamp()) + (1 if end else 0)


def _look_up(ctx: Context, who: Who) -> Player:
    if isinstance(who, Person) and (former := players.placeholder(ctx, who)):
        raise LadderError(
            _(
                "They have erased their data. To void their matches, pick {name} as guest.",
                name=former.name,
            )
        )
    return players.look_up(ctx, who)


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
    pair = _look_up(ctx, one).id, _look_up(ctx, other).id
    found = store.matches.between(ctx.db, ladder.id, *pair, start, end)
    return SetVoid(numbers=[match.number for match in found], reason=reason)


def suspected_matches(ctx: Context, notice_id: int) -> SetVoid:
    if not (case := farming.suspicion(ctx, notice_id)):
        raise LadderError(_("Those matches have been dealt with."))
    return SetVoid(
        numbers=[match.number for match in case.matches], reason=render(_("Suspected farming"))
    )


def cheats_matches(
    ctx: Context, who: Who, since: str, reason: str, losses: bool = False
) -> SetVoid:
    """Whoever beat a cheat did so honestly, and keeps the win unless `losses` says otherwise.

    At a table, a cheat gains from everyone whom they beat, so only last place is a loss.
    """
    player = _look_up(ctx, who)
    start = _edge(since, ladders.find(ctx, None).calendar.zone, end=False)
    theirs = matches.matches_of(ctx, player, start)
    numbers = [
        match.number
        for match in theirs
        if losses or not match.outcome.came_last(match.side_of(player.id))
    ]
    if not numbers:
        raise LadderError(
            _(
                "{name} has no wins or draws since then. Leave the date out to just ban.",
                name=player.name,
            )
        )
    return SetVoid(
        numbers=numbers, reason=reason, ban=None if player.banned else player.id, cheat=player.id
    )


def _dismiss_pending_gains(ctx: Context, cheat: int) -> None:
    for game in store.games.open_for(ctx.db, ctx.guild_id, cheat, UNCONFIRMED):
        seat = game.seat_of(cheat)
        if seat and game.outcome and not game.outcome.came_last(seat.side):
            games.save(ctx, game, Move.DISMISS)


def voided_together(ctx: Context, number: str, reason: str | None) -> SetVoid:
    batch = store.matches.voided(ctx.db, ctx.guild_id, corrections.voided(ctx, number).void)
    return SetVoid(numbers=[match.number for match in batch], void=False, reason=reason)


class SetVoid(ForModerators, kind="set-void"):
    """Only the matches that were previewed, however many more are played before the answer."""

    numbers: list[int]
    void: bool = True
    ban: int | None = None
    cheat: int | None = None
    """Whose unconfirmed wins and draws go too."""

    def _matches(self, ctx: Context) -> list[Match]:
        found = store.matches.by_numbers(ctx.db, ctx.guild_id, self.numbers)
        if chosen := [match for match in found if bool(match.void) != self.void]:
            return chosen
        if self.void:
            raise LadderError(_("There are no such matches to void."))
        raise LadderError(_("There are no such matches to restore."))

    def preview(self, ctx: Context) -> Preview:
        chosen, moves = self._matches(ctx), []
        for ladder_id, some in recording.by_ladder(chosen if self.void else []).items():
            ladder = stored(ctx, ladder_id)
            since = ladder.calendar.period(min(match.played_at for match in some))
            trial = ratings.replay(ctx, ladder, since, without=[match.id for match in some])
            moves += ratings.biggest_moves(ctx, ladder, trial)
        results = zip(chosen, matches.told(ctx, chosen[:LISTED]), strict=False)
        details: list[Words] = [joined(" ", f"#{match.number}", told) for match, told in results]
        if len(chosen) > LISTED:
            details.append(and_more(len(chosen) - LISTED))
        if self.void and (tables := sum(len(match.sides) > 2 for match in chosen)):
            details.append(
                ngettext(
                    "{count:,} is a table, whose result goes for everyone at it. /mod edit can"
                    " remove one player instead.",
                    "{count:,} are tables, whose results go for everyone at them. /mod edit can"
                    " remove one player instead.",
                    tables,
                )
            )
        return Preview(self._question(ctx, len(chosen)), details, moves)

    def _question(self, ctx: Context, count: int) -> Words:
        if self.ban:
            name = players.by_id(ctx, self.ban).name
            return ngettext(
                "Ban {name} and void {count:,} match?",
                "Ban {name} and void {count:,} matches?",
                count,
                name=name,
            )
        if self.void:
            return ngettext("Void {count:,} match?", "Void {count:,} matches?", count)
        return ngettext("Restore {count:,} match?", "Restore {count:,} matches?", count)

    def carry_out(self, ctx: Context) -> Change:
        if self.cheat:
            _dismiss_pending_gains(ctx, self.cheat)
        banned = bans.set_banned(ctx, self.ban, True, self.reason).what if self.ban else None
        change = corrections.set_void(ctx, self._matches(ctx), self.void, self.reason)
        return Change(joined(". ", banned, change.what), change.moves)
