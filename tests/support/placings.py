"""Matches of many sides, put straight on record."""

from bot import store
from bot.ladder.core import ladders, matches, players
from bot.ladder.core.context import Person
from bot.ladder.play import games, recording
from bot.records.games import Game, State
from bot.records.matches import Outcome


async def write(world, rule):
    with world.env.time_context():
        return await world.bot.service(world.guild.id).write(rule)


def _who(one):
    return players.Guest(one) if isinstance(one, str) else Person(one.id, one.name)


async def finished(world, *sides, places=None, points=None, card=True):
    """Each side is a member, a guest's name or a list of them; best first, unless told."""

    def record(ctx):
        ladder = ladders.playable(ctx, None)
        listed = (side if isinstance(side, list) else [side] for side in sides)
        teams = [[players.enrol(ctx, _who(one)) for one in side] for side in listed]
        game = Game(ctx.guild_id, ladder.id, "moderator", games.seats_for(ctx, teams))
        game.state, game.played_at = State.ACCEPTED, ctx.now
        game.outcome = Outcome(places or tuple(range(1, len(sides) + 1)))
        if points:
            game.outcome = Outcome.by_points(points, low_wins=ladder.settings.low_points_win)
        store.games.save(ctx.db, game)
        match = recording.count(ctx, game, ladder, ruled=True)
        if not card:  # As for an imported match.
            ctx.db.run("DELETE FROM game WHERE id = ?", game.id)
        return match

    return await write(world, record)


async def in_full(world, number=1):
    """Each side's names, and its place."""

    def read(ctx):
        match = matches.numbered(ctx, str(number))
        for game in store.games.of_matches(ctx.db, ctx.guild_id, [number]):
            assert (game.sides, game.outcome) == (match.sides, match.outcome)
        teams = ("&".join(players.by_id(ctx, p).name for p in side) for side in match.sides)
        return " ".join(f"{n}:{team}" for n, team in sorted(zip(match.places, teams, strict=True)))

    return await world.ask(read)
