"""Making, finding and saving games."""

from collections.abc import Collection, Iterable, Sequence

from bot import store
from bot.errors import LadderError
from bot.ladder.core import away, ladders, notices, players, restrictions
from bot.ladder.core.calendar import HOUR, WEEK
from bot.ladder.core.context import Context, Person
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.players import Picked
from bot.ladder.play import answering, consent, moves, queue_places, reminders
from bot.ladder.play.moves import Move
from bot.ladder.play.tables import seating
from bot.ladder.replay import odds
from bot.records.chores import ChoreKind
from bot.records.games import TIMED, UNPLAYED, Game, Seat, State
from bot.records.matches import Sides
from bot.records.players import Player
from bot.words import _

MAX_OPEN = 10
"""Of those that one player started."""

TIME_TO_PLAY = WEEK
TIME_TO_POST = 30
"""Seconds for whoever started a game to post its card, before the bot does so by itself."""


def load(ctx: Context, game_id: int) -> tuple[Game, Ladder]:
    if not (game := store.games.get(ctx.db, ctx.guild_id, game_id)):
        raise LadderError(_("That match isn't in this server's records."))
    return game, ladders.find(ctx, game.ladder_id)


def save(ctx: Context, game: Game, move: Move | None = None) -> None:
    if move:
        moves.make(game, move)
    ladder, is_new = ladders.find(ctx, game.ladder_id), not game.id
    if game.state in UNPLAYED and len(game.teams) > 1:
        game.chances = odds.of_winning(ctx, ladder, game.sides)
    if is_new and ctx.here and ctx.here != ctx.channel_id and store.games.in_room(ctx.db, ctx.here):
        game.room_id, game.room_parent_id = ctx.here, ctx.channel_id
    store.games.save(ctx.db, game)
    if is_new:
        store.chores.schedule(ctx.db, ChoreKind.CARD, game.id, ctx.guild_id, ctx.now + TIME_TO_POST)
    else:
        changed(ctx, Changed.GAME, game.id)
        for other in unconfirmed_like(ctx, game):  # Their cards offer to confirm this one too.
            changed(ctx, Changed.GAME, other.id)
    if game.state in TIMED:
        store.chores.schedule(ctx.db, ChoreKind.DEADLINE, game.id, ctx.guild_id, game.deadline)
    else:
        store.chores.cancel(ctx.db, ChoreKind.DEADLINE, game.id)
    if game.with_staff:
        notices.announce(ctx, game.ladder_id, notices.Disputed(game=game.id, ballot=game.ballot))
    if game.tournament_id and move and not (game.in_bracket and game.state is State.REPORTED):
        changed(ctx, Changed.TOURNAMENT, game.tournament_id)
    reminders.schedule(ctx, game, ladder)
    answering.follow(ctx, game, ladder, move)
    queue_places.follow(ctx, game, move)


def answer_by(ctx: Context, ladder: Ladder) -> int:
    return ctx.now + ladder.settings.confirm_hours * HOUR


def seats_for(ctx: Context, teams: Sequence[Sequence[Player]]) -> list[Seat]:
    return [Seat(player, side, ctx.here) for side, team in enumerate(teams) for player in team]


def teams_of(
    ctx: Context, ladder: Ladder, mates: Sequence[Picked], opponents: Sequence[Picked]
) -> list[list[Player]]:
    """The caller's side, then the other."""
    for who in ctx.caller, *mates, *opponents:
        if isinstance(who, Person):
            players.check_in_server(who)
            restrictions.check_role(ladder, who)
    note_channel(ctx, ladder)
    return players.line_up(ctx, [[ctx.caller, *mates], opponents], ladder)


def step_up(ctx: Context, ladder: Ladder) -> Player:
    """The caller, who means to play on this ladder."""
    player = players.enrol(ctx, ctx.caller)
    players.check_may_play(ctx, player)
    restrictions.check_role(ladder, ctx.caller)
    away.come_back(ctx, player)
    return player._replace(away_until=0)


