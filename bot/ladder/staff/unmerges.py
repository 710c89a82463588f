"""Taking back a merge: each seat that it moved returns, wherever later merges have put it."""

from collections import defaultdict
from typing import NamedTuple

from bot import store
from bot.errors import LadderError
from bot.ladder.core import events, log, players
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.log import Change
from bot.ladder.core.previews import ForModerators, Preview
from bot.ladder.play import games
from bot.ladder.staff import merged_repeats, reseating
from bot.names import name_key
from bot.records.games import UNPLAYED, Game
from bot.records.matches import Match
from bot.records.players import Player
from bot.store.merges import MergeRow, MovedSeat
from bot.words import Words, _, ngettext


class Merger(NamedTuple):
    id: int
    source: Player
    target: Player


def _mergers(ctx: Context) -> list[Merger]:
    rows = store.merges.of_guild(ctx.db, ctx.guild_id)
    ids = {player for row in rows for player in (row.source, row.target)}
    known = store.players.by_ids(ctx.db, ctx.guild_id, ids)
    return [Merger(row.id, known[row.source], known[row.target]) for row in reversed(rows)]


def suggestions(ctx: Context, typed: str) -> list[Merger]:
    """Newest first."""
    key = name_key(typed)
    return [
        merger
        for merger in _mergers(ctx)
        if key in name_key(merger.source.name) or key in name_key(merger.target.name)
    ][:25]


def unmerger(ctx: Context, typed: str, reason: str | None) -> Unmerge:
    """From a suggestion, or from the name of the player who was merged."""
    found = [
        merger
        for merger in _mergers(ctx)
        if typed == f"merge:{merger.id}" or name_key(typed) == name_key(merger.source.name)
    ]
    if len(found) != 1:
        raise LadderError(_("Pick a merge from the suggestions. They list all that can be undone."))
    return Unmerge(id=found[0].id, reason=reason)


def _standing_merge(ctx: Context, merge_id: int) -> MergeRow:
    reseating.check_no_import(ctx)
    for row in store.merges.of_guild(ctx.db, ctx.guild_id):
        if row.id == merge_id:
            return row
    raise LadderError(_("That merge has been taken back already."))


def _moved_games(ctx: Context, merge: MergeRow) -> list[MovedSeat]:
    """But for seats that a substitute has taken since."""
    return [
        seat
        for seat in store.merges.game_seats(ctx.db, merge.id)
        if games.load(ctx, seat.game_id)[0].seats[seat.position].player.id
        == store.merges.holder(ctx.db, seat)
    ]


def _returning(ctx: Context, merge: MergeRow, seats: list[MovedSeat]) -> list[tuple[Match, Match]]:
    """Its matches as they are and will be, with those that its open games have become since."""
    positions = defaultdict[int, set[int]](set)
    for match_id, position in store.merges.match_seats(ctx.db, merge.id):
        positions[match_id].add(position)
    moved = set(positions)
    for seat in seats:
        game, _ladder = games.load(ctx, seat.game_id)
        for match in store.matches.by_numbers(ctx.db, ctx.guild_id, filter(None, [game.number])):
            if match.id not in moved:
                by_side = sorted(range(len(game.seats)), key=lambda at: game.seats[at].side)
                positions[match.id].add(by_side.index(seat.position))
    return [
        (match, reseating.seated(match, positions[match.id], merge.source))
        for match in store.matches.by_ids(ctx.db, positions).values()
    ]


def _counting(ctx: Context, changes: list[tuple[Match, Match]]) -> tuple[int, int]:
    """How many of them will count, and how many matches that merging voided will count again."""
    visible = store.matches.by_numbers(ctx.db, ctx.guild_id, [old.number for old, _new in changes])
    parted = {new.id for _old, new in changes if not new.has_someone_twice}
    void = [match.id for match in visible if match.void]
    revived = [one for one in void if one in parted and store.merges.is_self_match(ctx.db, one)]
    repeats = [m.number for m in merged_repeats.parted(ctx, changes) if not m.has_someone_twice]
    restored = {match.id for match in store.matches.by_numbers(ctx.db, ctx.guild_id, repeats)}
    returned = len(visible) - len(void) + len(revived) + len(restored.intersection(void))
    return returned, len(revived) + len(restored)


