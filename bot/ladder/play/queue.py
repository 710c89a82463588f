"""The queue: joining, leaving, and being picked for a ready check."""

from dataclasses import dataclass
from itertools import islice

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders, players
from bot.ladder.core.calendar import HOUR
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.settings import LadderSettings
from bot.ladder.play import challenges, deadlines, games, queue_places, ready_checks, showing
from bot.ladder.play.showing import GameView
from bot.rating.pairing import SMALLER_TABLE_WAIT, Waiting, pick, pick_table
from bot.records.chores import ChoreKind
from bot.records.games import Game, State
from bot.store.queue import Entry
from bot.words import _

ENTRY_LIFETIME = HOUR
REMATCH_WINDOW = HOUR


@dataclass(frozen=True, slots=True)
class QueueView:
    ladder: Ladder
    waiting: list[Entry]

    @property
    def fewest(self) -> int:
        return self.ladder.settings.smallest_table * self.ladder.settings.team_size

    @property
    def most(self) -> int:
        return self.ladder.settings.largest_table * self.ladder.settings.team_size

    @property
    def missing(self) -> int:
        return max(0, self.fewest - len(self.waiting))

    @property
    def smaller_table_at(self) -> int:
        """Once nobody is missing."""
        return self.waiting[self.fewest - 1].joined_at + SMALLER_TABLE_WAIT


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
        game.deadline = ctx.now + ready_checks.TIME_TO_ANSWER
        games.save(ctx, game)
    return showing.show(ctx, game.id)


def pair_up(ctx: Context, ladder_id: int) -> QueueView:
    """Start every ready check that can be, and come back when waiting could change anything."""
    ladder = ladders.find(ctx, ladder_id)
    queue_places.end_lapsed(ctx, ladder)
    entries = {entry.player.id: entry for entry in _view(ctx, ladder).waiting}
    candidates = [_waiting(ctx, ladder, entry) for entry in entries.values()]
    while picked := _pick([one for one in candidates if one.player in entries], ladder.settings):
        ready_checks.start(ctx, ladder, [entries.pop(player) for player in picked])
    view = QueueView(ladder, [*entries.values()])
    due_at = ctx.now + 1 if not view.missing else store.queue.next_lapse(ctx.db, ladder.id)
    if due_at:
        store.chores.schedule(ctx.db, ChoreKind.QUEUE, ladder.id, ctx.guild_id, due_at)
    changed(ctx, Changed.WAITING, ladder.id)
    return view


def _pick(queue: list[Waiting], settings: LadderSettings) -> list[int] | None:
    if settings.free_for_all:
        return pick_table(
            queue, settings.team_size, settings.smallest_table, settings.largest_table
        )
    return pick(queue, settings.team_size)


def _waiting(ctx: Context, ladder: Ladder, entry: Entry) -> Waiting:
    player = entry.player.id
    last = islice(store.matches.of_player(ctx.db, ladder.id, player, ctx.now - REMATCH_WINDOW), 1)
    return Waiting(
        player,
        players.live_standing(ctx, ladder, entry.player).rating,
        max(0, ctx.now - entry.joined_at),
        [opponent for match in last for opponent in match.opponents_of(player)],
    )
