"""What challenges, pairings and reports have in common."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders, players
from bot.ladder.core.calendar import MINUTE, WEEK
from bot.ladder.core.context import Context, Person
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder
from bot.ladder.views.stakes import Odds, stakes
from bot.records.chores import ChoreKind
from bot.records.games import WAITING, Game, Seat, State
from bot.records.matches import Match
from bot.records.players import Player
from bot.words import _

MAX_OPEN = 10
"""Of those that one player started."""

TIME_TO_PLAY = WEEK
DOUBLE_REPORT_WINDOW = 10 * MINUTE

_ENDINGS = {
    State.DECLINED: _("declined"),
    State.CANCELLED: _("cancelled"),
    State.EXPIRED: _("expired"),
    State.WITHDRAWN: _("withdrawn"),
    State.LAPSED: _("lapsed"),
    State.DISMISSED: _("dismissed"),
}
_ALREADY = {
    State.OFFERED: _("This match hasn't been accepted yet."),
    State.ACCEPTED: _("This match is accepted, and no result is waiting on it."),
    State.REPORTED: _("A result has already been reported for this match."),
    State.DISPUTED: _("This result is disputed. A moderator will settle it."),
    State.COUNTED: _("This result has already been counted."),
}


@dataclass(frozen=True, slots=True)
class GameView:
    """All that a game's card shows."""

    game: Game
    ladder: Ladder
    match: Match | None = None
    """Its match as the record has it now, after any corrections."""
    twin: int | None = None
    """The number of a match just counted, of which this report may be a repeat."""
    odds: Odds | None = None
    link: str | None = None
    before_replay: bool = False
    """Its ratings were read before a long replay, and should be read again."""


def view(ctx: Context, game: Game, ladder: Ladder) -> GameView:
    for seat in game.seats:
        if seat.rating is None:
            take_standing(ctx, ladder, seat)
    if game.number:
        match = store.matches.by_numbers(ctx.db, ctx.guild_id, [game.number])[0]
        return GameView(game, ladder, match, before_replay=ladder.id in ctx.unrepaired)
    if game.state in (State.OFFERED, State.ACCEPTED):
        return GameView(game, ladder, odds=stakes(ctx, ladder, game.sides))
    if game.state is State.REPORTED and game.played_at:
        (one, *_), (other, *_) = game.sides
        since = game.played_at - DOUBLE_REPORT_WINDOW
        for match in store.matches.between(ctx.db, ladder.id, one, other, since)[:1]:
            if match.result_for(one) == game.result:
                return GameView(game, ladder, twin=match.number)
    return GameView(game, ladder)


def take_standing(ctx: Context, ladder: Ladder, seat: Seat) -> None:
    standing = players.live_standing(ctx, ladder, seat.player)
    seat.rating, seat.rd, seat.rank = standing.rating, standing.rd, standing.rank


def load(ctx: Context, game_id: int) -> tuple[Game, Ladder]:
    if not (game := store.games.get(ctx.db, ctx.guild_id, game_id)):
        raise LadderError(_("That match isn't in this server's records."))
    return game, ladders.find(ctx, game.ladder_id)


def show(ctx: Context, game_id: int) -> GameView:
    return view(ctx, *load(ctx, game_id))


def save(ctx: Context, game: Game) -> None:
    if game.id:
        changed(ctx, Changed.GAME, game.id)
    store.games.save(ctx.db, game)
    if game.state in WAITING:
        store.chores.schedule(ctx.db, ChoreKind.DEADLINE, game.id, ctx.guild_id, game.deadline)
    else:
        store.chores.cancel(ctx.db, ChoreKind.DEADLINE, game.id)
    if game.state is State.ACCEPTED or game.origin == "queue":
        _update_queues(ctx, game)


def _update_queues(ctx: Context, game: Game) -> None:
    """Whoever was in a ready check and doesn't leave here is back in their old place."""
    match game.state, game.accepted:
        case (State.ACCEPTED, _) | (State.REPORTED, False):
            store.queue.leave_all(ctx.db, [seat.player.id for seat in game.seats])
        case State.EXPIRED, _:
            store.queue.leave_all(
                ctx.db, [seat.player.id for seat in game.seats if not seat.agreed]
            )
        case State.DECLINED, _:
            store.queue.leave(ctx.db, game.ladder_id, game.acted_by or 0)
    changed(ctx, Changed.PAIRINGS)


