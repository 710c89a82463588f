"""A table's lobby: opening it, joining and leaving, starting, and playing again."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders, players, referees, restrictions
from bot.ladder.core.calendar import HOUR
from bot.ladder.core.context import Context, Person
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import consent, deadlines, games, moves, queue_places, showing
from bot.ladder.play.challenges import AlreadyOpen
from bot.ladder.play.moves import Move
from bot.ladder.play.showing import GameView
from bot.ladder.play.tables import seating
from bot.records.games import UNPLAYED, Game, Seat, State
from bot.records.players import Player
from bot.words import _

SAME_SITTING = 3 * HOUR
"""For so long after a result, Again keeps everyone in their seats."""


def _new(ctx: Context, ladder: Ladder, *, host_plays: bool = True) -> Game:
    host = games.step_up(ctx, ladder) if host_plays else players.enrol(ctx, ctx.caller)
    games.check_room(ctx, host)
    games.note_channel(ctx, ladder)
    game = Game(ctx.guild_id, ladder.id, "table", state=State.GATHERING, acted_by=host.id)
    game.best_of = 1 if ladder.settings.free_for_all else ladder.settings.best_of
    game.deadline = ctx.now + ladder.settings.challenge_hours * HOUR
    if host_plays:
        seating.sit(ctx, game, ladder.settings, host, agreed=True)
    return game


def open_table(
    ctx: Context, which: str | int | None, best_of: int | None = None, *, challenge: bool = False
) -> GameView:
    """On a ladder for duels, an open challenge is a table with one seat left."""
    ladder = ladders.playable(ctx, which)
    if host := players.me(ctx):
        for game in store.games.open_for(ctx.db, ctx.guild_id, host.id, [State.GATHERING]):
            if game.ladder_id == ladder.id and not deadlines.settle(ctx, game):
                words = _("You're at a table that hasn't started yet.")
                if game.is_open_challenge:
                    words = _("You have an open challenge already.")
                raise AlreadyOpen(showing.view(ctx, game, ladder), words)
    game = _new(ctx, ladder)
    if challenge and seating.places(ladder.settings) == 2:
        game.origin = "challenge"
    if best_of and not ladder.settings.free_for_all:
        game.best_of = best_of
    games.save(ctx, game)
    return showing.view(ctx, game, ladder)


def take_challenge(ctx: Context, game_id: int) -> GameView:
    game, ladder = games.load(ctx, game_id)
    deadlines.check_in_time(ctx, game)
    if games.callers_seat(ctx, game):
        raise LadderError(_("This is your own challenge. Use Cancel to take it back."))
    if game.state is not State.GATHERING or not game.is_open_challenge:
        raise LadderError(_("This challenge is no longer open. Post your own with /challenge."))
    player, host = games.step_up(ctx, ladder), game.seats[0].player
    restrictions.check_challenge(ctx, ladder, [player], [host])
    for other in games.casual(ctx, ladder.id, [[player.id], [host.id]]):
        words = _("There is already an open challenge between you.")
        raise LadderError(words, link=showing.brief(ctx, other, ladder).link)
    game.seats.append(Seat(player, 1, ctx.here, agreed=True))
    game.acted_by = player.id
    begin(ctx, game, ladder)
    return showing.view(ctx, game, ladder)


def again(ctx: Context, game_id: int, moderator: bool) -> GameView:
    """However many tap it, there is one next game. Staff who watched the last one watch this."""
    last, ladder = games.load(ctx, game_id)
    own = None if _may_officiate(ctx, last, ladder, moderator) else games.own_seat(ctx, last)
    ladder = ladders.playable(ctx, ladder.id)
    for seat in last.seats:
        for game in store.games.open_for(ctx.db, ctx.guild_id, seat.player.id, UNPLAYED):
            if game.follows == last.id and not deadlines.settle(ctx, game):
                already_in = games.callers_seat(ctx, game)
                if not own or (already_in and already_in.agreed):
                    return showing.view(ctx, game, ladder)
                return join(ctx, game.id)
    if own and seating.places(ladder.settings) == len(last.seats) == 2:
        [other] = [seat.player for seat in last.seats if seat is not own]
        restrictions.check_challenge(ctx, ladder, [own.player], [other])
    game = _new(ctx, ladder, host_plays=bool(own))
    game.follows = last.id
    if ctx.now < (last.played_at or 0) + SAME_SITTING:
        _seat_the_same_people(ctx, game, ladder, last)
    if not game.members:
        raise LadderError(_("That table has gone home. Open another with /table."))
    games.save(ctx, game)
    return showing.view(ctx, game, ladder)


def _seat_the_same_people(ctx: Context, game: Game, ladder: Ladder, last: Game) -> None:
    for seat in last.seats:
        if not (seat.player.absent or seat.player.erased or seat.player.away_until > ctx.now):
            # Those who are barred, seated already or one too many are left out.
            with suppress(LadderError):
                seating.sit(ctx, game, ladder.settings, seat.player, agreed=seat.player.is_guest)
    if len(game.seats) == len(last.seats):
        seating.deal(game, ladder.settings, last.sides)


def unplayed(ctx: Context, game_id: int) -> tuple[Game, Ladder]:
    """A table whose seats may still change."""
    game, ladder = games.load(ctx, game_id)
    if game.state not in (State.GATHERING, State.ACCEPTED):
        raise moves.refusal(game)
    if game.deadline <= ctx.now:
        raise LadderError(_("The time for this table ran out. Open another with /table."))
    if game.tournament_id or not (game.origin == "table" or ladder.settings.free_for_all):
        raise LadderError(_("That match isn't a table."))
    return game, ladder


def _reseated(ctx: Context, game: Game, ladder: Ladder) -> GameView:
    if game.state is State.ACCEPTED:
        leavers = [seat for seat in game.seats if seat.leaving]
        consent.open_ballot(game, None)
        for seat in leavers:
            seat.leaving = True
    is_full = len(game.seats) == seating.places(ladder.settings)
    if game.state is State.ACCEPTED and seating.missing(game, ladder.settings):
        games.save(ctx, game, Move.REGATHER)
    elif game.state is State.GATHERING and is_full and game.arranged and _alone(ladder):
        begin(ctx, game, ladder)
    else:
        games.save(ctx, game)
    return showing.view(ctx, game, ladder)


def _alone(ladder: Ladder) -> bool:
    """Teams start only when someone says so, as they may want sorting out first."""
    return ladder.settings.team_size == 1


def join(ctx: Context, game_id: int) -> GameView:
    game, ladder = unplayed(ctx, game_id)
    player = games.step_up(ctx, ladder)
    game.acted_by = player.id
    if (seat := game.seat_of(player.id)) and (not seat.agreed or seat.leaving):
        seat.agreed, seat.leaving = True, False
        games.save(ctx, game)
        return showing.view(ctx, game, ladder)
    if seat:
        raise LadderError(_("You're at this table already."))
    _check_room_once_started(game, ladder)
    if seating.places(ladder.settings) == 2 and len(game.seats) == 1:
        restrictions.check_challenge(ctx, ladder, [player], game.teams[0])
    seating.sit(ctx, game, ladder.settings, player, agreed=True)
    if game.state is State.ACCEPTED:
        queue_places.start_playing(ctx, [player.id])
    return _reseated(ctx, game, ladder)


def _check_room_once_started(game: Game, ladder: Ladder) -> None:
    if game.state is State.ACCEPTED and not _alone(ladder):
        raise LadderError(_("These teams have started. Join the next game."))


def leave(ctx: Context, game_id: int) -> GameView:
    """Once it has started, someone else must agree, so that leaving is no way out of a loss."""
    game, ladder = unplayed(ctx, game_id)
    seat = games.own_seat(ctx, game)
    game.acted_by = seat.player.id
    if game.members == [seat]:
        games.save(ctx, game, Move.CANCEL)
    elif game.state is State.ACCEPTED and seat.agreed:
        seat.leaving = not seat.leaving
        games.save(ctx, game)
    else:
        seating.unseat(game, [seat])
        return _reseated(ctx, game, ladder)
    return showing.view(ctx, game, ladder)


class Choices(NamedTuple):
    """What someone may do to a table's seats."""

    seat_members: bool
    regulars: list[Player]
    """Guests of late, so that their names needn't be typed, or mistyped."""
    remove: list[Player]


