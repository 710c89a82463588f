"""What happens to a fixture when its time runs out."""

from bot.errors import TooLate
from bot.ladder import counting, fixtures, ladders
from bot.ladder.act import Act
from bot.ladder.model import Ladder
from bot.ladder.weeks import MINUTE
from bot.store import chores
from bot.store import fixtures as fixture_rows
from bot.store.chores import Kind
from bot.store.fixtures import WAITING, Fixture, Seat, State


def settle(act: Act, fixture: Fixture) -> bool:
    """End a fixture if it is overdue, and say whether it was."""
    if fixture.state not in WAITING or fixture.deadline > act.now:
        return False
    fixture.acted_by = None
    if fixture.state is State.REPORTED and fixture.accepted:
        counting.count(act, fixture, ladders.find(act, fixture.ladder_id))
    elif fixture.origin == "queue" and fixture.state is State.OFFERED and _unseen(act, fixture):
        fixtures.call_off(act, [fixture])
    else:
        fixture.state = State.LAPSED if fixture.state is State.REPORTED else State.EXPIRED
        fixtures.save(act, fixture)
    return True


def _unseen(act: Act, fixture: Fixture) -> bool:
    """Nobody could answer a ready check that was never posted, or that fell in an outage."""
    return not fixture_rows.link(act.db, fixture) or act.now > fixture.deadline + 2 * MINUTE


def settle_by_id(act: Act, fixture_id: int) -> None:
    fixture = fixture_rows.get(act.db, act.guild_id, fixture_id)
    if fixture and not settle(act, fixture) and fixture.state in WAITING:  # The clock went back.
        chores.schedule(act.db, Kind.DEADLINE, fixture.id, act.guild_id, fixture.deadline)


def waiting_for(act: Act, player_id: int) -> list[Fixture]:
    """A player's fixtures that still have time to run."""
    theirs = fixture_rows.open_for(act.db, act.guild_id, player_id)
    return [fixture for fixture in theirs if fixture.state in WAITING and not settle(act, fixture)]


def pressed(act: Act, fixture_id: int, *states: State) -> tuple[Fixture, Ladder, Seat]:
    """The fixture whose button the caller pressed, if they are in it and it is in time."""
    fixture, ladder = fixtures.load(act, fixture_id)
    seat = fixtures.own_seat(act, fixture)
    if settle(act, fixture):
        if fixture.state is State.COUNTED:
            raise TooLate("The time to answer ran out, so this result counted as reported.")
        raise TooLate("The time for this ran out. Start afresh with /challenge or /report.")
    fixtures.expect(fixture, states)
    fixture.acted_by = seat.player.id
    return fixture, ladder, seat
