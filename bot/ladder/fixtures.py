"""What challenges, pairings and reports have in common."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from bot.errors import LadderError
from bot.ladder import ladders, people
from bot.ladder.act import Act, Person
from bot.ladder.model import Ladder
from bot.ladder.odds import Odds, odds
from bot.ladder.weeks import MINUTE, WEEK
from bot.store import chores, fixtures, matches, queue
from bot.store import ladders as ladder_rows
from bot.store.chores import Kind
from bot.store.fixtures import WAITING, Fixture, Seat, State
from bot.store.matches import Match
from bot.store.players import Player

MAX_OPEN = 10
"""Of those that one player started."""

TIME_TO_PLAY = WEEK
DOUBLE_REPORT_WINDOW = 10 * MINUTE

_ALREADY = {
    State.OFFERED: "This match hasn't been accepted yet.",
    State.ACCEPTED: "This match is accepted, and no result is waiting on it.",
    State.REPORTED: "A result has already been reported for this match.",
    State.DISPUTED: "This result is disputed. A moderator will settle it.",
    State.COUNTED: "This result has already been counted.",
}


@dataclass(frozen=True, slots=True)
class FixtureView:
    """All that a fixture's card shows."""

    fixture: Fixture
    ladder: Ladder
    match: Match | None = None
    """Its match as the record has it now, after any corrections."""
    twin: int | None = None
    """The number of a match just counted, of which this report may be a repeat."""
    odds: Odds | None = None
    link: str | None = None
    before_replay: bool = False
    """Its ratings were read before a long replay, and should be read again."""


def view(act: Act, fixture: Fixture, ladder: Ladder) -> FixtureView:
    for seat in fixture.seats:
        if seat.rating is None:
            take_standing(act, ladder, seat)
    if fixture.number:
        match = matches.by_numbers(act.db, act.guild_id, [fixture.number])[0]
        return FixtureView(fixture, ladder, match, before_replay=ladder.id in act.unrepaired)
    if fixture.state in (State.OFFERED, State.ACCEPTED):
        return FixtureView(fixture, ladder, odds=odds(act, ladder, fixture.sides))
    if fixture.state is State.REPORTED and fixture.played_at:
        (one, *_), (other, *_) = fixture.sides
        since = fixture.played_at - DOUBLE_REPORT_WINDOW
        for match in matches.between(act.db, ladder.id, one, other, since)[:1]:
            if match.result_for(one) == fixture.result:
                return FixtureView(fixture, ladder, twin=match.number)
    return FixtureView(fixture, ladder)


def take_standing(act: Act, ladder: Ladder, seat: Seat) -> None:
    standing = people.live_standing(act, ladder, seat.player)
    seat.rating, seat.rd, seat.rank = standing.rating, standing.rd, standing.rank


def load(act: Act, fixture_id: int) -> tuple[Fixture, Ladder]:
    if not (fixture := fixtures.get(act.db, act.guild_id, fixture_id)):
        raise LadderError("That match isn't in this server's records.")
    return fixture, ladders.find(act, fixture.ladder_id)


def show(act: Act, fixture_id: int) -> FixtureView:
    return view(act, *load(act, fixture_id))


def save(act: Act, fixture: Fixture) -> None:
    if fixture.id:
        chores.schedule(act.db, Kind.CARD, fixture.id, act.guild_id)
    fixtures.save(act.db, fixture)
    if fixture.state in WAITING:
        chores.schedule(act.db, Kind.DEADLINE, fixture.id, act.guild_id, fixture.deadline)
    else:
        chores.cancel(act.db, Kind.DEADLINE, fixture.id)
    if fixture.state is State.ACCEPTED or fixture.origin == "queue":
        _update_queues(act, fixture)