class Reseating(NamedTuple):
    leavers: Sequence[int]
    regulars: Sequence[int]
    guests: str
    members: Sequence[Person]


def _removable(game: Game, own: Seat | None) -> list[Seat]:
    """Once it has started, a member who chose to play stays unless they ask to go."""
    if not own or game.state is State.GATHERING:
        return game.seats
    return [
        seat
        for seat in game.seats
        if seat.player.is_guest or not seat.agreed or (seat.leaving and seat is not own)
    ]


def _may_officiate(ctx: Context, game: Game, ladder: Ladder, moderator: bool) -> bool:
    """A referee who plays is a player, and can't step out of a game that has started."""
    playing = games.callers_seat(ctx, game) and game.state is not State.GATHERING
    return not playing and (moderator or referees.is_referee(ctx, ladder))


def choices(ctx: Context, game_id: int, moderator: bool) -> Choices:
    game, ladder = unplayed(ctx, game_id)
    official = _may_officiate(ctx, game, ladder, moderator)
    shown = showing.brief(ctx, game, ladder).game
    own = None if official else games.own_seat(ctx, shown)
    regulars = store.games.latest_guests(ctx.db, ctx.guild_id, ladder.id)
    return Choices(
        official,
        [guest for guest in regulars if not (game.seat_of(guest.id) or guest.banned)][:25],
        [seat.player for seat in _removable(shown, own)],
    )


