"""The queue: joining, leaving, and being picked for a ready check."""

from dataclasses import dataclass
from itertools import islice

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders, players
from bot.ladder.core.calendar import HOUR, MINUTE
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import challenges, deadlines, games, queue_places, showing
from bot.ladder.play.showing import GameView
from bot.ladder.replay import odds
from bot.rating.pairing import Waiting, pick, splits
from bot.records.chores import ChoreKind
from bot.records.games import Game, Seat, State
from bot.store.queue import Entry
from bot.words import _

ENTRY_LIFETIME = HOUR
READY_CHECK = 2 * MINUTE
REMATCH_WINDOW = HOUR


@dataclass(frozen=True, slots=True)
class QueueView:
    ladder: Ladder
    waiting: list[Entry]


class Paused(LadderError):
    def __init__(self, until: int) -> None:
        super().__init__(_("You have declined or missed several ready checks lately."))
        self.until = until


def _view(ctx: Context, ladder: Ladder) -> QueueView:
    return QueueView(ladder, store.queue.waiting(ctx.db, ladder.id, ctx.now))


def show(ctx: Context, which: str | int | None) -> QueueView:
    return _view(ctx, ladders.find(ctx, which))


def join(ctx: Context, which: str | int | None, channel_id: int | None) -> QueueView | GameView:
    """Take a place or renew it; or get the card of a pairing that never reached the caller.

    There is no channel if the bot can't post where they are.
    """
    ladder, player = ladders.playable(ctx, which), players.enrol(ctx, ctx.caller)
    players.check_may_play(ctx, player)
    if pairing := _pairing(ctx, player.id):
        return _offer_again(ctx, pairing)
    if until := queue_places.paused_until(ctx, player.id):
        raise Paused(until)
    if not channel_id:
        raise LadderError(
            _("I can't post here, so I couldn't ping you. Join from another channel.")
        )
    queue_places.end_lapsed(ctx, ladder)
    store.queue.join(ctx.db, ladder.id, player.id, ctx.now, ctx.now + ENTRY_LIFETIME, channel_id)
    games.note_channel(ctx, ladder)
    return pair_up(ctx, ladder.id)


def leave(ctx: Context, which: str | int | None) -> QueueView:
    """In a ready check, this is the same as Not now."""
    ladder, player = ladders.find(ctx, which), players.me(ctx)
    absent = LadderError(_("You're not in the queue for {ladder}.", ladder=ladder.name))
    if not player:
        raise absent
    was_in = ladder.id in store.queue.ladders_of(ctx.db, player.id)
    pairing = _pairing(ctx, player.id)
    if pairing and pairing.ladder_id == ladder.id and pairing.state is State.OFFERED:
        challenges.decline(ctx, pairing.id)
    elif not was_in:
        raise absent
    store.queue.leave(ctx.db, ladder.id, player.id)
    changed(ctx, Changed.WAITING, ladder.id)
    return _view(ctx, ladder)


def _pairing(ctx: Context, player_id: int) -> Game | None:
    deadlines.settle_overdue(ctx, player_id)
    return store.games.get(ctx.db, ctx.guild_id, store.queue.pairing_of(ctx.db, player_id) or 0)


def _offer_again(ctx: Context, game: Game) -> GameView:
    view, seat = showing.show(ctx, game.id), games.own_seat(ctx, game)
    for card in view.cards:
        if card.channel_id == seat.channel_id:
            raise LadderError(
                _(
                    "The queue has already found you a match."
                    " Answer, report or cancel it on its card."
                ),
                link=view.link_to(card),
            )
    if game.state is State.OFFERED:
        game.deadline = ctx.now + READY_CHECK
        games.save(ctx, game)
    return showing.show(ctx, game.id)


def pair_up(ctx: Context, ladder_id: int) -> QueueView:
    """Start every ready check that can be, and come back when waiting could change anything."""
    ladder = ladders.find(ctx, ladder_id)
    queue_places.end_lapsed(ctx, ladder)
    entries = {entry.player.id: entry for entry in _view(ctx, ladder).waiting}
    size, candidates = (
        ladder.settings.team_size,
        [_waiting(ctx, ladder, e) for e in entries.values()],
    )
    while picked := pick([one for one in candidates if one.player in entries], size):
        _start_ready_check(ctx, ladder, {player: entries.pop(player) for player in picked})
    left = [*entries.values()]
    due_at = ctx.now + 1 if len(left) >= 2 * size else store.queue.next_lapse(ctx.db, ladder.id)
    if due_at:
        store.chores.schedule(ctx.db, ChoreKind.QUEUE, ladder.id, ctx.guild_id, due_at)
    changed(ctx, Changed.WAITING, ladder.id)
    return QueueView(ladder, left)


def _waiting(ctx: Context, ladder: Ladder, entry: Entry) -> Waiting:
    player = entry.player.id
    last = islice(store.matches.of_player(ctx.db, ladder.id, player, ctx.now - REMATCH_WINDOW), 1)
    return Waiting(
        player,
        players.live_standing(ctx, ladder, entry.player).rating,
        max(0, ctx.now - entry.joined_at),
        [opponent for match in last for opponent in match.opponents_of(player)],
    )


def _start_ready_check(ctx: Context, ladder: Ladder, picked: dict[int, Entry]) -> None:
    line_ups = splits([*picked])
    evenest = line_ups[abs(odds.chances(ctx, ladder, line_ups) - 0.5).argmin()]
    seats = [
        Seat(picked[player].player, side, picked[player].channel_id)
        for side, team in enumerate(evenest)
        for player in team
    ]
    game = Game(ctx.guild_id, ladder.id, "queue", seats, best_of=ladder.settings.best_of)
    game.deadline = ctx.now + READY_CHECK
    games.save(ctx, game)
    store.queue.hold(ctx.db, ladder.id, [*picked], game.id)
    changed(ctx, Changed.GAME, game.id)  # Nobody's reply carries its card.
