"""Turning members into players. Nobody registers, and every sighting refreshes a name."""

import re
from collections.abc import Sequence

from bot.errors import LadderError
from bot.ladder.act import Act, Person
from bot.ladder.model import Ladder
from bot.names import name_key, tidy
from bot.store import guilds, notices, players, ratings, tiers
from bot.store.players import Player
from bot.store.ratings import Standing

type Who = Person | int | str
"""A member; or, as a player may have no account, their id or what someone typed for them."""


class NeedsTeams(LadderError):
    def __init__(self, ladder: Ladder) -> None:
        size = ladder.config.team_size
        super().__init__(f"{ladder.name} is {size} against {size}. Try again with full teams.")
        self.ladder = ladder


def known(act: Act, person: Person) -> Player | None:
    player = players.by_user(act.db, act.guild_id, person.user_id)
    if player is None:
        return None
    current = player._replace(name=_name(person), absent=not person.in_server)
    if current != player:
        name, absent = current.name, current.absent
        players.update(act.db, player.id, name=name, name_key=name_key(name), absent=absent)
        notices.touch_panels(act.db, act.guild_id)
        if current.absent != player.absent:
            tiers.review(act.db, act.guild_id)
    return current


def _name(person: Person) -> str:
    return tidy(person.name) or "Player"


def me(act: Act) -> Player | None:
    return known(act, act.user) if act.user else None


def enrol(act: Act, who: Who) -> Player:
    if not isinstance(who, Person):
        return _recorded(act, who)
    if who.bot:
        raise LadderError(f"{who.name} is a bot, and bots can't play on the ladder.")
    if player := known(act, who):
        players.keep(act.db, [player.id])
        return player
    guilds.ensure(act.db, act.guild_id)
    return players.add(act.db, act.guild_id, who.user_id, _name(who), name_key(_name(who)))


def by_id(act: Act, player_id: int) -> Player:
    if not (player := players.by_ids(act.db, act.guild_id, [player_id]).get(player_id)):
        raise LadderError("That player isn't in this server's records.")
    return player


def live_standing(act: Act, ladder: Ladder, player: Player) -> Standing:
    """Someone who has yet to play stands at the ladder's starting values."""
    start = ladder.config.parameters
    newcomer = Standing(player, None, start.rating, start.rd, start.volatility, 0, 0, 0)
    return ratings.standing(act.db, ladder.id, ratings.LIVE, player.id) or newcomer


def as_member(act: Act, player_id: int) -> Person:
    player = by_id(act, player_id)
    return Person(
        player.user_id or 0, player.name, in_server=bool(player.user_id and not player.absent)
    )


def _recorded(act: Act, who: int | str) -> Player:
    if isinstance(who, int):
        return by_id(act, who)
    if picked := re.fullmatch(r"player:(\d{1,18})", who):
        return by_id(act, int(picked[1]))
    if account := re.fullmatch(r"\s*<@!?([1-8]?\d{1,18})>\s*", who):
        found = [*filter(None, [players.by_user(act.db, act.guild_id, int(account[1]))])]
    else:
        found = [p for p in suggestions(act, who) if name_key(p.name) == name_key(who)]
    if len(found) != 1:
        how_many = "Several players are" if found else "No player is"
        raise LadderError(f"{how_many} called “{who[:64]}”. Pick one from the suggestions.")
    return found[0]


def suggestions(act: Act, typed: str) -> list[Player]:
    return players.starting_with(act.db, act.guild_id, name_key(typed))


def look_up(act: Act, who: Who) -> Player:
    """Someone who must have played before."""
    caller = me(act)
    if not isinstance(who, Person):
        return _recorded(act, who)
    if not (player := caller if who == act.user else known(act, who)):
        raise unrated(act, who.user_id, who.name)
    return player


def unrated(act: Act, user_id: int | None, name: str) -> LadderError:
    if act.user and act.user.user_id == user_id:
        return LadderError("You have no matches on this ladder yet. Start with /challenge.")
    return LadderError(f"{name} has no matches on this ladder yet.")


def line_up(act: Act, sides: Sequence[Sequence[Who]], ladder: Ladder) -> list[list[Player]]:
    """Two full teams of different people, all of whom may play."""
    team_size = ladder.config.team_size
    if any(len(side) != team_size for side in sides):
        raise NeedsTeams(ladder)
    teams = [[enrol(act, who) for who in side] for side in sides]
    everyone = [*teams[0], *teams[1]]
    if len({player.id for player in everyone}) < len(everyone):
        alone = "Nobody can play against themselves. Pick another opponent."
        raise LadderError(alone if team_size == 1 else "Nobody can be in a match twice.")
    for player in everyone:
        check_may_play(player)
    return teams


def check_may_play(player: Player) -> None:
    if player.banned:
        raise LadderError(f"{player.name} is banned from this server's ladders.")
