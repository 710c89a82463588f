"""Finding a tournament, and its entrants as they are now: merged, gone, and in order of seed."""

import re
from collections.abc import Sequence
from statistics import fmean

from bot import store
from bot.brackets.model import Verdict
from bot.errors import LadderError
from bot.ladder.core import players
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.names import name_key
from bot.records.players import Player
from bot.records.tournaments import Entry, Tournament
from bot.store.tournaments import Walkover
from bot.words import _

SEARCHED = 200


def by_id(ctx: Context, tournament_id: int) -> Tournament:
    if not (tournament := store.tournaments.get(ctx.db, ctx.guild_id, tournament_id)):
        raise LadderError(_("That tournament isn't in this server's records."))
    return tournament


def suggestions(ctx: Context, typed: str) -> list[Tournament]:
    every = store.tournaments.latest(ctx.db, ctx.guild_id, SEARCHED if typed else 25)
    return [one for one in every if name_key(typed) in name_key(one.name)][:25]


def find(ctx: Context, which: str | int | None) -> Tournament:
    """Unnamed, it is the only one under way here, or in the server; or else the latest."""
    if isinstance(which, int):
        return by_id(ctx, which)
    if picked := re.fullmatch(r"tournament:(\d{1,18})", which or ""):
        return by_id(ctx, int(picked[1]))
    every = suggestions(ctx, which or "")
    if which:
        every = [one for one in every if name_key(one.name) == name_key(which)]
    if not every:
        raise LadderError(_("There is no such tournament. /tournament create starts one."))
    current = [one for one in every if not (one.ended_at or one.cancelled)]
    current = [one for one in current if one.channel_id == ctx.here] or current
    if len(current) > 1:
        raise LadderError(_("Several tournaments are under way. Pick one as tournament."))
    return (current or every)[0]


def load(ctx: Context, tournament: Tournament) -> list[Entry]:
    """A merged player's place passes to whom they became, for as long as the merge stands."""
    entries = store.entrants.of_tournament(ctx.db, tournament.id)
    for merge in store.merges.of_guild(ctx.db, ctx.guild_id):
        for entry in (entry for entry in entries if merge.id > entry.after_merge):
            for at, player in enumerate(entry.players):
                if player.id == merge.source:
                    entry.players[at] = players.by_id(ctx, merge.target)
                    entry.is_merged = True
    return sorted(entries, key=lambda entry: entry.seed or 0) if tournament.started_at else entries


def entry_of(entries: Sequence[Entry], player: Player | None) -> Entry | None:
    """One that is still in, if a merge has left them two."""
    theirs = [e for e in entries if player and any(own.id == player.id for own in e.players)]
    return min(theirs, key=lambda entry: entry.out is not None, default=None)


def is_gone(entry: Entry) -> bool:
    return any(player.absent or player.banned or player.erased for player in entry.players)


def doubled(entries: Sequence[Entry]) -> list[Entry]:
    """Those to whom a merge has given a player who is in already."""
    seen, found = set[int](), []
    for entry in sorted(entries, key=lambda entry: entry.is_merged):
        ids = {player.id for player in entry.players}
        if ids & seen or len(ids) < len(entry.players):
            found.append(entry)
        elif entry.out in (None, "merged"):
            seen |= ids
    return found


def put_back(ctx: Context, tournament: Tournament, entry: Entry) -> bool:
    """Takes back a withdrawal and the walkovers that it cost them, or else their latest one.

    Says whether there was anything to take back.
    """
    given = store.tournaments.walkovers(ctx.db, tournament.id)
    lost, was_out = [one for one in given if _lost(one, entry.id)], bool(entry.out)
    lost = [one for one in lost if one.at >= (entry.out_at or 0)] if was_out else lost[-1:]
    store.entrants.update(ctx.db, entry, out=None, out_at=ctx.now)
    store.tournaments.drop(ctx.db, "walkover", tournament.id, (one.fixture for one in lost))
    return was_out or bool(lost)


def _lost(walkover: Walkover, entrant: int) -> bool:
    _slot, first, second = walkover.fixture
    won = {Verdict.FIRST_UNPLAYED: first, Verdict.SECOND_UNPLAYED: second}.get(walkover.verdict)
    return entrant in (first, second) and entrant != won


def ratings(ctx: Context, ladder: Ladder, entries: Sequence[Entry]) -> dict[int, float]:
    ids = (player.id for entry in entries for player in entry.players)
    known, start = store.ratings.live_ratings(ctx.db, ladder.id, ids), ladder.settings.start_rating
    return {entry.id: fmean(known.get(p.id, start) for p in entry.players) for entry in entries}


def seeded(ctx: Context, ladder: Ladder, entries: Sequence[Entry]) -> list[Entry]:
    """By rating, around any seeds that are set."""
    rating = ratings(ctx, ladder, entries)
    order = sorted((entry for entry in entries if not entry.seed), key=lambda e: -rating[e.id])
    for entry in sorted((entry for entry in entries if entry.seed), key=lambda e: e.seed or 0):
        order.insert((entry.seed or 0) - 1, entry)
    return order
