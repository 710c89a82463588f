"""Reporting, confirming and disputing results. Nobody is rated without consent."""

from collections.abc import Sequence

from bot.errors import LadderError
from bot.ladder import counting, deadlines, fixtures, ladders
from bot.ladder.act import Act, Person
from bot.ladder.fixtures import TIME_TO_PLAY, FixtureView
from bot.ladder.model import Ladder
from bot.ladder.weeks import HOUR
from bot.scores import parse_score, seen_from
from bot.store import fixtures as fixture_rows
from bot.store import notices
from bot.store.fixtures import WAITING, Fixture, Seat, State

OUTCOMES = {1.0: "win", 0.5: "draw", 0.0: "loss"}


def checked_score(ladder: Ladder, result: float, typed: str | None, whose: str) -> str | None:
    """The score in its stored spelling, once it and the result make sense on this ladder."""
    if result == 0.5 and not ladder.config.allow_draws:
        raise LadderError(f"{ladder.name} doesn't allow draws.")
    if typed is None:
        return None
    if not (score := parse_score(typed)):
        raise LadderError(f"“{typed[:60]}” is not a score. Write it like 3-1, or 6-4 3-6 7-5.")
    if score.result != result:
        raise LadderError(
            f"{score} is a {OUTCOMES[score.result]}, not a {OUTCOMES[result]}."
            f" Put {whose} score first."
        )
    return str(score)


def report(
    act: Act,
    which: str | int | None,
    mates: Sequence[Person],
    opponents: Sequence[Person],
    result: float,
    score: str | None = None,
) -> FixtureView:
    """`result` and `score` are the caller's own."""
    ladder = ladders.playable(act, which)
    teams = fixtures.teams_of(act, ladder, mates, opponents)
    score = checked_score(ladder, result, score, "your own")
    waiting = deadlines.waiting_for(act, teams[0][0].id)
    if fixture := fixtures.between(waiting, ladder, teams, State.REPORTED):
        seat = fixtures.own_seat(act, fixture)
        if seat.confirmed or fixture.result != abs(seat.side - result):
            raise LadderError(
                "A result between you is still unconfirmed. It has to be confirmed, disputed or"
                " withdrawn first.",
                link=fixture_rows.link(act.db, fixture),
            )
        scores = {fixture.score, seen_from(seat.side, score)} - {None}
        fixture.score = scores.pop() if len(scores) == 1 else None  # Only what both agree on.
        return _agree(act, fixture, ladder, seat)
    if not (fixture := fixtures.between(waiting, ladder, teams, *WAITING)):
        fixtures.check_room(waiting, teams[0][0])
        fixture = Fixture(act.guild_id, ladder.id, "report", seats=fixtures.seats_for(teams))
    return _report(act, fixture, ladder, fixtures.own_seat(act, fixture), result, score)


def report_accepted(act: Act, fixture_id: int, result: float) -> FixtureView:
    """From a button on an accepted challenge. Both sides pressing theirs is a confirmation."""
    fixture, ladder, seat = deadlines.pressed(act, fixture_id, State.ACCEPTED, State.REPORTED)
    if fixture.state is State.REPORTED and fixture.result == abs(seat.side - result):
        return _agree(act, fixture, ladder, seat)
    fixtures.expect(fixture, [State.ACCEPTED])
    checked_score(ladder, result, None, "your own")
    waiting = deadlines.waiting_for(act, seat.player.id)
    if other := fixtures.between(waiting, ladder, [*map(fixture.side, (0, 1))], State.REPORTED):
        link = fixture_rows.link(act.db, other)
        raise LadderError("An earlier result between you has to be settled first.", link=link)
    return _report(act, fixture, ladder, seat, result, None)


def _report(
    act: Act, fixture: Fixture, ladder: Ladder, seat: Seat, result: float, score: str | None
) -> FixtureView:
    fixture.state, fixture.reporter_id = State.REPORTED, seat.player.id
    fixture.result, fixture.score = abs(seat.side - result), seen_from(seat.side, score)
    fixture.played_at = ladder.clock(act.now)
    fixture.deadline = act.now + ladder.config.confirm_hours * HOUR
    fixture.reports += 1
    for other in fixture.seats:
        other.confirmed = False
    return _agree(act, fixture, ladder, seat)


def _agree(act: Act, fixture: Fixture, ladder: Ladder, seat: Seat) -> FixtureView:
    if seat.confirmed:
        raise LadderError("You have given your word already. The other players confirm it.")
    seat.agreed = seat.confirmed = True
    fixture.acted_by = seat.player.id
    confirming = {other.side for other in fixture.seats if other.confirmed}
    if fixture.accepted:
        counts = len(confirming) == 2 or fixture.result == seat.side  # The latter: they lost.
    else:
        counts = all(other.confirmed for other in fixture.seats)
    if counts:
        counting.count(act, fixture, ladder)
    else:
        fixtures.save(act, fixture)
    return fixtures.view(act, fixture, ladder)


def _answering(act: Act, fixture_id: int, reports: int) -> tuple[Fixture, Ladder, Seat]:
    fixture, ladder, seat = deadlines.pressed(act, fixture_id, State.REPORTED)
    if fixture.reports != reports:
        link = fixture_rows.link(act.db, fixture)
        raise LadderError("That report was withdrawn, and another has been made.", link=link)
    return fixture, ladder, seat


def confirm(act: Act, fixture_id: int, reports: int) -> FixtureView:
    return _agree(act, *_answering(act, fixture_id, reports))


def dispute(act: Act, fixture_id: int, reports: int) -> FixtureView:
    fixture, ladder, seat = _answering(act, fixture_id, reports)
    if seat.player.id == fixture.reporter_id:
        raise LadderError("This is your own report. Use Withdraw to take it back.")
    fixture.state = State.DISPUTED
    fixtures.save(act, fixture)
    notices.add(act.db, act.guild_id, ladder.id, "dispute", fixture.id, act.now)
    return fixtures.view(act, fixture, ladder)


def withdraw(act: Act, fixture_id: int, reports: int) -> FixtureView:
    fixture, ladder, seat = _answering(act, fixture_id, reports)
    if seat.player.id != fixture.reporter_id:
        raise LadderError("Only whoever reported this can withdraw it. Use Dispute if it's wrong.")
    playable = fixture.accepted and ladder.row.state == "open"
    fixture.state = State.ACCEPTED if playable else State.WITHDRAWN
    fixture.deadline = act.now + TIME_TO_PLAY
    fixtures.save(act, fixture)
    return fixtures.view(act, fixture, ladder)