def seats_for(teams: Sequence[Sequence[Player]]) -> list[Seat]:
    return [Seat(player, side) for side, team in enumerate(teams) for player in team]


def teams_of(
    ctx: Context, ladder: Ladder, mates: Sequence[Person], opponents: Sequence[Person]
) -> list[list[Player]]:
    """The caller's side, then the other."""
    for person in *mates, *opponents:
        if not person.in_server:
            raise LadderError(_("{name} isn't in this server.", name=person.name))
    note_channel(ctx, ladder)
    return players.line_up(ctx, [[ctx.caller, *mates], opponents], ladder)


def note_channel(ctx: Context, ladder: Ladder) -> None:
    if ladder.row.last_channel_id != ctx.channel_id:
        store.ladders.update(ctx.db, ladder.id, last_channel_id=ctx.channel_id)


def between(
    waiting: Sequence[Game], ladder: Ladder, teams: Sequence[Sequence[Player]], *states: State
) -> Game | None:
    """The game in one of these states that has exactly these teams, either way round."""
    wanted = sorted(sorted(player.id for player in team) for team in teams)
    for game in sorted(waiting, key=lambda f: (f.accepted, f.id), reverse=True):
        same_teams = sorted(map(sorted, game.sides)) == wanted
        if same_teams and game.ladder_id == ladder.id and game.state in states:
            return game
    return None


def check_room(waiting: Sequence[Game], player: Player) -> None:
    if sum(game.seats[0].player.id == player.id for game in waiting) >= MAX_OPEN:
        raise LadderError(
            _(
                "You already have {most} open challenges and results. Finish or cancel some "
                "first: /challenges lists them.",
                most=MAX_OPEN,
            )
        )


def own_seat(ctx: Context, game: Game) -> Seat:
    caller = players.me(ctx)
    if not (seat := game.seat_of(caller and caller.id)):
        raise LadderError(_("Only the players in this match can use these buttons."))
    return seat


def expect(game: Game, states: Collection[State]) -> None:
    if game.state not in states:
        over = _(
            "This one is over ({how}). Start afresh with /challenge or /report.",
            how=_ENDINGS.get(game.state),
        )
        raise LadderError(_ALREADY.get(game.state, over))


def note_card(ctx: Context, game: Game, channel_id: int, message_id: int) -> None:
    """Remember that a message shows this revision of a game."""
    store.games.note_card(ctx.db, game.id, game.revision, channel_id, message_id)
    if store.games.outdated_cards(ctx.db, game.id):
        changed(ctx, Changed.GAME, game.id)
    else:
        store.chores.cancel(ctx.db, ChoreKind.CARD, game.id)


def outdated_cards(ctx: Context, game_id: int) -> list[tuple[GameView, int, int]]:
    """With each one's channel and message."""
    return [(show(ctx, game_id), *card) for card in store.games.outdated_cards(ctx.db, game_id)]


def forget_card(ctx: Context, game_id: int, message_id: int) -> None:
    store.games.drop_card(ctx.db, game_id, message_id)


def mine(ctx: Context) -> list[GameView]:
    caller = players.me(ctx)
    return [
        GameView(game, ladders.find(ctx, game.ladder_id), link=store.games.link(ctx.db, game))
        for game in (store.games.open_for(ctx.db, ctx.guild_id, caller.id) if caller else [])
        if game.state not in WAITING or game.deadline > ctx.now
    ]


def call_off_unplayed(ctx: Context, player_id: int) -> None:
    """A result that was played for, or is disputed, stands: leaving is no way out of a loss."""
    for game in store.games.open_for(ctx.db, ctx.guild_id, player_id):
        played = game.accepted and game.state is State.REPORTED
        if not (played or game.state is State.DISPUTED):
            call_off(ctx, [game])


def call_off(ctx: Context, unwanted: Iterable[Game]) -> None:
    for game in unwanted:
        game.state, game.acted_by = State.CANCELLED, None
        save(ctx, game)
