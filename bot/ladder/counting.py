"""The moment at which a result enters the record."""

from bot.ladder import farming, fixtures, forecasts, rerating
from bot.ladder.act import Act
from bot.ladder.model import Ladder
from bot.store import guilds, matches
from bot.store.fixtures import Fixture, State


def count(act: Act, fixture: Fixture, ladder: Ladder) -> None:
    assert fixture.played_at is not None and fixture.result is not None
    for seat in fixture.seats:
        fixtures.take_standing(act, ladder, seat)
        seat.rating_before, seat.rating = seat.rating, None
    number = guilds.take_numbers(act.db, act.guild_id, 1)
    outcome = fixture.played_at, fixture.sides, fixture.result, fixture.score
    match = matches.add(act.db, act.guild_id, number, ladder.id, *outcome)
    rerating.rate_matches(act, ladder, [match])
    forecasts.learn(act, ladder.id, match)
    if ladder.id not in act.unrepaired:
        for seat in fixture.seats:
            fixtures.take_standing(act, ladder, seat)
    if fixture.origin != "moderator":
        farming.watch(act, ladder, match)
    fixture.state, fixture.number = State.COUNTED, number
    fixture.late = ladder.calendar.period(match.played_at) < ladder.period
    fixtures.save(act, fixture)