def note_channel(ctx: Context, ladder: Ladder) -> None:
    if ladder.row.last_channel_id != ctx.channel_id:
        store.ladders.update(ctx.db, ladder.id, last_channel_id=ctx.channel_id)


def order_in(sides: Sides, game: Game) -> list[int] | None:
    """Where each of the game's sides is among these; None unless they are the same sides."""
    given, own = [*map(set, sides)], [*map(set, game.sides)]
    if len(given) != len(own) or any(side not in given for side in own):
        return None
    return [given.index(side) for side in own]


def between(ctx: Context, ladder_id: int, sides: Sides, states: Collection[State]) -> list[Game]:
    """The open games of exactly these sides, oldest first."""
    ids = set(store.games.ids_for(ctx.db, sides[0][0], states))
    shared = (
        sorted(ids.intersection(store.games.ids_for(ctx.db, sides[1][0], states))) if ids else []
    )
    found = (store.games.get(ctx.db, ctx.guild_id, game_id) for game_id in shared)
    return [
        game for game in found if game and game.ladder_id == ladder_id and order_in(sides, game)
    ]


def casual(ctx: Context, ladder_id: int, sides: Sides) -> list[Game]:
    """The unplayed games of these sides that are no tournament's."""
    return [game for game in between(ctx, ladder_id, sides, UNPLAYED) if not game.tournament_id]


def unconfirmed_like(ctx: Context, game: Game) -> list[Game]:
    """The other reports of the same sides that wait for an answer."""
    if len(game.teams) < 2:
        return []
    ours = set(store.games.ids_for(ctx.db, game.seats[0].player.id, [State.REPORTED]))
    if not ours - {game.id}:
        return []
    return [
        other
        for other in between(ctx, game.ladder_id, game.sides, [State.REPORTED])
        if other.id != game.id
    ]


def check_room(ctx: Context, player: Player) -> None:
    states = UNPLAYED | {State.REPORTED}
    if len(store.games.ids_for(ctx.db, player.id, states)) < MAX_OPEN:
        return
    theirs = store.games.open_for(ctx.db, ctx.guild_id, player.id, states)
    if (
        sum(game.seats[0].player.id == player.id and game.deadline > ctx.now for game in theirs)
        >= MAX_OPEN
    ):
        raise LadderError(
            _(
                "You already have {most} open challenges and results. Finish or cancel some"
                " first: /challenges lists them.",
                most=MAX_OPEN,
            )
        )


def callers_seat(ctx: Context, game: Game) -> Seat | None:
    return next((seat for seat in game.seats if seat.player.user_id == ctx.caller.user_id), None)


def own_seat(ctx: Context, game: Game) -> Seat:
    if not (seat := callers_seat(ctx, game)):
        raise not_a_player()
    return seat


def not_a_player() -> LadderError:
    return LadderError(_("Only the players in this match can use these buttons."))


def call_off_unplayed(ctx: Context, player_id: int) -> None:
    """A result that was played for, or is disputed, stands: leaving is no way out of a loss."""
    for game in store.games.open_for(ctx.db, ctx.guild_id, player_id, UNPLAYED | {State.REPORTED}):
        if game.state in UNPLAYED:
            give_up_seat(ctx, game, player_id)
        elif consent.lapses_unanswered(game):
            call_off(ctx, [game])


def give_up_seat(ctx: Context, game: Game, player_id: int) -> None:
    """A table goes on without them, and any other unplayed game is off."""
    at_a_table = game.state is State.ACCEPTED and len(game.seats) == len(game.teams) > 2
    others = [seat for seat in game.members if seat.player.id != player_id]
    if (game.state is State.GATHERING or at_a_table) and others:
        seating.unseat(game, [seat for seat in game.seats if seat.player.id == player_id])
        save(ctx, game)
    else:
        call_off(ctx, [game])


def call_off(ctx: Context, unwanted: Iterable[Game]) -> None:
    for game in unwanted:
        game.acted_by = None
        save(ctx, game, Move.RULE if game.number else Move.CALL_OFF)
