"""Putting another player in a seat of a match or a game: for merging, unmerging and editing."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.play import recording
from bot.ladder.replay import ratings
from bot.records.games import OPEN, TIMED, Game, Seat
from bot.records.matches import Match
from bot.records.players import Player
from bot.words import _

PARTS = "proposer_id", "acted_by", "earlier_by"
"""The fields of a game that name one of its players."""


def check_no_import(ctx: Context) -> None:
    if store.imports.under_way(ctx.db, ctx.guild_id):
        raise LadderError(_("An import is under way. Try again once it has finished."))


def seated(match: Match, positions: Collection[int], player_id: int) -> Match:
    everyone = (player_id if at in positions else p for at, p in enumerate(match.players))
    return match._replace(sides=[[next(everyone) for _seat in side] for side in match.sides])


def in_game(
    ctx: Context, game: Game, positions: Iterable[int], player: Player, parts: Iterable[str]
) -> None:
    for position in positions:
        game.seats[position].player = player
    for part in parts:
        setattr(game, part, player.id)
    store.games.save(ctx.db, game)
    if game.state in OPEN | TIMED:
        changed(ctx, Changed.GAME, game.id)


def _moved(was: Sequence[int], now: Sequence[int]) -> dict[int, int]:
    """The old and new position of each player who stays. One who sat twice has no one seat."""
    return {at: now.index(p) for at, p in enumerate(was) if p in now and was.count(p) == 1}


def follow_line_up(ctx: Context, old: Match, new: Match) -> None:
    """Staff have changed who played, and whatever else knows the match's seats must follow."""
    db, unmerged = ctx.db, old
    for position, player_id in store.merges.first_holders(db, old.id).items():
        unmerged = seated(unmerged, [position], player_id)
    store.matches.note_new_line_up(db, old.id, unmerged.sides)
    store.merges.move_seats(db, "match", old.id, _moved(old.players, new.players))
    store.merges.drop_self_match(db, old.id)
    known = store.players.by_ids(db, ctx.guild_id, new.players)
    for game in store.games.of_matches(db, ctx.guild_id, [old.number]):
        was = [seat.player.id for seat in game.seats]
        store.merges.move_seats(db, "game", game.id, _moved(was, new.players))
        channel = game.seats[0].channel_id
        game.seats = [
            replace(game.seat_of(player) or Seat(known[player], side, channel), side=side)
            for side, team in enumerate(new.sides)
            for player in team
        ]
        game.outcome, game.earlier, game.fix, game.chances = new.outcome, None, None, None
        store.games.save(db, game)


class Reseating:
    """Any number of changes to matches, and then one replay of each ladder."""

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self._ladders: set[int] = set()
        self._switched: list[Match] = []

    def in_matches(self, changes: Sequence[tuple[Match, Match]], seeded: Iterable[int]) -> None:
        """Each as it was and is to be. One in which someone plays themselves is void meanwhile."""
        db = self.ctx.db
        void = store.matches.next_void(db, self.ctx.guild_id)
        for old, new in changes:
            if new.has_someone_twice and not old.void:
                store.merges.note_self_match(db, old.id)
                new = new._replace(void=void)
            elif old.void and not new.has_someone_twice and store.merges.is_self_match(db, old.id):
                store.merges.drop_self_match(db, old.id)
                new = new._replace(void=0)
            store.matches.replace(db, old, new)
            self._ladders.add(old.ladder_id)
            if new.void != old.void:
                self._switched.append(new)
        self._ladders.update(seeded)

    def set_void(self, match_ids: Collection[int], *, void: bool) -> None:
        db = self.ctx.db
        number = store.matches.next_void(db, self.ctx.guild_id) if void else 0
        store.matches.set_void(db, match_ids, number)
        self._ladders.update(m.ladder_id for m in store.matches.by_ids(db, match_ids).values())

    def replay(self) -> None:
        for ladder_id in self._ladders:
            ratings.rerate(self.ctx, ladders.find(self.ctx, ladder_id))
        recording.overrule_games(self.ctx, self._switched)
        changed(self.ctx, Changed.PLAYER_STATUS)


@contextmanager
def batch(ctx: Context) -> Iterator[Reseating]:
    moves = Reseating(ctx)
    yield moves
    moves.replay()
