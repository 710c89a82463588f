"""The card of a result that has counted."""

from collections.abc import Iterator

from discord import Embed

from bot.ladder.play.showing import GameView
from bot.records.games import QUESTIONED, Game, Seat, Stance, State
from bot.words import Words, _, joined
from cogs.cards.games import phrases, table
from cogs.cards.games.phrases import told, who
from cogs.cards.games.votes import in_full, votes, with_staff
from cogs.common import text
from cogs.common.card import AMBER, GREEN, GREY, embed
from cogs.common.text import Markup, Text, dotted, lines, md, name, paragraphs, when


def counted(view: GameView) -> Embed:
    game, match = view.game, view.match
    assert match
    title, headline = _("Match #{number}", number=match.number), told(game, match.outcome)
    if match.void:
        why = (
            _("Not played, as its players agreed.")
            if game.amended_by == "players"
            else _("Voided by a moderator.")
        )
        return embed(title, lines(md(t"~~{headline}~~"), why), GREY)
    amended = {
        "players": _("Fixed by its players."),
        "staff": _("Corrected by a moderator."),
        "restoring": _("Restored by a moderator."),
        "replay": _("Recalculated after a correction."),
    }
    late = None
    if view.ladder.calendar.period(match.played_at) < view.ladder.calendar.period(
        game.counted_at or 0
    ):
        late = _("Played on {day}, and rated in that week.", day=when(match.played_at, "D"))
    if view.is_free_for_all:
        headline = table.finish(view, match.outcome, changes=True)
    facts = lines(
        headline,
        amended.get(game.amended_by or ""),
        _("A draw decides nothing here, so it is played again.") if _is_replayed(view) else None,
        phrases.vouched(view),
        late,
        phrases.about_players(view),
    )
    questioned = _questioned(view)
    card = embed(
        title, paragraphs(facts, _milestones(game), questioned), AMBER if questioned else GREEN
    )
    if view.is_free_for_all:
        return card
    for seat in sorted(game.seats, key=lambda seat: match.places[seat.side]):
        card.add_field(name=md(t"{seat.player.name}"), value=_change(view, seat), inline=False)
    return card


def _is_replayed(view: GameView) -> bool:
    is_drawn = view.match is not None and max(view.match.places) == 1
    return is_drawn and view.tournament is not None and not view.tournament.format.allows_draws


def _change(view: GameView, seat: Seat) -> Markup:
    if seat.rating_before is None or seat.rating is None:
        return md(_("⏳ Ratings are being recalculated."))
    moved, now = (
        text.change(seat.rating_before, seat.rating),
        text.rating(seat.rating, seat.rd or 0, view.ladder.settings.team_size),
    )
    rank = _("rank {rank:,}", rank=seat.rank) if seat.rank else None
    return dotted(md(t"{seat.rating_before:.0f} → **{now}** ({moved})"), rank)


def _questioned(view: GameView) -> Markup | None:
    game = view.game
    if game.state not in QUESTIONED:
        return None
    if not game.fix:
        objection = _(
            "It counts, but is disputed by {names}.", names=who(game.seats_that_are(Stance.AGAINST))
        )
        return lines(objection, with_staff(view))
    asked: Text = _(
        "{name} asks for a fix: {result}.", name=phrases.proposer(game), result=told(game, game.fix)
    )
    if view.is_free_for_all:
        asking = _("{name} asks for a fix:", name=phrases.proposer(game))
        asked = lines(asking, in_full(view, game.fix))
    if game.state is State.CONTESTED:
        return lines(
            asked,
            votes(game),
            joined(" ", _("The result stands until this is settled."), with_staff(view)),
        )
    return lines(
        asked,
        votes(game),
        phrases.second_word(view),
        _("Unanswered, it goes to the moderators {when}.", when=when(game.deadline)),
    )


def _milestones(game: Game) -> Markup | None:
    return text.fitted([line for seat in game.seats for line in _reached(seat)], 600) or None


def _reached(seat: Seat) -> Iterator[Words]:
    if not (reached := seat.milestones):
        return
    player = name(seat.player)
    if reached.leaders == 1:
        yield _("👑 {name} takes first place.", name=player)
    elif reached.leaders:
        yield _("👑 {name} takes a share of first place.", name=player)
    for role_id in reached.role_ids:
        yield _("🏅 {name} reaches {tier}.", name=player, tier=text.role(role_id))
    if peak := reached.peak_passed:
        yield _("📈 {name} passes their peak weekly close of {peak}.", name=player, peak=peak)
