"""Calling rules directly, for tests that have no Discord or that cut in on a long job."""

from bot.ladder.core.context import Person
from bot.ladder.play import reports
from bot.ladder.staff import rulings

MODERATOR = Person(999, "Moderator")


def _as_new_game(ctx, answer):
    if isinstance(answer, reports.Question):
        answer = reports.another_game(ctx, answer.preview_id, type(answer.report))
    return answer.view.game


def report(ctx, opponent, result):
    return _as_new_game(ctx, reports.report(ctx, None, [], [opponent], result))


def record(ctx, winner, loser, date=None):
    return _as_new_game(ctx, rulings.record(ctx, None, [winner], [loser], date=date))
