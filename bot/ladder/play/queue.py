"""The queue: joining, leaving, and being picked for a ready check."""

from dataclasses import dataclass
from itertools import islice
from statistics import fmean

from bot import store
from bot.errors import LadderError
from bot.ladder.core import away, ladders, players, restrictions
from bot.ladder.core.calendar import HOUR, MINUTE
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.settings import LadderSettings
from bot.ladder.play import (
    challenges,
    deadlines,
    games,
    queue_pings,
    queue_places,
    ready_checks,
    showing,
)
from bot.ladder.play.showing import GameView
from bot.rating import packing
from bot.rating.packing import Party
from bot.rating.pairing import Waiting, pick, pick_table
from bot.records.chores import ChoreKind
from bot.records.games import Game, State
from bot.records.players import Player
from bot.store.queue import Entry
from bot.words import _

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
    def parties(self) -> list[list[Entry]]:
        by_id = {entry.player.id: entry for entry in self.waiting}
        return [[by_id[player] for player in party] for party in self._line]

    @property
    def _line(self) -> list[Party]:
        ids = (entry.player.id for entry in self.waiting)
        return queue_places.in_parties(ids, self.waiting, self.ladder.settings.team_size)

    @property
    def missing(self) -> int:
        """For the smallest match. Parties may need more than their heads would say."""
        settings = self.ladder.settings
        return packing.missing(self._line, settings.team_size, settings.smallest_table)

    @property
    def empty_seats(self) -> int:
        """At the largest table."""
        settings = self.ladder.settings
        return packing.missing(self._line, settings.team_size, settings.largest_table)

    @property
    def nearly_full(self) -> bool:
        return 0 < self.missing <= max(1, self.fewest // 5)

    @property
    def smaller_table_at(self) -> int:
        """Once nobody is missing."""
        there: list[Entry] = []
        for party in sorted(self.parties, key=_joined_at):
            there += party
            if not QueueView(self.ladder, there).missing:
                break
        return _joined_at(there) + self.ladder.settings.table_wait_minutes * MINUTE


def _joined_at(party: list[Entry]) -> int:
    """Nobody gets ahead by joining a friend who has waited longer."""
    return max(entry.joined_at for entry in party)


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
    admit_caller(ctx, ladder, player)
    return take_places(ctx, ladder, [player], reachable(channel_id))


def admit_caller(ctx: Context, ladder: Ladder, player: Player) -> None:
    restrictions.check_role(ladder, ctx.caller)
    check_free(ctx, player)
    away.come_back(ctx, player)


def check_free(ctx: Context, player: Player) -> None:
    players.check_may_play(ctx, player)
    if _pairing(ctx, player.id):
        raise LadderError(_("The queue has already found you a match. Finish that one first."))
    if until := queue_places.paused_until(ctx, player.id):
        raise LadderError(
            _("You have declined or missed several ready checks lately. /challenge still works."),
            until=until,
        )


def reachable(channel_id: int | None) -> int:
    if not channel_id:
        raise LadderError(
            _("I can't post here, so I couldn't ping you. Join from another channel.")
        )
    return channel_id


def take_places(
    ctx: Context, ladder: Ladder, joining: list[Player], channel_id: int, party: int | None = None
) -> QueueView:
    queue_places.end_lapsed(ctx, ladder)
    ids, lapses_at = [p.id for p in joining], ctx.now + ladder.settings.queue_minutes * MINUTE
    renewing = all(ladder.id in store.queue.ladders_of(ctx.db, player_id) for player_id in ids)
    for player_id in ids:
        store.queue.join(ctx.db, ladder.id, player_id, ctx.now, lapses_at, channel_id)
    if party:
        store.queue.set_party(ctx.db, ladder.id, ids, party)
    games.note_channel(ctx, ladder)
    view = pair_up(ctx, ladder.id)
    left_waiting = any(entry.player.id in ids for entry in view.waiting)
    if (
        left_waiting
        and not renewing
        and view.nearly_full
        and not queue_pings.next_allowed(ctx, ladder)
    ):
        queue_pings.send(ctx, ladder, channel_id)
    return view


def ask_for_players(ctx: Context, ladder_id: int) -> None:
    view, player = show(ctx, ladder_id), players.me(ctx)
    mine = next((e for e in view.waiting if player and e.player.id == player.id), None)
    if not mine:
        raise LadderError(_("Only someone who is waiting can ask for players. Join first."))
    if not view.empty_seats:
        raise LadderError(_("Enough players are waiting already."))
    if until := queue_pings.next_allowed(ctx, view.ladder):
        raise LadderError(_("Players were pinged a short while ago."), until=until)
    queue_pings.send(ctx, view.ladder, mine.channel_id)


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
        game.deadline = ready_checks.deadline(ctx, view.ladder)
        games.save(ctx, game)
    return showing.show(ctx, game.id)


def pair_up(ctx: Context, ladder_id: int) -> QueueView:
    """Start every ready check that can be, and come back when waiting could change anything."""
    ladder = ladders.find(ctx, ladder_id)
    queue_places.end_lapsed(ctx, ladder)
    entries = {entry.player.id: entry for entry in _view(ctx, ladder).waiting}
    busy = store.queue.busy_parties(ctx.db, ladder.id)
    free = QueueView(ladder, [entry for entry in entries.values() if entry.party not in busy])
    candidates = [_waiting(ctx, ladder, party) for party in free.parties]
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
        sizes = settings.team_size, settings.smallest_table, settings.largest_table
        return pick_table(queue, *sizes, settings.table_wait_minutes * MINUTE)
    return pick(queue, settings.team_size)


def _waiting(ctx: Context, ladder: Ladder, party: list[Entry]) -> Waiting:
    first, *friends = ids = [entry.player.id for entry in party]
    return Waiting(
        first,
        fmean(players.live_standing(ctx, ladder, entry.player).rating for entry in party),
        max(0, ctx.now - _joined_at(party)),
        [opponent for player in ids for opponent in _just_played(ctx, ladder, player)],
        tuple(friends),
    )


def _just_played(ctx: Context, ladder: Ladder, player: int) -> list[int]:
    last = islice(store.matches.of_player(ctx.db, ladder.id, player, ctx.now - REMATCH_WINDOW), 1)
    return [opponent for match in last for opponent in match.opponents_of(player)]
