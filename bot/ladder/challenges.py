"""Issuing, accepting and ending challenges."""

from collections.abc import Sequence

from bot.errors import LadderError
from bot.ladder import deadlines, fixtures, ladders
from bot.ladder.act import Act, Person
from bot.ladder.fixtures import TIME_TO_PLAY, FixtureView
from bot.ladder.weeks import HOUR
from bot.store import fixtures as fixture_rows
from bot.store.fixtures import Fixture, State


def challenge(
    act: Act, which: str | int | None, mates: Sequence[Person], opponents: Sequence[Person]
) -> FixtureView:
    ladder = ladders.playable(act, which)
    teams = fixtures.teams_of(act, ladder, mates, opponents)
    waiting = deadlines.waiting_for(act, teams[0][0].id)
    if other := fixtures.between(waiting, ladder, teams, State.OFFERED, State.ACCEPTED):
        link = fixture_rows.link(act.db, other)
        raise LadderError("There is already an open challenge between you.", link=link)
    fixtures.check_room(waiting, teams[0][0])
    fixture = Fixture(act.guild_id, ladder.id, "challenge", seats=fixtures.seats_for(teams))
    fixture.deadline = act.now + ladder.config.challenge_hours * HOUR
    fixture.seats[0].agreed = True
    fixtures.save(act, fixture)
    return fixtures.view(act, fixture, ladder)


def accept(act: Act, fixture_id: int) -> FixtureView:
    fixture, ladder, seat = deadlines.pressed(act, fixture_id, State.OFFERED)
    if seat.agreed:
        others = ", ".join(other.player.name for other in fixture.seats if not other.agreed)
        raise LadderError(f"You're already in. This is waiting for {others}.")
    seat.agreed = True
    if all(other.agreed for other in fixture.seats):
        fixture.state, fixture.accepted = State.ACCEPTED, True
        fixture.deadline = act.now + max(TIME_TO_PLAY, ladder.config.challenge_hours * HOUR)
    fixtures.save(act, fixture)
    return fixtures.view(act, fixture, ladder)


def decline(act: Act, fixture_id: int) -> FixtureView:
    fixture, ladder, seat = deadlines.pressed(act, fixture_id, State.OFFERED)
    if fixture.origin == "challenge" and seat is fixture.seats[0]:
        raise LadderError("This is your own challenge. Use Cancel to take it back.")
    fixture.state = State.DECLINED
    fixtures.save(act, fixture)
    return fixtures.view(act, fixture, ladder)


def cancel(act: Act, fixture_id: int) -> FixtureView:
    fixture, ladder, seat = deadlines.pressed(act, fixture_id, State.OFFERED, State.ACCEPTED)
    if fixture.state is State.OFFERED and seat is not fixture.seats[0]:
        raise LadderError("Only the challenger can cancel. Use Decline to turn it down.")
    fixture.state = State.CANCELLED
    fixtures.save(act, fixture)
    return fixtures.view(act, fixture, ladder)
