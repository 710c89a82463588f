"""Making two players one, across all of a server's ladders."""

from bot import store
from bot.errors import LadderError
from bot.files.reading import Entrant
from bot.ladder.core import events, ladders, log, matches, players
from bot.ladder.core.context import Context
from bot.ladder.core.log import Change
from bot.ladder.core.matches import matches_of
from bot.ladder.core.players import Who
from bot.ladder.core.previews import ForModerators, Preview
from bot.ladder.play import games
from bot.ladder.replay import ratings
from bot.ladder.staff.bans import withdraw
from bot.records.players import Player
from bot.words import Words, _, ngettext


def mergeable(ctx: Context, source_id: int, target_id: int) -> tuple[Player, Player]:
    source, target = players.by_id(ctx, source_id), players.by_id(ctx, target_id)
    if source == target:
        raise LadderError(_("Those are the same player."))
    if source.erased:
        raise LadderError(_("That player asked to be erased, so their matches stay anonymous."))
    if store.imports.of_guild(ctx.db, ctx.guild_id, "staged"):
        raise LadderError(_("An import is under way. Merge once it has finished."))
    return source, target


def merge(ctx: Context, source_id: int, target_id: int, reason: str | None) -> Change:
    source, target = mergeable(ctx, source_id, target_id)
    games.call_off_unplayed(ctx, source.id)
    left = store.games.open_for(ctx.db, ctx.guild_id, source.id)
    games.call_off(ctx, (game for game in left if game.seat_of(target.id)))
    theirs, batch = (
        matches_of(ctx, source, view="match"),
        store.matches.next_void(ctx.db, ctx.guild_id),
    )
    for match in theirs:
        sides = [[target.id if p == source.id else p for p in side] for side in match.sides]
        void = match.void or (
            batch if target.id in match.players else 0
        )  # Nobody plays themselves.
        store.matches.replace(ctx.db, match, match._replace(sides=sides, void=void))
    rated = [
        row
        for row in ladders.every(ctx)
        if len(store.ratings.histories(ctx.db, row.id, [source.id]))
    ]
    for user_id in source.user_id, None:
        store.players.add_alias(ctx.db, target.id, Entrant(source.name, user_id).key)
    store.players.absorb(ctx.db, source.id, target.id)
    for ladder_id in {ladder.id for ladder in rated} | {match.ladder_id for match in theirs}:
        ratings.rerate(ctx, ladders.find(ctx, ladder_id))
    withdraw(ctx, source)
    # The old name goes in the reason, where erasure looks for names.
    why = f"Was {source.name}. {reason or ''}".strip()
    return log.note(ctx, events.Merged(player=target.id, matches=len(theirs)), why)


def merger(ctx: Context, source: Who, target: Who, reason: str | None) -> Merge:
    return Merge(
        source=players.look_up(ctx, source).id, target=players.enrol(ctx, target).id, reason=reason
    )


class Merge(ForModerators, kind="merge"):
    source: int
    target: int

    def preview(self, ctx: Context) -> Preview:
        source, target = mergeable(ctx, self.source, self.target)
        theirs = matches.matches_of(ctx, source)
        mutual = sum(target.id in match.players for match in theirs)
        details: list[Words] = [
            ngettext(
                "{name} takes over {count:,} match.",
                "{name} takes over {count:,} matches.",
                len(theirs) - mutual,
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
        details.append(_("A merge can't be taken back."))
        return Preview(
            _("Merge {source} into {target}?", source=source.name, target=target.name), details
        )

    def carry_out(self, ctx: Context) -> Change:
        return merge(ctx, self.source, self.target, self.reason)