def reseat(ctx: Context, game_id: int, change: Reseating, moderator: bool) -> GameView:
    """Whoever seats other members is recording their game, and gives up their own seat."""
    game, ladder = unplayed(ctx, game_id)
    official = _may_officiate(ctx, game, ladder, moderator)
    own = None if official else games.own_seat(ctx, game)
    game.acted_by = own.player.id if own else None
    if change.members and not official:
        raise LadderError(_("Members take their own seats, with Join."))
    if not any(change):
        raise LadderError(_("That changes nothing. Name a guest, or pick someone to remove."))
    going = [seat for seat in game.seats if seat.player.id in change.leavers]
    for seat in (seat for seat in going if seat not in _removable(game, own)):
        raise LadderError(
            _(
                "The game has started, so {name} stays until they tap Leave and someone else"
                " lets them go.",
                name=seat.player.name,
            )
        )
    if change.members and (recorder := games.callers_seat(ctx, game)):
        going.append(recorder)
    seating.unseat(game, going)
    for person in change.members:
        players.check_in_server(person)
        if person.user_id == ctx.caller.user_id and not moderator:
            raise LadderError(_("A referee who plays is a player: everyone taps Join."))
    newcomers = [players.enrol(ctx, person) for person in change.members]
    newcomers += [p for p in (players.by_id(ctx, i) for i in change.regulars) if p.is_guest]
    for player in [*newcomers, *players.guests_named(ctx, change.guests)]:
        if not game.seat_of(player.id):
            seating.sit(ctx, game, ladder.settings, player, agreed=player.is_guest)
    if not game.members:
        raise LadderError(_("A table needs a member. To close it, tap Leave."))
    return _reseated(ctx, game, ladder)


def team_up(ctx: Context, game_id: int, team: Sequence[int]) -> GameView:
    """These players become a team, in exchange for those whose seats they take."""
    game, ladder = unplayed(ctx, game_id)
    game.acted_by = games.own_seat(ctx, game).player.id
    if game.state is not State.GATHERING:
        raise moves.refusal(game)
    seats = [seat for seat in game.seats if seat.player.id in team]
    if len(seats) != ladder.settings.team_size:
        raise LadderError(_("The table has changed. Pick the team again."))
    full = [side for side, mates in enumerate(game.sides) if len(mates) == len(seats)]
    if not full:
        seating.deal(game, ladder.settings, [[*team]])
        return _reseated(ctx, game, ladder)
    home = max(full, key=lambda side: sum(seat.side == side for seat in seats))
    movers = [seat for seat in seats if seat.side != home]
    displaced = [seat for seat in game.seats if seat.side == home and seat not in seats]
    for mover, other in zip(movers, displaced, strict=True):
        mover.side, other.side = home, mover.side
    return _reseated(ctx, game, ladder)


def start(ctx: Context, game_id: int) -> GameView:
    game, ladder, seat = deadlines.pressed(ctx, game_id)
    if game.state is not State.GATHERING:
        raise moves.refusal(game)
    seat.agreed = True
    begin(ctx, game, ladder)
    return showing.view(ctx, game, ladder)


def check_enough(game: Game, ladder: Ladder) -> None:
    if short := seating.missing(game, ladder.settings):
        raise LadderError(seating.shortfall(short))


def begin(ctx: Context, game: Game, ladder: Ladder) -> None:
    check_enough(game, ladder)
    game.deadline = ctx.now + games.TIME_TO_PLAY
    games.save(ctx, game, Move.ACCEPT)
