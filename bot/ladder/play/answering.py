"""Where an organiser asks that challenges be answered: who doesn't, and what follows."""

from typing import NamedTuple

from bot import store
from bot.errors import LadderError
from bot.ladder.core import away, ladders
from bot.ladder.core.calendar import HOUR, WEEK
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.play.moves import Move
from bot.ladder.replay import ratings
from bot.records.games import Game, State
from bot.records.players import Player
from bot.store.availability import Refusals
from bot.words import _

REMEMBERED_FOR = 8 * WEEK
MOST_LISTED = 25
OUTAGE = 6 * HOUR
"""An expiry noticed this late means that the bot was down, and took no answer."""


def follow(ctx: Context, game: Game, ladder: Ladder, move: Move | None) -> None:
    """What a challenge that has just been saved says of its players."""
    if not ladder.settings.ignore_limit or game.origin != "challenge":
        return
    if game.acted_by and game.acted_by != game.seats[0].player.id:
        store.availability.end_run(ctx.db, ladder.id, game.acted_by)
        if move is Move.DECLINE:
            _note(ctx, ladder, game.acted_by)
    could_be_answered = ctx.now < game.deadline + OUTAGE and store.games.messages(ctx.db, game.id)
    if game.state is State.EXPIRED and could_be_answered:
        issued_at = game.deadline - ladder.settings.challenge_hours * HOUR
        for seat in game.members:
            if seat.side and not seat.agreed:
                _note(ctx, ladder, seat.player.id, ignored_since=issued_at)


def _note(ctx: Context, ladder: Ladder, player_id: int, ignored_since: int | None = None) -> None:
    """Challenges that were waiting together are one lapse, however many they were."""
    store.availability.drop_refusals(ctx.db, ladder.id, ctx.now - REMEMBERED_FOR)
    run = store.availability.add_refusal(ctx.db, ladder.id, player_id, ctx.now, ignored_since)
    if run >= ladder.settings.ignore_limit and not away.is_benched(ctx, ladder, player_id):
        store.availability.bench(ctx.db, ladder.id, player_id, ctx.now)
        ratings.rerate(ctx, ladder, ladder.period, closing=True)


def have_played(ctx: Context, game: Game) -> None:
    """Before the match is rated, which puts whoever was benched back on the board."""
    for seat in game.members:
        store.availability.end_run(ctx.db, game.ladder_id, seat.player.id)
        store.availability.unbench(ctx.db, game.ladder_id, seat.player.id, ctx.now)


class Silent(NamedTuple):
    player: Player
    refusals: Refusals
    benched: bool


def listing(ctx: Context, which: str | None) -> tuple[Ladder, list[Silent]]:
    ladder = ladders.find(ctx, which)
    if not ladder.settings.ignore_limit:
        raise LadderError(
            _(
                "{ladder} doesn't keep count. An organiser can set an ignore limit, under"
                " Challenges in /ladder settings.",
                ladder=ladder.name,
            )
        )
    rows = store.availability.refusals(ctx.db, ladder.id, ctx.now - REMEMBERED_FOR, MOST_LISTED)
    known = store.players.by_ids(ctx.db, ctx.guild_id, (row.player for row in rows))
    return ladder, [
        Silent(known[row.player], row, away.is_benched(ctx, ladder, row.player)) for row in rows
    ]
