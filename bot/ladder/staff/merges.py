"""Making two players one, across all of a server's ladders."""

from bot import store
from bot.errors import LadderError
from bot.ladder.core import events, guests, log, matches, players
from bot.ladder.core.context import Context
from bot.ladder.core.log import Change
from bot.ladder.core.players import Who
from bot.ladder.core.previews import ForModerators, Preview
from bot.ladder.play import games
from bot.ladder.staff import bans, merged_repeats, reseating
from bot.ladder.staff.reseating import Reseating
from bot.names import name_key
from bot.records.games import UNPLAYED, Game, State
from bot.records.players import Player
from bot.store.merges import MovedSeat
from bot.words import Words, _, ngettext

RATINGS_LISTED = 3
REPEATS_LISTED = 5


def _already_merged(source: Player) -> LadderError:
    return LadderError(
        _("{name} is already merged. /mod unmerge takes that back.", name=source.name)
    )


def _has_played_since(ctx: Context, merged: Player) -> bool:
    return bool(
        matches.matches_of(ctx, merged, view="match")
        or store.games.open_for(ctx.db, ctx.guild_id, merged.id)
    )


def _counts(ctx: Context, source: Player, target: Player) -> tuple[int, int]:
    """The matches that are taken over, and those that both played."""
    theirs = matches.matches_of(ctx, source)
    mutual = sum(target.id in match.players for match in theirs)
    return len(theirs) - mutual, mutual


def mergeable(ctx: Context, source_id: int, target_id: int) -> tuple[Player, Player]:
    source, target = players.by_id(ctx, source_id), players.by_id(ctx, target_id)
    if source == target:
        raise LadderError(_("Those are the same player."))
    if source.erased or target.erased:
        raise LadderError(_("That player asked to be erased, so their matches stay anonymous."))
    earlier = store.merges.of_guild(ctx.db, ctx.guild_id)
    if any(row.source == source.id for row in earlier) and not _has_played_since(ctx, source):
        raise _already_merged(source)
    reseating.check_no_import(ctx)
    return source, target


def merge(ctx: Context, source_id: int, target_id: int, reason: str | None) -> Change:
    with reseating.batch(ctx) as batch:
        return merge_in(batch, source_id, target_id, reason)


def merge_in(batch: Reseating, source_id: int, target_id: int, reason: str | None) -> Change:
    ctx = batch.ctx
    source, target = mergeable(ctx, source_id, target_id)
    counted, _mutual = _counts(ctx, source, target)
    repeats = merged_repeats.to_void(ctx, source.id, target.id)
    row = store.merges.add(ctx.db, ctx.guild_id, source.id, target.id)
    _move_games(ctx, row.id, source, target)
    store.merges.move_seeds(ctx.db, row)
    changes = []
    for match in matches.matches_of(ctx, source, view="match"):
        positions = [at for at, player in enumerate(match.players) if player == source.id]
        store.merges.note_matches(ctx.db, row.id, [(match.id, at) for at in positions])
        changes.append((match, reseating.seated(match, positions, target.id)))
    batch.in_matches(changes, store.merges.seeded_ladders(ctx.db, row.id))
    batch.set_void(repeats, void=True)
    store.merges.note_repeats(ctx.db, repeats)
    guests.settle_by_merge(ctx, source, target)
    bans.withdraw(ctx, source)
    numbers = sorted(match.number for match in store.matches.by_ids(ctx.db, repeats).values())
    event = events.Merged(
        source=source.id,
        target=target.id,
        matches=counted,
        repeats=len(numbers),
        first_repeats=numbers[:REPEATS_LISTED],
    )
    return log.note(ctx, event, reason)