def _update_queues(act: Act, fixture: Fixture) -> None:
    """Whoever was in a ready check and doesn't leave here is back in their old place."""
    match fixture.state, fixture.accepted:
        case (State.ACCEPTED, _) | (State.REPORTED, False):
            queue.leave_all(act.db, [seat.player.id for seat in fixture.seats])
        case State.EXPIRED, _:
            queue.leave_all(act.db, [seat.player.id for seat in fixture.seats if not seat.agreed])
        case State.DECLINED, _:
            queue.leave(act.db, fixture.ladder_id, fixture.acted_by or 0)
    queue.review(act.db, act.guild_id)


def seats_for(teams: Sequence[Sequence[Player]]) -> list[Seat]:
    return [Seat(player, side) for side, team in enumerate(teams) for player in team]


def teams_of(
    act: Act, ladder: Ladder, mates: Sequence[Person], opponents: Sequence[Person]
) -> list[list[Player]]:
    """The caller's side, then the other."""
    for person in *mates, *opponents:
        if not person.in_server:
            raise LadderError(f"{person.name} isn't in this server.")
    note_channel(act, ladder)
    return people.line_up(act, [[act.caller, *mates], opponents], ladder)


def note_channel(act: Act, ladder: Ladder) -> None:
    if ladder.row.last_channel_id != act.channel_id:
        ladder_rows.update(act.db, ladder.id, last_channel_id=act.channel_id)


def between(
    waiting: Sequence[Fixture], ladder: Ladder, teams: Sequence[Sequence[Player]], *states: State
) -> Fixture | None:
    """The fixture in one of these states that has exactly these teams, either way round."""
    wanted = sorted(sorted(player.id for player in team) for team in teams)
    for fixture in sorted(waiting, key=lambda f: (f.accepted, f.id), reverse=True):
        same_teams = sorted(map(sorted, fixture.sides)) == wanted
        if same_teams and fixture.ladder_id == ladder.id and fixture.state in states:
            return fixture
    return None


def check_room(waiting: Sequence[Fixture], player: Player) -> None:
    if sum(fixture.seats[0].player.id == player.id for fixture in waiting) >= MAX_OPEN:
        raise LadderError(
            f"You already have {MAX_OPEN} open challenges and results. Finish or cancel some"
            " first: /challenges lists them."
        )


def own_seat(act: Act, fixture: Fixture) -> Seat:
    caller = people.me(act)
    if not (seat := fixture.seat_of(caller and caller.id)):
        raise LadderError("Only the players in this match can use these buttons.")
    return seat


def expect(fixture: Fixture, states: Collection[State]) -> None:
    if fixture.state not in states:
        over = f"This one is over ({fixture.state}). Start afresh with /challenge or /report."
        raise LadderError(_ALREADY.get(fixture.state, over))


def note_card(act: Act, fixture: Fixture, channel_id: int, message_id: int) -> bool:
    """Remember that a message shows this revision of a fixture, and say if any card is behind."""
    fixtures.note_card(act.db, fixture.id, fixture.revision, channel_id, message_id)
    if fixtures.outdated_cards(act.db, fixture.id):
        chores.schedule(act.db, Kind.CARD, fixture.id, act.guild_id)
        return True
    chores.cancel(act.db, Kind.CARD, fixture.id)
    return False


def mine(act: Act) -> list[FixtureView]:
    caller = people.me(act)
    return [
        FixtureView(
            fixture, ladders.find(act, fixture.ladder_id), link=fixtures.link(act.db, fixture)
        )
        for fixture in (fixtures.open_for(act.db, act.guild_id, caller.id) if caller else [])
        if fixture.state not in WAITING or fixture.deadline > act.now
    ]


def call_off_unplayed(act: Act, player_id: int) -> None:
    """A result that was played for, or is disputed, stands: leaving is no way out of a loss."""
    for fixture in fixtures.open_for(act.db, act.guild_id, player_id):
        played = fixture.accepted and fixture.state is State.REPORTED
        if not (played or fixture.state is State.DISPUTED):
            call_off(act, [fixture])


def call_off(act: Act, unwanted: Iterable[Fixture]) -> None:
    for fixture in unwanted:
        fixture.state, fixture.acted_by = State.CANCELLED, None
        save(act, fixture)
