"""A member's own data: a copy of it, and its erasure."""

import re
from typing import Any

from bot.errors import LadderError
from bot.files.dates import iso
from bot.files.reading import Entrant
from bot.ladder import accounts, corrections, fixtures, journal, ladders
from bot.ladder.act import Act
from bot.names import name_key
from bot.store import drafts, log, players, queue, ratings, tiers
from bot.store import fixtures as fixture_rows
from bot.store.players import Player

_NOTHING = "This server's ladders hold nothing about you."


def my_data(act: Act) -> dict[str, Any]:
    if not (player := players.by_user(act.db, act.guild_id, act.caller.user_id)):
        raise LadderError(_NOTHING)
    every = {ladder.id: ladder for ladder in ladders.every(act)}
    theirs = accounts.matches_of(act, player, view="match")
    known = players.by_ids(act.db, act.guild_id, {p for match in theirs for p in match.players})
    return {
        "discord_id": str(player.user_id),
        "name": player.name,
        "other_names": players.aliases_of(act.db, player.id),
        "banned": bool(player.banned),
        "roles_granted": [str(role_id) for _, role_id in granted_roles(act)],
        "queues": [every[ladder_id].name for ladder_id in queue.ladders_of(act.db, player.id)],
        "ratings": [
            {"ladder": ladder.name, "week_of": iso(ladder.calendar.start(int(entry["period"])))}
            | {name: entry[name].item() for name in ("rating", "rd", "volatility")}
            for ladder in every.values()
            for entry in ratings.histories(act.db, ladder.id, [player.id])
        ],
        "matches": [
            {
                "number": match.number,
                "ladder": every[match.ladder_id].name,
                "played_at": iso(match.played_at),
                "result": journal.with_names(corrections.told(match), known),
                "void": bool(match.void),
            }
            for match in theirs
        ],
        "challenges_and_reports": [
            {
                "ladder": every[f.ladder_id].name,
                "state": f.state,
                "players": [s.player.name for s in f.seats],
            }
            for f in fixture_rows.all_for(act.db, act.guild_id, player.id)
        ],
        "moderation_log": [
            {"at": iso(entry.at), "what": journal.spelled(act, entry.what), "reason": entry.reason}
            for entry in log.newest(act.db, act.guild_id)
            if player.id in (entry.actor_id, *journal.mentioned(entry.what))
        ],
    }


def granted_roles(act: Act, *, also_their_own: bool = False) -> list[tuple[int, int]]:
    """The ladder and the role, for each of the caller's tier roles."""
    return [
        (ladder.id, role_id)
        for ladder in ladders.every(act)
        for (user_id, role_id), state in tiers.holdings(act.db, ladder.id).items()
        if user_id == act.caller.user_id and (also_their_own or state != "theirs")
    ]


def erase(act: Act) -> None:
    """The matches stay, under no name, so that no opponent's rating changes."""
    user_id = act.caller.user_id
    player = players.by_user(act.db, act.guild_id, user_id)
    account = Entrant("", user_id).key
    if not player and account not in players.aliases(act.db, act.guild_id):
        raise LadderError(_NOTHING)
    names = [act.caller.name, account, str(user_id)]
    if player:
        names += [player.name, *players.aliases_of(act.db, player.id)]
        _anonymise(act, player)
    else:  # Their account was merged into another.
        for key in account, name_key(act.caller.name):
            players.drop_alias(act.db, act.guild_id, key)
    for ladder_id, role_id in granted_roles(act, also_their_own=True):
        tiers.set_holding(act.db, ladder_id, user_id, role_id, None)
    drafts.drop_all(act.db, act.guild_id)  # A file awaiting import may name them.

    spellings = (r"\s*".join(map(re.escape, name)) for name in sorted(names, key=len, reverse=True))
    mention = re.compile(rf"(?<![a-z0-9])(?:{'|'.join(spellings)})(?![a-z0-9])", re.IGNORECASE)
    for entry in log.newest(act.db, act.guild_id):
        if entry.reason and mention.search(entry.reason):
            log.reword(act.db, entry.id, mention.sub("[erased]", entry.reason))


def _anonymise(act: Act, player: Player) -> None:
    fixtures.call_off_unplayed(act, player.id)
    name = f"Former player {player.id}"
    players.update(act.db, player.id, user_id=None, name=name, name_key=name_key(name), erased=True)
    players.drop_aliases(act.db, player.id)
    accounts.withdraw(act, player)
