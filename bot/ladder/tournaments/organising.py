"""What organisers do to a tournament. Each step is logged, and can be taken back."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot import store
from bot.brackets.model import Format
from bot.errors import LadderError
from bot.ladder.core import ladders, log, players
from bot.ladder.core.calendar import DAY, HOUR, MINUTE
from bot.ladder.core.context import Context
from bot.ladder.core.events import EntrantMoved, TournamentRun
from bot.ladder.core.events.tournaments import Deed
from bot.ladder.core.log import Change
from bot.ladder.core.players import NeedsTeams, Picked, Who
from bot.ladder.core.previews import ForOrganisers, Preview
from bot.ladder.tournaments import entering, night, progress, roster
from bot.names import name_key, tidy
from bot.records.tournaments import MOST_ENTRANTS, Entry, Tournament
from bot.typed_times import moment
from bot.words import _

MOST_UNDER_WAY = 10
LONGEST_NAME = 60


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    format: Format
    starts_at: int | None = None
    most: int | None = None
    check_in_minutes: int = 0
    third_place: bool = False
    rounds: int = 0
    best_of: int | None = None
    match_minutes: int | None = None


def read_start(ctx: Context, which: str | None, typed: str) -> int:
    time = moment(typed, ladders.zone_here(ctx, which), ctx.now)
    if time > ctx.now + 366 * DAY:
        raise LadderError(_("That is over a year away. Give an earlier date."))
    return time


def create(ctx: Context, which: str | None, plan: Plan) -> int:
    ladder, name = ladders.playable(ctx, which), tidy(plan.name)
    is_night, settings = plan.format is Format.GAME_NIGHT, ladder.settings
    if not 0 < len(name) <= LONGEST_NAME:
        raise LadderError(_("A tournament's name needs 1 to {most} characters.", most=LONGEST_NAME))
    under_way = [
        roster.by_id(ctx, one) for one in store.tournaments.under_way(ctx.db, ctx.guild_id)
    ]
    if any(name_key(other.name) == name_key(name) for other in under_way):
        raise LadderError(_("{tournament} is under way already.", tournament=name))
    if len(under_way) >= MOST_UNDER_WAY:
        raise LadderError(
            _("A server can run {most} at once. Cancel one first.", most=MOST_UNDER_WAY)
        )
    if settings.smallest_table > 2 and not is_night:
        raise LadderError(
            _("{ladder} is played at tables, so it can hold only a game night.", ladder=ladder.name)
        )
    if plan.third_place and plan.format is not Format.KNOCKOUT:
        raise LadderError(_("Only a knockout has a match for third place."))
    if plan.rounds and not (is_night or plan.format is Format.SWISS):
        raise LadderError(_("Only a Swiss or a game night takes a number of rounds."))
    assert ctx.here
    tournament = Tournament(
        ctx.guild_id,
        ladder.id,
        name,
        plan.format,
        ctx.here,
        match_minutes=plan.match_minutes or (3 * HOUR if is_night else 2 * DAY) // MINUTE,
        active_at=ctx.now,
        starts_at=plan.starts_at,
        most=plan.most or MOST_ENTRANTS,
        check_in_minutes=0 if is_night else plan.check_in_minutes,
        third_place=plan.third_place,
        rounds_wanted=plan.rounds,
        best_of=1 if settings.free_for_all else plan.best_of or settings.best_of,
    )
    progress.note_change(ctx, tournament)
    log.note(ctx, TournamentRun(tournament=name, deed="created"))
    return tournament.id


def start(ctx: Context, which: str | int | None) -> Change:
    """With check-in, the first call opens it. At a game night, later ones call the next round."""
    tournament, ladder = entering.current(ctx, which)
    event = TournamentRun(tournament=tournament.name, deed="started")
    if tournament.started_at and tournament.is_night:
        night.check_can_deal(ctx, tournament, ladder)
        tournament.next_round_at = ctx.now
        event = TournamentRun(tournament=tournament.name, deed="dealt")
    elif tournament.started_at:
        raise LadderError(_("{tournament} has started.", tournament=tournament.name))
    elif tournament.check_in_minutes and not tournament.is_checking_in(ctx.now):
        tournament.starts_at = ctx.now + tournament.check_in_minutes * MINUTE
        event = TournamentRun(tournament=tournament.name, deed="check-in")
    else:
        progress.start(ctx, tournament, ladder)
    progress.note_change(ctx, tournament)
    return log.note(ctx, event)


class Start(ForOrganisers, kind="start-tournament"):
    tournament: int

    def preview(self, ctx: Context) -> Preview:
        tournament, _ladder = entering.current(ctx, self.tournament)
        playing = {entry.id for entry in progress.starters(ctx, tournament)}
        left_out = [e.name for e in roster.load(ctx, tournament) if e.id not in playing]
        details = [_("Not ready, so left out: {name}", name=name) for name in left_out]
        return Preview(_("Start {tournament}?", tournament=tournament.name), [*details])

    def carry_out(self, ctx: Context) -> Change:
        return start(ctx, self.tournament)


def start_to_preview(ctx: Context, which: str | int | None) -> Start | None:
    """If starting now would leave anyone out."""
    tournament, _ladder = entering.current(ctx, which)
    opens_check_in = tournament.check_in_minutes and not tournament.is_checking_in(ctx.now)
    if tournament.started_at or opens_check_in:
        return None
    is_everyone = len(progress.starters(ctx, tournament)) == len(roster.load(ctx, tournament))
    return None if is_everyone else Start(tournament=tournament.id)


def note(
    ctx: Context, tournament: Tournament, deed: Deed, *entries: Entry, seed: int = 0
) -> Change:
    progress.note_change(ctx, tournament)
    team = [player.id for entry in entries for player in entry.players]
    return log.note(ctx, EntrantMoved(tournament=tournament.name, deed=deed, team=team, seed=seed))


def _named(ctx: Context, tournament: Tournament, who: Who) -> Entry:
    player = players.enrol(ctx, who)
    if not (entry := roster.entry_of(roster.load(ctx, tournament), player)):
        raise LadderError(
            _("{name} isn't in {tournament}.", name=player.name, tournament=tournament.name)
        )
    return entry


def _check_no_results(ctx: Context, tournament: Tournament) -> None:
    if not tournament.is_night and entering.has_results(ctx, tournament):
        raise LadderError(_("Matches have been played, so the draw can't change now."))


def _draw_again(ctx: Context, tournament: Tournament, order: Sequence[Entry]) -> None:
    for seed, entry in enumerate(order, start=1):
        store.entrants.update(ctx.db, entry, seed=seed)
    tournament.dealt = []


class NeedsWholeTeam(LadderError):
    def __init__(self, tournament: Tournament, refusal: NeedsTeams) -> None:
        super().__init__(refusal.words)
        self.tournament_id, self.size = tournament.id, refusal.ladder.settings.team_size


def add(ctx: Context, which: str | int | None, picked: Sequence[Picked]) -> Change:
    """Until the first result. One team, or any number of single players."""
    tournament, ladder = entering.current(ctx, which)
    _check_no_results(ctx, tournament)
    everyone = [*dict.fromkeys(players.team_of(ctx, picked))]
    alone = entering.team_size(tournament, ladder) == 1
    if alone and not everyone:
        raise LadderError(_("Name a member, or some guests."))
    try:
        for team in [[player] for player in everyone] if alone else [everyone]:
            entering.enter(ctx, tournament, ladder, team, [], checked_in=True)
    except NeedsTeams as refusal:
        raise NeedsWholeTeam(tournament, refusal) from None
    entries = roster.load(ctx, tournament)
    if tournament.started_at:  # Latecomers take the last seeds.
        _draw_again(ctx, tournament, sorted(entries, key=lambda entry: not entry.seed))
    return note(ctx, tournament, "added", *(e for e in entries if e.players[0] in everyone))


def reseed(ctx: Context, which: str | None, who: Who, seed: int) -> Change:
    tournament, _ladder = entering.current(ctx, which)
    if tournament.is_night:
        raise LadderError(_("A game night has no seeds."))
    _check_no_results(ctx, tournament)
    entry = _named(ctx, tournament, who)
    others = [other for other in roster.load(ctx, tournament) if other.id != entry.id]
    seed = min(seed, len(others) + 1) if tournament.started_at else seed
    if tournament.started_at:
        _draw_again(ctx, tournament, [*others[: seed - 1], entry, *others[seed - 1 :]])
    else:
        for other in (other for other in others if other.seed == seed):
            store.entrants.update(ctx.db, other, seed=None)
        store.entrants.update(ctx.db, entry, seed=seed)
    return note(ctx, tournament, "seeded", entry, seed=seed)


def drop(ctx: Context, which: str | None, who: Who, *, disqualify: bool = False) -> Change:
    """A disqualification may come after the end, and then takes their place away."""
    tournament = roster.find(ctx, which) if disqualify else entering.current(ctx, which)[0]
    entry = _named(ctx, tournament, who)
    if entry.out == "disqualified" or (entry.out and not disqualify):
        raise LadderError(_("{name} is out already.", name=entry.name))
    entering.take_out(ctx, tournament, entry, disqualified=disqualify)
    return note(ctx, tournament, "disqualified" if disqualify else "dropped", entry)


def reinstate(ctx: Context, which: str | None, who: Who) -> Change:
    tournament = roster.find(ctx, which)
    entry = _named(ctx, tournament, who)
    if roster.is_gone(entry) or entry.out == "merged":
        raise LadderError(_("{name} has left the server or can't play here.", name=entry.name))
    if not roster.put_back(ctx, tournament, entry):
        raise LadderError(_("{name} isn't out, and has forfeited nothing.", name=entry.name))
    return note(ctx, tournament, "reinstated", entry)


def end_night(ctx: Context, which: str | int | None) -> Change:
    """Games under way can still be finished, and count."""
    tournament, _ladder = entering.current(ctx, which)
    if not (tournament.is_night and tournament.started_at):
        raise LadderError(
            _("Only a game night under way is ended by hand. Others can be cancelled.")
        )
    tournament.ended_at, tournament.next_round_at = ctx.now, None
    progress.note_change(ctx, tournament)
    return log.note(ctx, TournamentRun(tournament=tournament.name, deed="ended"))


class Cancel(ForOrganisers, kind="cancel-tournament"):
    tournament: int

    def preview(self, ctx: Context) -> Preview:
        name = roster.by_id(ctx, self.tournament).name
        details = (
            _("Its unplayed matches are called off. Those played stay rated."),
            _("/tournament resume takes it back."),
        )
        return Preview(_("Cancel {tournament}?", tournament=name), [*details])

    def carry_out(self, ctx: Context) -> Change:
        tournament = roster.by_id(ctx, self.tournament)
        tournament.cancelled = True
        progress.note_change(ctx, tournament)
        return log.note(ctx, TournamentRun(tournament=tournament.name, deed="cancelled"))


def cancellation(ctx: Context, which: str | None) -> Cancel:
    if (tournament := roster.find(ctx, which)).cancelled:
        raise LadderError(_("{tournament} was cancelled.", tournament=tournament.name))
    return Cancel(tournament=tournament.id)


def resume(ctx: Context, which: str | int) -> Change:
    tournament = roster.find(ctx, which)
    if not (tournament.cancelled or (tournament.is_night and tournament.ended_at)):
        raise LadderError(_("{tournament} isn't cancelled.", tournament=tournament.name))
    if not tournament.cancelled:
        tournament.ended_at, tournament.rounds_wanted = None, 0
    if not tournament.started_at and (tournament.starts_at or 0) <= ctx.now:
        tournament.starts_at = None
    tournament.cancelled, tournament.active_at = False, ctx.now
    progress.note_change(ctx, tournament)
    return log.note(ctx, TournamentRun(tournament=tournament.name, deed="resumed"))