def unmerge(ctx: Context, merge_id: int, reason: str | None) -> Change:
    merge = _standing_merge(ctx, merge_id)
    source, seats = players.by_id(ctx, merge.source), _moved_games(ctx, merge)
    changes = _returning(ctx, merge, seats)
    returned, _revived = _counting(ctx, changes)
    for seat in seats:
        _return_game(ctx, seat, source)

    # Whose starting rating prevails depends on the order, so the later merges' are moved afresh.
    seeded = store.merges.seeded_ladders(ctx.db, merge.id)
    later = [row for row in store.merges.of_guild(ctx.db, ctx.guild_id) if row.id > merge.id]
    for row in reversed([merge, *later]):
        store.merges.return_seeds(ctx.db, row)
    for row in later:
        store.merges.move_seeds(ctx.db, row)

    store.merges.drop(ctx.db, merge.id)
    with reseating.batch(ctx) as batch:
        # Restored first, so that one in which someone still plays themselves is voided for that.
        repeats = {match.id for match in merged_repeats.parted(ctx, changes)}
        batch.set_void(repeats, void=False)
        current = store.matches.by_ids(ctx.db, repeats)
        moves = {match.id: (match, match) for match in current.values()}
        for old, new in changes:
            was = current.get(old.id, old)
            moves[old.id] = was, new._replace(void=was.void)
        batch.in_matches([*moves.values()], seeded)
    event = events.Unmerged(source=merge.source, target=merge.target, matches=returned)
    return log.note(ctx, event, reason)


def _return_game(ctx: Context, seat: MovedSeat, source: Player) -> None:
    game, _ladder = games.load(ctx, seat.game_id)
    holder = game.seats[seat.position].player
    alone = sum(other.player == holder for other in game.seats) == 1
    parts = [
        part
        for part in reseating.PARTS
        if getattr(game, part) == holder.id and (alone or part in seat.parts)
    ]
    reseating.in_game(ctx, game, [seat.position], source, parts)
    _reopen(ctx, game, seat)
    if store.games.messages(ctx.db, game.id):  # Even a final card may have been drawn meanwhile.
        changed(ctx, Changed.GAME, game.id)


def _reopen(ctx: Context, game: Game, seat: MovedSeat) -> None:
    """A game that the merge called off, unless its moment has passed."""
    if not seat.cancelled_from:
        return
    _game, ladder = games.load(ctx, game.id)
    fit = {one.player for one in game.seats if not (one.player.banned or one.player.erased)}
    stale = seat.cancelled_from in UNPLAYED and (
        game.origin in ("queue", "tournament") or game.deadline <= ctx.now
    )
    if stale or len(fit) < len(game.seats) or ladder.row.state != "open":
        return
    game.state, game.acted_by = seat.cancelled_from, seat.acted_by
    if game.state not in UNPLAYED:
        game.deadline = games.answer_by(ctx, ladder)
    games.save(ctx, game)


class Unmerge(ForModerators, kind="unmerge"):
    id: int

    def preview(self, ctx: Context) -> Preview:
        merge = _standing_merge(ctx, self.id)
        source, target = players.by_id(ctx, merge.source), players.by_id(ctx, merge.target)
        counted, revived = _counting(ctx, _returning(ctx, merge, _moved_games(ctx, merge)))
        details: list[Words] = [
            ngettext(
                "{name} gets back {count:,} match.",
                "{name} gets back {count:,} matches.",
                counted,
                name=source.name,
            )
        ]
        if revived:
            details.append(
                ngettext(
                    "Voided by merging, and counting again: {count:,} match.",
                    "Voided by merging, and counting again: {count:,} matches.",
                    revived,
                )
            )
        details.append(_("Matches played since the merge stay where they are."))
        question = _("Separate {source} from {target}?", source=source.name, target=target.name)
        return Preview(question, details)

    def carry_out(self, ctx: Context) -> Change:
        return unmerge(ctx, self.id, self.reason)
