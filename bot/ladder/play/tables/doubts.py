"""What is asked before a table's result is sent: who really played, and whether it is a repeat."""

from collections.abc import Collection
from typing import NamedTuple

from bot import store
from bot.errors import LadderError
from bot.ladder.core.context import Context
from bot.ladder.play import games, recording, showing
from bot.ladder.play.reports import RECENT
from bot.ladder.play.showing import GameView
from bot.ladder.play.tables import lobby, orders, seating
from bot.ladder.play.tables.orders import Draft, DraftView
from bot.records.games import UNCONFIRMED, UNPLAYED, Game, Seat
from bot.words import _


class Doubt(NamedTuple):
    view: DraftView
    perhaps_absent: list[int]
    """Sides that would come last, with no sign that they played."""
    twin: GameView | None
    """A game with the same players and result."""


def about(ctx: Context, draft_id: int) -> Doubt | None:
    view = orders.show(ctx, draft_id)
    draft, game = view.draft, view.table.game
    if game.state not in UNPLAYED:
        return None
    if not draft.all_played and (absent := _perhaps_absent(ctx, draft, game)):
        return Doubt(view, absent, None)
    if not (draft.is_another_game or game.follows or game.tournament_id) and (
        twin := _twin(ctx, draft, game)
    ):
        return Doubt(view, [], showing.brief(ctx, twin, view.table.ladder))
    return None


def _perhaps_absent(ctx: Context, draft: Draft, game: Game) -> list[int]:
    def is_doubtful(seat: Seat) -> bool:
        if seat.player.is_guest:
            return game.follows is not None
        was_kept = game.follows is not None and not seat.agreed
        return (seat.leaving or was_kept) and seat is not games.callers_seat(ctx, game)

    present = {seat.side for seat in game.seats if not is_doubtful(seat)}
    return [side for side in draft.unplaced if side not in present]


def _twin(ctx: Context, draft: Draft, game: Game) -> Game | None:
    pair = game.sides[0][0], game.sides[1][0]
    recent = store.games.counted_since(
        ctx.db, ctx.guild_id, game.ladder_id, *pair, ctx.now - RECENT
    )
    for other in [*games.between(ctx, game.ladder_id, game.sides, UNCONFIRMED), *recent]:
        order = games.order_in(game.sides, other)
        is_alike = order and other.outcome and other.outcome.could_be(draft.outcome.in_order(order))
        if is_alike and not (other.number and recording.match_of(ctx, other).void):
            return other
    return None


def is_another_game(ctx: Context, draft_id: int) -> None:
    orders.changed(ctx, orders.show(ctx, draft_id), is_another_game=True)


def leave_out(ctx: Context, draft_id: int, absent: Collection[int]) -> DraftView:
    """These sides didn't play, and the rest did."""
    view = orders.show(ctx, draft_id)
    draft = view.draft
    if not absent:
        return orders.changed(ctx, view, all_played=True)
    game, ladder = lobby.unplayed(ctx, draft.game)
    if not set(absent) <= set(_perhaps_absent(ctx, draft, game)):
        raise LadderError(_("The players at this table have changed. Enter the result again."))
    staying = [side for side in range(len(draft.sides)) if side not in absent]
    seating.unseat(game, [seat for seat in game.seats if seat.side in absent])
    if seating.missing(game, ladder.settings):
        raise LadderError(
            _(
                "That leaves too few for {ladder}, which is played at {tables}.",
                ladder=ladder.name,
                tables=ladder.settings.sizes,
            )
        )
    games.save(ctx, game)
    orders.changed(
        ctx,
        view,
        sides=game.sides,
        order=[[staying.index(side) for side in group if side in staying] for group in draft.order],
        points=draft.points and tuple(draft.points[side] for side in staying),
        all_played=True,
    )
    return orders.show(ctx, draft_id)