def _move_games(ctx: Context, merge_id: int, source: Player, target: Player) -> None:
    were_open = {game.id: game for game in store.games.open_for(ctx.db, ctx.guild_id, source.id)}
    if source.is_guest:  # A report about them waits on, for whoever they turn out to be.
        for game in (game for game in were_open.values() if game.state in UNPLAYED):
            _hand_over_seat(ctx, game, source, target)
    else:
        games.call_off_unplayed(ctx, source.id)
    left = store.games.open_for(ctx.db, ctx.guild_id, source.id)
    games.call_off(ctx, (game for game in left if game.seat_of(target.id) and not game.number))
    theirs = {game.id: game for game in store.games.all_for(ctx.db, ctx.guild_id, source.id)}
    for game in theirs.values():
        positions = [at for at, seat in enumerate(game.seats) if seat.player.id == source.id]
        parts = [part for part in reseating.PARTS if getattr(game, part) == source.id]
        was = were_open.get(game.id) if game.state is State.CANCELLED else None
        state, acted_by = (was.state, was.acted_by) if was else (None, None)
        for position in positions:
            seat = MovedSeat(game.id, position, parts, state, acted_by)
            store.merges.note_game(ctx.db, merge_id, seat)
        reseating.in_game(ctx, game, positions, target, parts)


def _hand_over_seat(ctx: Context, game: Game, guest: Player, target: Player) -> None:
    """A table goes on, though a member has yet to agree to it. Any other game was the guest's."""
    if game.origin != "table" or game.seat_of(target.id):
        games.give_up_seat(ctx, game, guest.id)
    elif seat := game.seat_of(guest.id):
        seat.agreed = target.is_guest
        games.save(ctx, game)


def _check_not_merged(ctx: Context, typed: str) -> None:
    """A merged name is no longer suggested, and would otherwise be called unknown."""
    key = name_key(typed)
    if any(name_key(player.name) == key for player in players.suggestions(ctx, typed)):
        return
    merged = [row.source for row in store.merges.of_guild(ctx.db, ctx.guild_id)]
    for player in store.players.by_ids(ctx.db, ctx.guild_id, merged).values():
        if name_key(player.name) == key:
            raise _already_merged(player)


def merger(ctx: Context, source: Who, target: Who, reason: str | None) -> Merge:
    if isinstance(source, str):
        _check_not_merged(ctx, source)
    giver, taker = players.look_up(ctx, source), players.enrol(ctx, target)
    if taker.is_guest and giver.user_id:
        raise LadderError(_("A member can't become a guest. Merge the guest into the member."))
    return Merge(source=giver.id, target=taker.id, reason=reason)


class Merge(ForModerators, kind="merge"):
    source: int
    target: int

    def preview(self, ctx: Context) -> Preview:
        source, target = mergeable(ctx, self.source, self.target)
        counted, mutual = _counts(ctx, source, target)
        details: list[Words] = [
            ngettext(
                "{name} takes over {count:,} match.",
                "{name} takes over {count:,} matches.",
                counted,
                name=target.name,
            )
        ]
        if mutual:
            details.append(
                ngettext(
                    "Voided, since both played: {count:,} match.",
                    "Voided, since both played: {count:,} matches.",
                    mutual,
                )
            )
        if mutual and any(
            len(match.sides) > 2 and target.id in match.players
            for match in matches.matches_of(ctx, source)
        ):
            details.append(
                _("To keep a table's result, first remove one of the two from it with /mod edit.")
            )
        if repeats := len(merged_repeats.to_void(ctx, source.id, target.id)):
            details.append(
                ngettext(
                    "Voided, as probably played here too: {count:,} imported match.",
                    "Voided, as probably played here too: {count:,} imported matches.",
                    repeats,
                )
            )
        details += [
            _(
                "{source}'s starting rating of {rating:.0f} moves too, unless the same import gave"
                " {target} one.",
                source=source.name,
                target=target.name,
                rating=rating,
            )
            for rating in store.merges.starting_ratings(ctx.db, source.id)[:RATINGS_LISTED]
        ]
        details += [
            _("{name} is banned. A merge neither lifts a ban nor passes it on.", name=player.name)
            for player in (source, target)
            if player.banned
        ]
        details.append(_("/mod unmerge takes it back."))
        return Preview(
            _("Merge {source} into {target}?", source=source.name, target=target.name), details
        )

    def carry_out(self, ctx: Context) -> Change:
        return merge(ctx, self.source, self.target, self.reason)
