"""A table's result, as one person enters it: tap by tap, or as points, and then sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from bot import store
from bot.errors import LadderError
from bot.ladder.core import previews, referees
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.previews import Pending
from bot.ladder.play import deadlines, fixes, games, moves, results, showing
from bot.ladder.play.moves import Move
from bot.ladder.play.showing import GameView
from bot.ladder.play.tables import lobby, points
from bot.records.games import UNPLAYED, Game, State
from bot.records.matches import NOT_PLAYED, Outcome, Points, places_by
from bot.words import _

type Authority = Literal["moderator", "referee"]


class Draft(Pending, kind="table-draft"):
    """It is a row, not part of its buttons, so that quick taps are all taken in turn."""

    game: int
    sides: list[list[int]]
    authority: Authority | None
    """With one, it needs no confirmation."""
    order: list[list[int]] = Field(default_factory=list)
    """The sides tapped so far, in groups that tied."""
    tying: bool = False
    """The next side tapped shares the last place given."""
    points: Points | None = None
    low_wins: bool = False
    all_played: bool = False
    is_another_game: bool = False
    """These two are its author's answers to the doubts that Send may raise."""

    @property
    def outcome(self) -> Outcome:
        """All who have not been tapped share last place."""
        if self.points:
            return Outcome.by_points(self.points, low_wins=self.low_wins)
        turns = {side: turn for turn, group in enumerate(self.order) for side in group}
        return Outcome(places_by([turns.get(side) for side in range(len(self.sides))]))

    @property
    def unplaced(self) -> list[int]:
        if self.points:
            return [side for side, own in enumerate(self.points) if own is None]
        return self.untapped

    @property
    def untapped(self) -> list[int]:
        tapped = {side for group in self.order for side in group}
        return [side for side in range(len(self.sides)) if side not in tapped]


@dataclass(frozen=True, slots=True)
class DraftView:
    id: int
    draft: Draft
    table: GameView

    @property
    def names(self) -> list[str]:
        """Each side's. Namesakes are numbered, so no two are alike."""
        return self.table.game.team_names


def begin(ctx: Context, game_id: int, moderator: bool) -> DraftView:
    """From its card, where staff who sit at the table speak as players."""
    game, ladder = games.load(ctx, game_id)
    authority: Authority | None = None
    if not (games.callers_seat(ctx, game) or game.number):
        authority = "moderator" if moderator else "referee"
        if not (moderator or referees.is_referee(ctx, ladder)):
            raise games.not_a_player()
    else:
        games.own_seat(ctx, game)
    if game.state is not State.GATHERING:
        moves.check(game, Move.PROPOSE_FIX if game.number else Move.REPORT)
    return new_draft(ctx, game, ladder, authority)


def new_draft(ctx: Context, game: Game, ladder: Ladder, authority: Authority | None) -> DraftView:
    if game.state is State.GATHERING:
        lobby.check_enough(game, ladder)
    standing = None if game.state in UNPLAYED else game.fix or game.outcome
    last = store.games.get(ctx.db, ctx.guild_id, game.follows or 0)
    model = standing or (last and last.outcome) or NOT_PLAYED
    draft = Draft(
        game=game.id,
        sides=game.sides,
        authority=authority,
        points=standing.points if standing else None,
        low_wins=model.low_wins(ladder.settings.low_points_win),
    )
    return DraftView(previews.keep(ctx, draft), draft, showing.brief(ctx, game, ladder))


def table_of(ctx: Context, draft: Draft) -> tuple[Game, Ladder]:
    game, ladder = games.load(ctx, draft.game)
    if game.sides != draft.sides:
        raise LadderError(_("The players at this table have changed. Enter the result again."))
    return game, ladder


def show(ctx: Context, draft_id: int) -> DraftView:
    draft = previews.kept(ctx, draft_id, Draft)
    return DraftView(draft_id, draft, showing.brief(ctx, *table_of(ctx, draft)))


def changed(ctx: Context, view: DraftView, **changes: object) -> DraftView:
    draft = view.draft.model_copy(update=changes)
    store.previews.set_details(ctx.db, view.id, draft.model_dump_json())
    return DraftView(view.id, draft, view.table)


def tap(ctx: Context, draft_id: int, side: int) -> DraftView:
    view = show(ctx, draft_id)
    order = view.draft.order
    if side not in view.draft.untapped:  # A double tap.
        return view
    order = [*order[:-1], [*order[-1], side]] if view.draft.tying else [*order, [side]]
    return changed(ctx, view, order=order, tying=False, points=None)


def tie(ctx: Context, draft_id: int) -> DraftView:
    view = show(ctx, draft_id)
    return changed(ctx, view, tying=bool(view.draft.order) and not view.draft.tying)


def undo(ctx: Context, draft_id: int) -> DraftView:
    view = show(ctx, draft_id)
    if view.draft.points:
        return changed(ctx, view, points=None)
    order = view.draft.order
    shorter = [*order[:-1], *(group[:-1] for group in order[-1:] if len(group) > 1)]
    return changed(ctx, view, order=shorter, tying=False)


def give_points(ctx: Context, draft_id: int, typed: Sequence[str] | str) -> DraftView:
    """From a box for each side, or from one sheet."""
    view = show(ctx, draft_id)
    cells = points.cells(view.names, typed) if isinstance(typed, str) else typed
    given = points.numbers(view.names, cells)
    if all(own is None for own in given):
        raise LadderError(_("Nobody has any points yet."))
    return changed(ctx, view, points=given)


def set_low_wins(ctx: Context, draft_id: int, low_wins: bool) -> DraftView:
    return changed(ctx, show(ctx, draft_id), low_wins=low_wins)


def finished(ctx: Context, draft_id: int) -> tuple[Draft, Game, Ladder]:
    """Uses the draft up, and starts its table if nobody had."""
    draft = previews.take(ctx, draft_id, Draft)
    game, ladder = table_of(ctx, draft)
    if not (draft.order or draft.points):
        raise LadderError(_("Tap the winner first."))
    if max(draft.outcome.places) == 1 and not ladder.settings.allow_draws:
        raise LadderError(_("{ladder} doesn't allow draws.", ladder=ladder.name))
    if game.state is State.GATHERING and game.deadline > ctx.now:
        lobby.begin(ctx, game, ladder)
    return draft, game, ladder


def send(ctx: Context, draft_id: int) -> GameView:
    """As a player: a report, agreement with one, a correction or a fix."""
    draft, _game, _ladder = finished(ctx, draft_id)
    game, ladder, seat = deadlines.pressed(ctx, draft.game)
    if not game.number:
        seat.agreed = True
        results.claim(ctx, game, ladder, seat, draft.outcome)
    elif not (game.outcome and game.outcome.covers(draft.outcome)):
        fixes.propose(ctx, game, ladder, seat, draft.outcome)
    return showing.view(ctx, game, ladder)
