"""The queue: joining, leaving, and being picked for a ready check."""

from dataclasses import dataclass
from itertools import islice

from bot.errors import LadderError
from bot.ladder import deadlines, fixtures, forecasts, ladders, people
from bot.ladder.act import Act
from bot.ladder.model import Ladder
from bot.ladder.weeks import HOUR, MINUTE
from bot.rating.pairing import Waiting, pick, splits
from bot.store import chores, matches, notices, queue
from bot.store import fixtures as fixture_rows
from bot.store.chores import Kind
from bot.store.fixtures import Fixture
from bot.store.queue import Entry

ENTRY_LIFETIME = HOUR
READY_CHECK = 2 * MINUTE
REMATCH_WINDOW = HOUR


@dataclass(frozen=True, slots=True)
class QueueView:
    ladder: Ladder
    waiting: list[Entry]


def _view(act: Act, ladder: Ladder) -> QueueView:
    return QueueView(ladder, queue.waiting(act.db, ladder.id, act.now - ENTRY_LIFETIME))


def show(act: Act, which: str | int | None) -> QueueView:
    return _view(act, ladders.find(act, which))


def join(act: Act, which: str | int | None, channel_id: int) -> QueueView:
    ladder, player = ladders.playable(act, which), people.enrol(act, act.caller)
    people.check_may_play(player)
    _check_unpaired(act, player.id, None)
    queue.drop_older(act.db, ladder.id, act.now - ENTRY_LIFETIME)
    queue.join(act.db, ladder.id, player.id, act.now, channel_id)
    fixtures.note_channel(act, ladder)
    return pair_up(act, ladder.id)


def leave(act: Act, which: str | int | None) -> QueueView:
    ladder, player = ladders.find(act, which), people.me(act)
    if player:
        _check_unpaired(act, player.id, ladder.id)
    if not (player and queue.leave(act.db, ladder.id, player.id)):
        raise LadderError(f"You're not in the queue for {ladder.name}.")
    notices.touch_panels(act.db, act.guild_id, ladder.id)
    return _view(act, ladder)


def _check_unpaired(act: Act, player_id: int, only_on: int | None) -> None:
    deadlines.waiting_for(act, player_id)  # Ends whatever is overdue.
    pairing = fixture_rows.get(act.db, act.guild_id, queue.pairing_of(act.db, player_id) or 0)
    if pairing and only_on in (None, pairing.ladder_id):
        raise LadderError(
            "The queue has already found you a match. Answer, report or cancel it on its card.",
            link=fixture_rows.link(act.db, pairing),
        )


def pair_up(act: Act, ladder_id: int) -> QueueView:
    """Start every ready check that can be, and come back when waiting could change anything."""
    ladder = ladders.find(act, ladder_id)
    queue.drop_older(act.db, ladder.id, act.now - ENTRY_LIFETIME)
    entries = {entry.player.id: entry for entry in _view(act, ladder).waiting}
    size, candidates = ladder.config.team_size, [_waiting(act, ladder, e) for e in entries.values()]
    while picked := pick([one for one in candidates if one.player in entries], size):
        _start_ready_check(act, ladder, {player: entries.pop(player) for player in picked})
    left = [*entries.values()]
    if left:
        due_at = act.now + 1 if len(left) >= 2 * size else left[0].joined_at + ENTRY_LIFETIME
        chores.schedule(act.db, Kind.QUEUE, ladder.id, act.guild_id, due_at)
    notices.touch_panels(act.db, act.guild_id, ladder.id)
    return QueueView(ladder, left)


def _waiting(act: Act, ladder: Ladder, entry: Entry) -> Waiting:
    player = entry.player.id
    last = islice(matches.of_player(act.db, ladder.id, player, act.now - REMATCH_WINDOW), 1)
    return Waiting(
        player,
        people.live_standing(act, ladder, entry.player).rating,
        max(0, act.now - entry.joined_at),
        [opponent for match in last for opponent in match.opponents_of(player)],
    )


def _start_ready_check(act: Act, ladder: Ladder, picked: dict[int, Entry]) -> None:
    line_ups = splits([*picked])
    evenest = line_ups[abs(forecasts.chances(act, ladder, line_ups) - 0.5).argmin()]
    seats = fixtures.seats_for([[picked[player].player for player in side] for side in evenest])
    fixture = Fixture(act.guild_id, ladder.id, "queue", deadline=act.now + READY_CHECK, seats=seats)
    fixtures.save(act, fixture)
    for channel_id in {entry.channel_id for entry in picked.values()}:  # So that all can see it.
        subject = f"{fixture.id}:{channel_id}"
        notices.add(act.db, act.guild_id, ladder.id, "pairing", subject, act.now)
