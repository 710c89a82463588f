"""Confirming a game from outside it: as a referee, or as a witness for its only member."""

from bot.errors import LadderError
from bot.ladder.core import events, log, players, referees
from bot.ladder.core.context import Context
from bot.ladder.core.events import MatchThen
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import consent, fixes, games, recording
from bot.records.games import Game
from bot.words import _


def check(ctx: Context, game: Game, ladder: Ladder) -> None:
    """Whether the caller, who isn't in it, is someone whose word it could take."""
    if referees.is_referee(ctx, ladder) or (game.has_guests and len(game.members) == 1):
        return
    raise games.not_a_player()


def vouch(ctx: Context, game: Game, ladder: Ladder) -> None:
    """For the result or the fix that is waiting."""
    as_referee = referees.is_referee(ctx, ladder) and not game.with_staff
    if game.number and not (game.fix and game.has_guests):
        raise on_record()
    if not (as_referee or consent.needs_witness(game)):
        raise disputed() if game.with_staff else games.not_a_player()
    voucher = players.enrol(ctx, ctx.caller)
    players.check_may_play(ctx, voucher)
    game.acted_by = None
    game.referee_id, game.witness_id = (voucher.id, None) if as_referee else (None, voucher.id)
    if game.fix:
        fixes.apply(ctx, game, game.fix)
        return
    event = events.Refereed if as_referee else events.Witnessed
    log.note(ctx, event(match=MatchThen.of(recording.count(ctx, game, ladder))))


def on_record() -> LadderError:
    return LadderError(_("That result has counted. Only its players or a moderator can change it."))


def disputed() -> LadderError:
    return LadderError(_("That result is disputed, so its players or a moderator must settle it."))
