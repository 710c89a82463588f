"""Ending a season, and taking that back."""

from bot import store
from bot.errors import LadderError
from bot.ladder.core import events, ladders, log, notices
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import stored
from bot.ladder.core.log import Change
from bot.ladder.core.previews import ForOrganisers, Preview
from bot.ladder.replay import ratings
from bot.ladder.views import boards
from bot.words import Words, _


def end_season(ctx: Context, ladder_id: int, season: int, fresh: bool) -> Change:
    ladder = ladders.unarchived(ladders.find(ctx, ladder_id))
    if ladder.season != season:
        raise LadderError(_("Season {season} has been ended already.", season=season))
    # Every match so far belongs to the old season, even one in this very second.
    last_match = store.matches.last_time(ctx.db, ladder.id, ladder.closes_at) or 0
    starts = [ctx.now, last_match + 1, *(start + 1 for start in ladder.calendar.season_starts)]
    store.ladders.add_season(ctx.db, ladder.id, max(starts), fresh)
    ratings.rerate(ctx, ladders.set_period(ctx, ladder.id), ladder.period)
    notices.announce(ctx, ladder.id, notices.SeasonOver(season=season, at=max(starts)))
    return log.note(ctx, events.SeasonEnded(ladder=ladder.name, season=season, fresh=fresh))


def resume_season(ctx: Context, ladder_id: int, season: int) -> Change:
    """Take back the end of a season, which makes it one with the season after."""
    ladder = ladders.unarchived(ladders.find(ctx, ladder_id))
    if season < 1 or ladder.season != season + 1:
        raise LadderError(_("Only the latest end of a season can be taken back."))
    store.ladders.remove_season(ctx.db, ladder.id, ladder.calendar.season_starts[-1])
    store.ratings.drop_board(ctx.db, ladder.id, season)
    store.notices.skip_unposted(ctx.db, ladder.id, notices.SeasonOver.kind)
    ratings.rerate(ctx, ladders.set_period(ctx, ladder.id), ladder.timeline.seasons[-1].period - 1)
    return log.note(ctx, events.SeasonResumed(ladder=ladder.name, season=season))


class EndSeason(ForOrganisers, kind="end-season"):
    ladder: int
    season: int
    fresh: bool

    def preview(self, ctx: Context) -> Preview:
        ladder = stored(ctx, self.ladder)
        entries = ratings.replay(ctx, ladder, ladder.period).entries
        final = boards.in_order(
            ctx, ladder, ratings.table(ctx, ladder, entries, ladder.period, closed=True)
        )
        details: list[Words] = [
            _(
                "{rank}. {name}, score {score:.0f}",
                rank=row.rank,
                name=row.player.name,
                score=row.score,
            )
            for row in final[:3]
            if row.rank
        ]
        if self.fresh:
            details.append(_("Everyone starts again from scratch."))
            if store.tiers.of_ladder(ctx.db, self.ladder):
                details.append(_("Tier roles are taken back, until players are placed again."))
        else:
            details.append(
                _("Ratings carry over, with a wider RD so that they can move quickly again.")
            )
            if store.tiers.of_ladder(ctx.db, self.ladder):
                details.append(_("Players stay placed, and tier roles go on following the board."))
        return Preview(
            _("End season {season} of {ladder} now?", season=self.season, ladder=ladder.name),
            details,
        )

    def carry_out(self, ctx: Context) -> Change:
        return end_season(ctx, self.ladder, self.season, self.fresh)


class ResumeSeason(ForOrganisers, kind="resume-season"):
    ladder: int
    season: int

    def preview(self, ctx: Context) -> Preview:
        if self.season < 1:
            raise LadderError(_("No season of this ladder has ended."))
        effect = _("Matches played since then join it, and ratings are replayed.")
        return Preview(_("Take back the end of season {season}?", season=self.season), [effect])

    def carry_out(self, ctx: Context) -> Change:
        return resume_season(ctx, self.ladder, self.season)
