"""What waits for a moderator: disputed results, and suspicious pairs."""

from bot.ladder import corrections, farming, fixtures, journal, ladders
from bot.ladder.act import Act
from bot.ladder.farming import Suspicion
from bot.ladder.fixtures import FixtureView
from bot.ladder.journal import Change
from bot.ladder.results import checked_score
from bot.ladder.weeks import WEEK
from bot.store import fixtures as fixture_rows
from bot.store import notices
from bot.store.fixtures import State


def waiting(act: Act) -> list[FixtureView | Suspicion]:
    cases: list[FixtureView | Suspicion] = []
    for ladder in ladders.every(act):
        for fixture in fixture_rows.in_state(act.db, act.guild_id, ladder.id, State.DISPUTED):
            cases.append(FixtureView(fixture, ladder, link=fixture_rows.link(act.db, fixture)))
        for notice in notices.since(act.db, ladder.id, "farming", act.now - 2 * WEEK):
            cases += filter(None, [farming.suspicion(act, notice)])
    return cases


def settle(act: Act, fixture_id: int, result: float | None) -> Change:
    """With the first side's result, or None to dismiss the match."""
    fixture, ladder = fixtures.load(act, fixture_id)
    fixtures.expect(fixture, [State.DISPUTED])
    if result is None:
        fixture.state = State.DISMISSED
        fixtures.save(act, fixture)
        one, other = (journal.mention(*side) for side in fixture.sides)
        return journal.note(act, f"Dismissed a disputed result between {one} and {other}")
    checked_score(ladder, result, None, "the winner's")
    if result != fixture.result:
        fixture.result, fixture.score = result, None
    return corrections.count_outright(act, fixture, ladder, "Settled a dispute as")[1]
