"""A member's own data: a copy of it."""

from typing import Any

from bot import store
from bot.errors import LadderError
from bot.files.dates import iso
from bot.ladder.core import ladders, log, matches
from bot.ladder.core.context import Context
from bot.words import _, render

NOTHING_HELD = _("This server's ladders hold nothing about you.")


def my_data(ctx: Context) -> dict[str, Any]:
    if not (player := store.players.by_user(ctx.db, ctx.guild_id, ctx.caller.user_id)):
        raise LadderError(NOTHING_HELD)
    every = {ladder.id: ladder for ladder in ladders.every(ctx)}
    theirs = matches.matches_of(ctx, player, view="match")
    return {
        "discord_id": str(player.user_id),
        "name": player.name,
        "other_names": store.players.aliases_of(ctx.db, player.id),
        "banned": bool(player.banned),
        "roles_granted": [str(role_id) for _, role_id in granted_roles(ctx)],
        "queues": [
            every[ladder_id].name for ladder_id in store.queue.ladders_of(ctx.db, player.id)
        ],
        "missed_ready_checks": [iso(at) for at in store.queue.misses(ctx.db, player.id)],
        "ratings": [
            {"ladder": ladder.name, "week_of": iso(ladder.calendar.start(int(entry["period"])))}
            | {name: entry[name].item() for name in ("rating", "rd", "volatility")}
            for ladder in every.values()
            for entry in store.ratings.histories(ctx.db, ladder.id, [player.id])
        ],
        "matches": [
            {
                "number": match.number,
                "ladder": every[match.ladder_id].name,
                "played_at": iso(match.played_at),
                "result": render(result),
                "void": bool(match.void),
            }
            for match, result in zip(theirs, matches.told(ctx, theirs), strict=True)
        ],
        "challenges_and_reports": [
            {
                "ladder": every[f.ladder_id].name,
                "state": f.state,
                "players": [s.player.name for s in f.seats],
            }
            for f in store.games.all_for(ctx.db, ctx.guild_id, player.id)
        ],
        "moderation_log": [
            {"at": iso(entry.at), "what": render(entry.what), "reason": entry.reason}
            for entry in log.entries(ctx)
            if entry.actor == player or player.id in entry.about
        ],
    }


def granted_roles(ctx: Context, *, also_their_own: bool = False) -> list[tuple[int, int]]:
    """The ladder and the role, for each of the caller's tier roles."""
    return [
        (ladder.id, role_id)
        for ladder in ladders.every(ctx)
        for (user_id, role_id), state in store.tiers.holdings(ctx.db, ladder.id).items()
        if user_id == ctx.caller.user_id and (also_their_own or state != "theirs")
    ]
