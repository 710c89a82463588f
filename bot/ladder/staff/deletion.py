"""Deleting a ladder for good."""

from bot import store
from bot.ladder.core import events, ladders, log
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import stored
from bot.ladder.core.log import Change
from bot.ladder.core.previews import ForOrganisers, Preview
from bot.ladder.upkeep import removal
from bot.records.matches import EVER
from bot.records.standings import LIVE
from bot.words import Words, _, ngettext

_NO_LIMIT = -1
TOURNAMENTS_NAMED = 10


class DeleteLadder(ForOrganisers, kind="delete-ladder"):
    ladder: int

    def preview(self, ctx: Context) -> Preview:
        ladder = stored(ctx, self.ladder)
        matches = store.matches.count_since(ctx.db, ladder.id, EVER, _NO_LIMIT)
        players = store.ratings.size(ctx.db, ladder.id, LIVE)
        tournaments = store.tournaments.latest(ctx.db, ctx.guild_id, _NO_LIMIT)
        its_own = [one for one in tournaments if one.ladder_id == ladder.id]
        details: list[Words] = [
            _(
                "Lost for good: {matches}, the ratings of {players}, and its seasons and settings.",
                matches=ngettext("{count:,} match", "{count:,} matches", matches),
                players=ngettext("{count:,} player", "{count:,} players", players),
            ),
            *(
                _("Its tournament {tournament} goes too.", tournament=one.name)
                for one in its_own[:TOURNAMENTS_NAMED]
            ),
            *removal.side_effects(ctx, ladder),
            _("This can't be taken back. To keep the record, use /ladder archive instead."),
        ]
        return Preview(_("Delete {ladder}?", ladder=ladder.name), details)

    def carry_out(self, ctx: Context) -> Change:
        ladder = stored(ctx, self.ladder)
        removal.remove(ctx, ladder)
        default = ladders.default_name(ctx) if ladder.row.is_default else None
        return log.note(ctx, events.LadderDeleted(ladder=ladder.name, default=default))
