"""What a tournament's messages show."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from bot import store
from bot.brackets import chances
from bot.brackets.model import Event, Pairing, Placing
from bot.charts.brackets.sheet import Sheet
from bot.ladder.core import ladders, players
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import showing
from bot.ladder.play.showing import GameView
from bot.ladder.replay import odds
from bot.ladder.tournaments import bracket, entering, night, roster
from bot.records.games import UNCONFIRMED, State
from bot.records.players import Player
from bot.records.posts import Post
from bot.records.tournaments import Entry, Role, Tournament
from bot.store.tournaments import Played

UPSET_BELOW = 0.9
"""Of an even chance."""


class Upset(NamedTuple):
    winners: list[Player]
    losers: list[Player]
    chance: float


@dataclass(frozen=True, slots=True)
class TournamentView:
    tournament: Tournament
    ladder: Ladder
    now: int
    entries: Sequence[Entry]
    """In order of seed."""
    posts: dict[Role, Post | None]
    pairings: Sequence[Pairing] = ()
    placings: Sequence[Placing] = ()
    games: Sequence[Played] = ()
    chances: dict[int, float] = field(default_factory=dict)
    awaits_moderator: bool = False
    upset: Upset | None = None

    def sheet(self, focus: int | None = None) -> Sheet:
        return Sheet(
            self.tournament.format,
            self.pairings,
            self.placings,
            {} if self.tournament.is_night else self.tournament.rounds,
            {entry.id: entry.name for entry in self.entries},
            [entry.id for entry in self.entries],
            self.chances,
            bool(self.tournament.ended_at),
            focus,
        )

    @property
    def podium(self) -> list[Entry]:
        """A banned player is on none."""
        placed = (e for e in self.entries if e.place and e.place <= 3)
        fair = (entry for entry in placed if not any(player.banned for player in entry.players))
        return sorted(fair, key=lambda entry: entry.place or 0)

    @property
    def games_on(self) -> list[Played]:
        return [game for game in self.games if game.state in UNCONFIRMED | {State.ACCEPTED}]


def show(ctx: Context, which: str | int | None, *, afresh: bool = False) -> TournamentView:
    """Working the chances out `afresh` is slow."""
    tournament = roster.find(ctx, which)
    ladder, entries = ladders.find(ctx, tournament.ladder_id), roster.load(ctx, tournament)
    roles: list[Role] = ["card", "podium"]
    posts = {role: store.tournaments.post(ctx.db, tournament.id, role) for role in roles}
    view = TournamentView(tournament, ladder, ctx.now, entries, posts)
    if not tournament.started_at:
        return replace(view, entries=roster.seeded(ctx, ladder, entries))
    if tournament.is_night:
        played = store.tournaments.games(ctx.db, tournament.id)
        view = replace(view, games=played, placings=night.placings(entries, played))
    else:
        done = bracket.replay(ctx, tournament, entries)
        known = {entry.id: entry.chance for entry in entries if entry.chance is not None}
        if afresh and not done.layout.over:
            known = _chances(ctx, ladder, entries, done.event, done.layout.placings)
        view = replace(
            view,
            tournament=replace(tournament, rounds=dict(done.layout.rounds)),  # Even just begun.
            pairings=done.layout.pairings,
            placings=done.layout.placings,
            games=done.games,
            chances={} if done.layout.over else known,
            awaits_moderator=bool(done.conflicts),
        )
    return replace(view, upset=_upset(ctx, view.games)) if tournament.ended_at else view


def if_still_there(ctx: Context, tournament_id: int) -> TournamentView | None:
    if not store.tournaments.get(ctx.db, ctx.guild_id, tournament_id):
        return None
    return show(ctx, tournament_id, afresh=True)


def _chances(
    ctx: Context,
    ladder: Ladder,
    entries: Sequence[Entry],
    event: Event,
    placings: Sequence[Placing],
) -> dict[int, float]:
    alive = {placing.entrant for placing in placings if placing.alive}
    teams = {
        at: [p.id for p in entry.players] for at, entry in enumerate(entries) if entry.id in alive
    }
    beats = np.full((len(entries), len(entries)), 0.5)
    if pairs := [*combinations(teams, 2)]:
        first, second = np.array(pairs).T
        beats[first, second] = odds.chances(ctx, ladder, [[teams[a], teams[b]] for a, b in pairs])
        beats[second, first] = 1 - beats[first, second]
    return chances.of_winning(event, beats)


def _upset(ctx: Context, played: Sequence[Played]) -> Upset | None:
    wins = [
        (game.chances[side] * len(game.sides), game.chances[side], side, game.sides)
        for game in played
        if game.outcome and game.chances and len(game.chances) == len(game.sides)
        for side in range(len(game.sides))
        if game.outcome.won(side)
    ]
    if not wins or min(wins)[0] >= UPSET_BELOW:
        return None
    _share, chance, side, sides = min(wins)
    known = store.players.by_ids(ctx.db, ctx.guild_id, (p for team in sides for p in team))
    winners = [known[player] for player in sides[side]]
    return Upset(winners, [player for player in known.values() if player not in winners], chance)


class Mine(NamedTuple):
    view: TournamentView
    entry: Entry
    is_invited: bool
    game: GameView | None


def mine(ctx: Context, tournament_id: int) -> Mine:
    view, me = show(ctx, tournament_id), players.me(ctx)
    entry = roster.entry_of(view.entries, me) or entering.own_entry(ctx, view.tournament)
    own = [game for game in view.games_on if any(entry.id in side for side in game.billing.sides)]
    is_invited = me is not None and any(mate.id == me.id for mate in entry.awaited)
    return Mine(view, entry, is_invited, showing.show(ctx, own[-1].id) if own else None)


def note_post(ctx: Context, tournament_id: int, role: Role, shown: Post, was: Post | None) -> None:
    """Unless it has been posted afresh meanwhile, or deleted with its ladder."""
    is_there = store.tournaments.get(ctx.db, ctx.guild_id, tournament_id)
    if is_there and store.tournaments.post(ctx.db, tournament_id, role) == was:
        store.tournaments.set_post(ctx.db, tournament_id, role, shown)


def note_card(ctx: Context, tournament_id: int, shown: Post) -> None:
    """An organiser has posted it afresh, so its matches follow it to that channel."""
    tournament = roster.by_id(ctx, tournament_id)
    tournament.channel_id = shown.channel_id
    store.tournaments.save(ctx.db, tournament)
    store.tournaments.set_post(ctx.db, tournament_id, "card", shown)
    changed(ctx, Changed.BRACKET, tournament_id)


def note_chances(ctx: Context, view: TournamentView) -> None:
    for entry in view.entries:
        store.entrants.update(ctx.db, entry, chance=view.chances.get(entry.id))


def note_call(ctx: Context, tournament_id: int, starts_at: int | None) -> None:
    """Note for which start its entrants have been called to check in."""
    tournament = roster.by_id(ctx, tournament_id)
    tournament.called_for = starts_at
    store.tournaments.save(ctx.db, tournament)
