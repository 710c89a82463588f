"""Changing one match, and taking that back."""

from bot import store
from bot.errors import LadderError
from bot.ladder.core import events, ladders, matches, players
from bot.ladder.core.context import Context
from bot.ladder.core.events import MatchThen
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.log import Change
from bot.ladder.core.players import Guest, Who
from bot.ladder.play.outcomes import checked_score
from bot.ladder.staff import corrections, reseating
from bot.ladder.staff.editing import orders
from bot.records.matches import DRAW, WIN, Match, Outcome, places_by
from bot.records.players import Player
from bot.words import _


def edit(
    ctx: Context,
    number: str,
    *,
    winner: Who | None = None,
    draw: bool = False,
    score: str | None = None,
    order: str | None = None,
    remove: Who | None = None,
    add: Who | Guest | None = None,
    date: str | None = None,
    reason: str | None = None,
) -> Change:
    """The players change first, so the result may name whoever is added."""
    match = matches.numbered(ctx, number)
    ladder = ladders.find(ctx, match.ladder_id)
    if winner is not None and draw:
        raise LadderError(_("A match has a winner or is a draw. Give only one of the two."))
    has_result = winner is not None or draw or score is not None
    if order and has_result:
        raise LadderError(_("An order says it all. Leave out the winner, draw and score."))
    match = _with_players(ctx, match, remove, add)
    sides, outcome = match.sides, match.outcome
    if order:
        known = store.players.by_ids(ctx.db, ctx.guild_id, match.players)
        sides, outcome = orders.applied(ladder, match, orders.read(order, [*known.values()]))
    elif has_result:
        side = None if winner is None else match.side_of(_player_in(ctx, match, winner).id)
        if len(sides) == 2:
            outcome = _duel_result(ladder, match, side, draw, score)
        else:
            outcome = _table_result(match, side, score)
    played_at = corrections.past_time(ctx, ladder.calendar.zone, date) if date else None
    return corrections.set_result(ctx, match.number, sides, outcome, reason, played_at)


def _player_in(ctx: Context, match: Match, who: Who) -> Player:
    player = players.enrol(ctx, who)
    if player.id not in match.players:
        raise LadderError(
            _("{name} didn't play in #{number}.", name=player.name, number=match.number)
        )
    return player


def _duel_result(
    ladder: Ladder, match: Match, winner: int | None, draw: bool, score: str | None
) -> Outcome:
    """The score is the winner's first. A changed result drops a score that it would contradict."""
    side, result = match.places.index(1), DRAW if draw or match.result == DRAW else WIN
    if winner is not None:
        side, result = winner, WIN
    if score is None and Outcome.for_side(side, result).places == match.places:
        return match.outcome
    return Outcome.for_side(side, result, checked_score(ladder, result, score))


def _table_result(match: Match, winner: int | None, score: str | None) -> Outcome:
    """With no winner, everyone tied."""
    if score is not None:
        raise LadderError(_("A table has points. Give them as its order, like: Ann 12, Ben 8"))
    ranks = {side: 0 for side in range(len(match.sides)) if winner in (None, side)}
    return orders.by_ranks(match.outcome, ranks)


def _with_players(ctx: Context, match: Match, remove: Who | None, add: Who | Guest | None) -> Match:
    if remove is None:
        return match if add is None else _with_a_last_side(match, _newcomer(ctx, match, add))
    leaving = _player_in(ctx, match, remove).id
    # A merge may have seated them twice, and then the worse place goes.
    seats = [side for side, team in enumerate(match.sides) for _player in team]
    theirs = [at for at, player in enumerate(match.players) if player == leaving]
    position = max(theirs, key=lambda at: match.places[seats[at]])
    if add is not None:
        return reseating.seated(match, [position], _newcomer(ctx, match, add))
    return _without_side(match, seats[position])


def _newcomer(ctx: Context, match: Match, who: Who | Guest) -> int:
    player = players.enrol(ctx, who)
    if player.id in match.players:
        raise LadderError(_("{name} is in this match already.", name=player.name))
    return player.id


def _with_a_last_side(match: Match, player_id: int) -> Match:
    """Among those who didn't finish, if there are any."""
    points, places = match.outcome.points, match.places
    shares_last = None in points if points else len(places) > 2 and match.outcome.has_only_a_winner
    return match._replace(
        sides=[*match.sides, [player_id]],
        places=(*places, max(places) if shares_last else len(places) + 1),
        score=Outcome.by_points((*points, None)).score if points else None,
    )


def _without_side(match: Match, gone: int) -> Match:
    if len(match.sides) == 2:
        raise LadderError(
            _("A match needs two sides. Give add too, to swap a player, or use /mod void.")
        )
    kept = [side for side in range(len(match.sides)) if side != gone]
    places, score = match.outcome.in_order(kept)
    sides = [match.sides[side] for side in kept]
    return match._replace(sides=sides, places=places_by(places), score=score)


def undo(ctx: Context, number: str, reason: str | None) -> Change:
    """Takes back a match's latest edit, which may itself be an undoing."""
    match = matches.numbered(ctx, number)
    logged = (
        events.Edited.model_validate_json(row.details)
        for row in store.log.newest(ctx.db, ctx.guild_id)
        if row.kind == events.Edited.kind
    )
    if not (last := next((one for one in logged if one.match.number == match.number), None)):
        raise LadderError(_("The log has no edit of #{number} to take back.", number=match.number))
    sides = match.sides
    if last.was.sides != last.match.sides:
        if MatchThen.of(match).sides != last.match.sides:
            raise LadderError(
                _(
                    "A merge has changed the players of #{number} since. Edit it afresh.",
                    number=match.number,
                )
            )
        sides = last.was.sides
    return corrections.set_result(ctx, match.number, sides, last.was.outcome, reason, last.was_at)
