"""Referees: members whose word is enough for a result that they didn't play in."""

from collections.abc import Iterable

from bot.errors import LadderError
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.records.players import Player
from bot.words import _


def is_referee(ctx: Context, ladder: Ladder) -> bool:
    return ladder.settings.referee_role in (ctx.caller.roles or ())


def check(ctx: Context, ladder: Ladder, playing: Iterable[Player] = ()) -> None:
    """In their own match a referee is a player like any other, or they could farm guests."""
    if not ladder.settings.referee_role:
        raise LadderError(
            _(
                "{ladder} has no referees. Report your own match with /report, or ask an organiser"
                " to name a referee role in /ladder settings.",
                ladder=ladder.name,
            )
        )
    if not is_referee(ctx, ladder):
        raise LadderError(
            _(
                "Only a referee of {ladder} can do that. Report your own match with /report.",
                ladder=ladder.name,
            )
        )
    if any(player.user_id == ctx.caller.user_id for player in playing):
        raise LadderError(_("You can't referee your own match. Report it as any player would."))
