"""A member's own data: a copy of it."""

from typing import Any

from bot import store
from bot.errors import LadderError
from bot.files.contents import Entrant
from bot.files.dates import iso
from bot.ladder.core import guests, ladders, log, matches, players
from bot.ladder.core.context import Context
from bot.names import name_key
from bot.records.matches import Match
from bot.records.players import Player
from bot.words import Words, _, render


def my_data(ctx: Context) -> dict[str, Any]:
    if not (player := store.players.by_user(ctx.db, ctx.guild_id, ctx.caller.user_id)):
        if merged_into(ctx, ctx.caller.user_id):
            return {"discord_id": str(ctx.caller.user_id), "merged_into_another_player": True}
        raise LadderError(nothing_held(ctx))
    every = {ladder.id: ladder for ladder in ladders.every(ctx)}
    theirs = matches.matches_of(ctx, player, view="match")
    return {
        "discord_id": str(player.user_id),
        "name": player.name,
        "other_names": _other_names(ctx, player),
        "banned": bool(player.banned),
        "roles_granted": [str(role_id) for _, role_id in granted_roles(ctx)],
        "queues": [
            every[ladder_id].name for ladder_id in store.queue.ladders_of(ctx.db, player.id)
        ],
        "queue_parties": [
            every[ladder_id].name
            for ladder_id in store.parties.ladders_of(ctx.db, player.id)
            if ladder_id in every
        ],
        "missed_ready_checks": [iso(at) for at in store.queue.misses(ctx.db, player.id)],
        "tournaments": store.entrants.of_player(ctx.db, player.id),
        "hidden_on_public_pages": bool(player.hidden),
        "reminders": not player.muted,
        "away": [
            {"from": iso(absence.since), "until": iso(absence.until)}
            for absence in store.availability.absences_of(ctx.db, player.id)
        ],
        "challenges_not_accepted": [
            {"at": iso(at), "ignored": bool(ignored)}
            for at, ignored in store.availability.refusals_of(ctx.db, player.id)
        ],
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
            | _own_finish(match, player)
            for match, result in zip(theirs, matches.told(ctx, theirs), strict=True)
        ],
        "challenges_and_reports": [
            {
                "ladder": every[f.ladder_id].name,
                "state": f.state,
                "players": [s.player.name for s in f.seats],
            }
            for f in store.games.all_for(ctx.db, ctx.guild_id, player.id)
            if f.ladder_id in every  # A deleted ladder's may be yet to be swept away.
        ],
        "claims": [
            {"at": iso(one.at), "guest": players.by_id(ctx, one.guest_id).name, "state": one.state}
            for one in guests.claims(ctx, member_id=player.id)
        ],
        "moderation_log": [
            {"at": iso(entry.at), "what": render(entry.what), "reason": entry.reason}
            for entry in log.entries(ctx)
            if entry.actor == player or player.id in entry.about
        ],
    }


def _own_finish(match: Match, player: Player) -> dict[str, float | None]:
    """A result in a few words may not reach their name."""
    side, points = match.side_of(player.id), match.outcome.points
    finish = {"place": match.places[side], "sides": len(match.sides)}
    return {**finish, "points": points[side]} if points else {**finish}


def granted_roles(ctx: Context) -> list[tuple[int, int]]:
    return roles_of(ctx, ctx.caller.user_id)


def roles_of(ctx: Context, member: int, *, also_their_own: bool = False) -> list[tuple[int, int]]:
    """The ladder and the role, for each of a member's tier roles."""
    return [
        (ladder.id, role_id)
        for ladder in ladders.every(ctx)
        for (user_id, role_id), state in store.tiers.holdings(ctx.db, ladder.id).items()
        if user_id == member and (also_their_own or state != "theirs")
    ]


def merged_into(ctx: Context, user_id: int) -> int | None:
    """Format 1 kept a merged account only as an alias of the player who took it over."""
    return store.players.with_alias(ctx.db, ctx.guild_id, Entrant("", user_id).key)


def guests_merged_into(ctx: Context, player: Player) -> list[Player]:
    """Imported names that staff have said are theirs. Another account speaks for itself."""
    theirs = {player.id}
    for merge in reversed(store.merges.of_guild(ctx.db, ctx.guild_id)):
        if merge.target in theirs:
            theirs.add(merge.source)
    found = store.players.by_ids(ctx.db, ctx.guild_id, theirs - {player.id}).values()
    return [source for source in found if source.is_guest]


def unlinked_namesake(ctx: Context) -> Words | None:
    """Anyone can take any nickname, so only staff can say that an imported name is theirs."""
    me = players.me(ctx)
    earlier = [name for name, _since in store.players.names_of(ctx.db, me)] if me else []
    for name in ctx.caller.name, *earlier:
        for guest in players.suggestions(ctx, name):
            if guest.is_guest and name_key(guest.name) == name_key(name):
                return _(
                    "A guest called {name} isn't linked to your account. If that is"
                    " you, /claim it, or ask a moderator to link it with /mod merge. Erasing then"
                    " removes it too.",
                    name=guest.name,
                )
    return None


def nothing_held(ctx: Context) -> Words:
    return unlinked_namesake(ctx) or _("This server's ladders hold nothing about you.")


def _other_names(ctx: Context, player: Player) -> list[str]:
    identities = player, *guests_merged_into(ctx, player)
    names = {name for one in identities for name, _since in store.players.names_of(ctx.db, one)}
    return sorted(names - {player.name})
