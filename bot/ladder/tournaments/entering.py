"""What entrants do: sign up, check in, withdraw, and turn up for a match or forfeit it."""

from collections.abc import Sequence

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders, players, restrictions
from bot.ladder.core.context import Context, Person
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.players import NeedsTeams, Picked
from bot.ladder.play import deadlines, games, moves, no_shows, showing
from bot.ladder.play.moves import Move
from bot.ladder.play.showing import GameView
from bot.ladder.tournaments import bracket, progress, roster
from bot.records.games import Game, Seat, State
from bot.records.players import Player
from bot.records.tournaments import Entry, Tournament
from bot.words import _


def current(ctx: Context, which: str | int | None) -> tuple[Tournament, Ladder]:
    tournament = roster.find(ctx, which)
    if tournament.cancelled:
        raise LadderError(_("{tournament} was cancelled.", tournament=tournament.name))
    if tournament.ended_at:
        raise LadderError(_("{tournament} is over.", tournament=tournament.name))
    return tournament, ladders.playable(ctx, tournament.ladder_id)


def team_size(tournament: Tournament, ladder: Ladder) -> int:
    """Of an entrant. A game night deals its own teams."""
    return 1 if tournament.is_night else ladder.settings.team_size


def sign_up(ctx: Context, tournament_id: int, mates: Sequence[Picked] = ()) -> list[Player]:
    """Or, for someone who has, check in or come back. Returns the team-mates to be asked."""
    tournament, ladder = current(ctx, tournament_id)
    player = games.step_up(ctx, ladder)
    if entry := roster.entry_of(roster.load(ctx, tournament), player):
        _turn_up(ctx, tournament, entry, player)
        return []
    if tournament.started_at and not tournament.is_night:
        raise LadderError(_("{tournament} has started.", tournament=tournament.name))
    for mate in (mate for mate in mates if isinstance(mate, Person)):
        restrictions.check_role(ladder, mate)
    team = [player, *players.team_of(ctx, mates)]
    awaited = [mate for mate in team[1:] if not mate.is_guest]
    enter(ctx, tournament, ladder, team, awaited, tournament.is_checking_in(ctx.now))
    return awaited


def enter(
    ctx: Context,
    tournament: Tournament,
    ladder: Ladder,
    team: Sequence[Player],
    awaited: Sequence[Player],
    checked_in: bool,
) -> None:
    entries = roster.load(ctx, tournament)
    if len(entries) >= tournament.most:
        raise LadderError(_("It is full, with {count} entrants.", count=len(entries)))
    if len(team) != team_size(tournament, ladder):
        raise NeedsTeams(ladder)
    for player in team:
        players.check_may_play(ctx, player)
        if player.absent:
            raise LadderError(_("{name} isn't in this server.", name=player.name))
        if roster.entry_of(entries, player) or team.count(player) > 1:
            raise LadderError(_("{name} has entered already.", name=player.name))
    agreed = {player.id: player not in awaited for player in team}
    store.entrants.add(ctx.db, tournament.id, agreed, checked_in)
    tournament.active_at = ctx.now
    progress.note_change(ctx, tournament)


def _turn_up(ctx: Context, tournament: Tournament, entry: Entry, player: Player) -> None:
    if any(mate.id == player.id for mate in entry.awaited):
        raise LadderError(
            _("You're invited to the team {team}. Tap My entry to answer.", team=entry.name)
        )
    if entry.out == "withdrawn" and tournament.is_night:
        store.entrants.update(ctx.db, entry, out=None, out_at=ctx.now)
    elif entry.out:
        raise LadderError(_("You're out of this one. An organiser can reinstate you."))
    elif tournament.is_checking_in(ctx.now) and not entry.checked_in:
        store.entrants.update(ctx.db, entry, checked_in=True)
    else:
        raise LadderError(_("You're in already."))
    progress.note_change(ctx, tournament)


def own_entry(ctx: Context, tournament: Tournament) -> Entry:
    if not (entry := roster.entry_of(roster.load(ctx, tournament), players.me(ctx))):
        raise LadderError(
            _(
                "You haven't entered {tournament}, or missed its check-in.",
                tournament=tournament.name,
            )
        )
    return entry


def join_team(ctx: Context, tournament_id: int, entrant: int) -> None:
    tournament, ladder = current(ctx, tournament_id)
    if own_entry(ctx, tournament).id != entrant:
        raise LadderError(_("That invitation isn't yours, or no longer stands."))
    store.entrants.agree(ctx.db, entrant, games.step_up(ctx, ladder).id)
    progress.note_change(ctx, tournament)


def withdraw(ctx: Context, tournament_id: int, *, mid_event: bool = False) -> None:
    """Leaving a bracket can't be taken back by the player, so it takes its own button."""
    tournament, _ladder = current(ctx, tournament_id)
    entry = own_entry(ctx, tournament)
    if entry.out:
        raise LadderError(_("You're out of this one already."))
    if tournament.started_at and not (tournament.is_night or mid_event):
        raise LadderError(_("It has started. To leave now, tap My match, then Withdraw."))
    take_out(ctx, tournament, entry)


def take_out(
    ctx: Context, tournament: Tournament, entry: Entry, *, disqualified: bool = False
) -> None:
    if tournament.started_at:
        how = "disqualified" if disqualified else "withdrawn"
        store.entrants.update(ctx.db, entry, out=how, out_at=entry.out_at if entry.out else ctx.now)
    else:
        store.entrants.drop(ctx.db, entry.id)
    progress.note_change(ctx, tournament)


def has_results(ctx: Context, tournament: Tournament) -> bool:
    return bool(bracket.were_played(store.tournaments.games(ctx.db, tournament.id)))


def check_unplayed(ctx: Context, game_id: int) -> None:
    game, _ladder = games.load(ctx, game_id)
    games.own_seat(ctx, game)
    if game.state is not State.ACCEPTED or not game.in_bracket:
        raise moves.refusal(game)


def _unplayed(ctx: Context, game_id: int) -> tuple[Game, Ladder, Seat]:
    check_unplayed(ctx, game_id)
    return deadlines.pressed(ctx, game_id)


def say_here(ctx: Context, game_id: int) -> GameView:
    game, ladder, seat = _unplayed(ctx, game_id)
    assert game.billing
    if not any(other.present for other in game.seats):  # The other side gets time to answer.
        game.deadline = max(game.deadline, ctx.now + game.billing.notice)
    seat.present = True
    games.save(ctx, game)
    return showing.view(ctx, game, ladder)


def forfeit(ctx: Context, game_id: int) -> GameView:
    game, ladder, seat = _unplayed(ctx, game_id)
    no_shows.award(ctx, game, no_shows.TO_SIDE[1 - seat.side], Move.CANCEL)
    return showing.view(ctx, game, ladder)
