"""Keeping and losing a place in a queue. Whoever loses one without asking to is told."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import batched

from bot import store
from bot.ladder.core import notices
from bot.ladder.core.calendar import DAY, HOUR, MINUTE
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.notices import LeftQueue, WhyOut
from bot.ladder.play import moves
from bot.ladder.play.moves import Move
from bot.rating.packing import Party
from bot.records.games import Game, State
from bot.store import parties
from bot.store.queue import Entry

GRACE = 10 * MINUTE
"""The least that is left of a place after someone else spoils its ready check."""

PAUSES = 0, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR
"""After the first ready check that a player misses, the second, and so on."""
FORGIVEN_AFTER = DAY


def in_parties(ids: Iterable[int], places: Iterable[Entry], team_size: int) -> list[Party]:
    """These players, each party where its first member stands. One too big for a team is split."""
    party_of = {entry.player.id: entry.party for entry in places}
    together = defaultdict[tuple[str, int], list[int]](list)
    for player_id in ids:
        party = party_of.get(player_id)
        together[("party", party) if party else ("alone", player_id)].append(player_id)
    return [part for whole in together.values() for part in batched(whole, team_size, strict=False)]


def follow(ctx: Context, game: Game, move: Move | None) -> None:
    """What a game that has just been saved does to its players' places."""
    if game.origin == "queue":
        _follow_ready_check(ctx, game, move)
        changed(ctx, Changed.PAIRINGS)
    if move is Move.ACCEPT:
        start_playing(ctx, [seat.player.id for seat in game.seats])


def _follow_ready_check(ctx: Context, game: Game, move: Move | None) -> None:
    held = store.queue.held_by(ctx.db, game.id)
    if move is Move.WITHDRAW and not game.arranged and game.acted_by:
        _note_miss(ctx, game.acted_by)  # Or a false report would be a free way to decline.
    for entry in held:
        if not game.seat_of(entry.player.id):  # Staff have swapped them out.
            store.queue.release(ctx.db, entry)
    held = [entry for entry in held if game.seat_of(entry.player.id)]
    if not held or game.state is State.OFFERED:
        return
    match move:
        case Move.ACCEPT:
            for entry in held:
                store.queue.leave(ctx.db, entry.ladder_id, entry.player.id)
        case Move.REPORT | Move.RULE:
            _take_out(ctx, held, "result")
        case Move.DECLINE:
            _go_back(ctx, held)
            declined(ctx, game)
        case Move.TIME_OUT:
            _go_back(ctx, held)
            timed_out(ctx, game, [])
        case _:
            _call_back(ctx, game, held)


def declined(ctx: Context, game: Game) -> None:
    assert game.acted_by
    store.queue.leave(ctx.db, game.ladder_id, game.acted_by)
    if game.acted_by not in unreached(ctx, game):
        _note_miss(ctx, game.acted_by)


def timed_out(ctx: Context, game: Game, left_behind: list[Entry]) -> None:
    """Of those whom a table has left behind, any whom its card never reached keep their place."""
    _call_back(ctx, game, left_behind)
    blameless = unreached(ctx, game)
    silent = [s.player.id for s in game.seats if not s.agreed and s.player.id not in blameless]
    _take_out(ctx, store.queue.of_players(ctx.db, silent), "silent")
    for player_id in silent:
        _note_miss(ctx, player_id)


def spare(ctx: Context, held: list[Entry]) -> None:
    """Too few to make up a team, they wait for the next table."""
    _go_back(ctx, held)
    _tell(ctx, held, "spare")


def _go_back(ctx: Context, held: Iterable[Entry]) -> None:
    for entry in held:
        lapses_at = max(entry.lapses_at, ctx.now + GRACE)
        store.queue.release(ctx.db, entry._replace(lapses_at=lapses_at, unreached=False))


def _call_back(ctx: Context, game: Game, held: list[Entry]) -> None:
    """Nobody is at fault. But a card that can't be posted is tried for only once more."""
    missed = unreached(ctx, game) if game.deadline <= ctx.now else set()
    for entry in held:
        store.queue.release(ctx.db, entry._replace(unreached=entry.player.id in missed))
    _take_out(ctx, [e for e in held if e.unreached and e.player.id in missed], "unreached")


def unreached(ctx: Context, game: Game) -> set[int]:
    """The players who have yet to answer a ready check, and have no card where they look."""
    posted = {m.channel_id for m in store.games.messages(ctx.db, game.id) if m.role == "card"}
    return {s.player.id for s in game.seats if not s.agreed and s.channel_id not in posted}


def start_playing(ctx: Context, player_ids: list[int]) -> None:
    """They leave every queue, and any ready check that could start a second match."""
    for player_id in player_ids:
        for game in store.games.open_for(ctx.db, ctx.guild_id, player_id, [State.OFFERED]):
            if game.origin == "queue":  # `games.save` calls this module, so it can't be used.
                game.acted_by = None
                moves.make(game, Move.CALL_OFF)
                store.games.save(ctx.db, game)
                changed(ctx, Changed.GAME, game.id)
                follow(ctx, game, Move.CALL_OFF)
    _take_out(ctx, store.queue.of_players(ctx.db, player_ids), "playing")
    parties.ask_again(ctx.db, player_ids)


def end_lapsed(ctx: Context, ladder: Ladder) -> None:
    parties.drop_lapsed(ctx.db, ladder.id, ctx.now)
    lapsed = store.queue.lapsed(ctx.db, ladder.id, ctx.now)
    if ladder.row.state == "archived":
        _take_out(ctx, lapsed, "archived")
    else:
        _take_out(ctx, [entry for entry in lapsed if entry.player.banned], "barred")
        _take_out(ctx, [entry for entry in lapsed if not entry.player.banned], "lapsed")


def _take_out(ctx: Context, entries: list[Entry], why: WhyOut) -> None:
    for entry in entries:
        store.queue.leave(ctx.db, entry.ladder_id, entry.player.id)
    _tell(ctx, entries, why)


def _tell(ctx: Context, entries: list[Entry], why: WhyOut) -> None:
    together = defaultdict[tuple[int, int], list[int]](list)
    for entry in entries:
        together[entry.ladder_id, entry.channel_id].append(entry.player.id)
    for (ladder_id, channel_id), ids in together.items():
        notices.announce(ctx, ladder_id, LeftQueue(players=ids, channel=channel_id, why=why))
        changed(ctx, Changed.WAITING, ladder_id)


def _note_miss(ctx: Context, player_id: int) -> None:
    store.queue.add_miss(ctx.db, player_id, ctx.now, ctx.now - FORGIVEN_AFTER)
    if paused_until(ctx, player_id):
        free = not store.queue.pairing_of(ctx.db, player_id)
        _take_out(ctx, store.queue.of_players(ctx.db, [player_id]) if free else [], "paused")


def paused_until(ctx: Context, player_id: int) -> int | None:
    if not (misses := store.queue.misses(ctx.db, player_id)):
        return None
    until = misses[-1] + PAUSES[min(len(misses), len(PAUSES)) - 1]
    return until if until > max(ctx.now, misses[-1]) else None
