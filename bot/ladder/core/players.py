"""Turning members into players. Nobody registers, and every sighting refreshes a name."""

import re
from collections.abc import Sequence
from math import ceil

from bot import store
from bot.errors import LadderError
from bot.ladder.core.calendar import DAY
from bot.ladder.core.context import Context, Person
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder
from bot.names import name_key, tidy
from bot.records.players import Player
from bot.records.standings import LIVE, Standing
from bot.words import _, ngettext

type Who = Person | int | str
"""A member; or, as a player may have no account, their id or what someone typed for them."""


class NeedsTeams(LadderError):
    def __init__(self, ladder: Ladder) -> None:
        size = ladder.settings.team_size
        super().__init__(
            _(
                "{ladder} is {size} against {size}. Try again with full teams.",
                ladder=ladder.name,
                size=size,
            )
        )
        self.ladder = ladder


def known(ctx: Context, person: Person) -> Player | None:
    return store.players.by_user(ctx.db, ctx.guild_id, person.user_id)


def placeholder(ctx: Context, person: Person) -> Player | None:
    """What an erased member has become, if that is still known and they haven't come back."""
    player_id = store.erasures.placeholder_of(ctx.db, ctx.guild_id, person.user_id)
    if not player_id or known(ctx, person):
        return None
    return store.players.by_ids(ctx.db, ctx.guild_id, [player_id]).get(player_id)


def _as_seen(player: Player, person: Person) -> Player:
    return player._replace(name=_name(person), absent=not person.in_server)


def is_outdated(ctx: Context, person: Person) -> bool:
    player = known(ctx, person)
    return player is not None and player != _as_seen(player, person)


def refresh(ctx: Context, person: Person) -> Player | None:
    """Note a member's name, and whether they are still in the server."""
    if not (player := known(ctx, person)):
        return None
    current = _as_seen(player, person)
    if current != player:
        name, absent = current.name, current.absent
        store.players.update(ctx.db, player.id, name=name, name_key=name_key(name), absent=absent)
        changed(ctx, Changed.PLAYER_NAME if absent == player.absent else Changed.PLAYER_STATUS)
    return current


def _name(person: Person) -> str:
    return tidy(person.name) or "Player"


def me(ctx: Context) -> Player | None:
    return known(ctx, ctx.user) if ctx.user else None


def enrol(ctx: Context, who: Who) -> Player:
    if not isinstance(who, Person):
        return _recorded(ctx, who)
    if who.bot:
        raise LadderError(_("{name} is a bot, and bots can't play on the ladder.", name=who.name))
    if player := refresh(ctx, who):
        store.players.keep(ctx.db, [player.id])
        return player
    store.guilds.ensure(ctx.db, ctx.guild_id)
    return store.players.add(ctx.db, ctx.guild_id, who.user_id, _name(who), name_key(_name(who)))


def by_id(ctx: Context, player_id: int) -> Player:
    if not (player := store.players.by_ids(ctx.db, ctx.guild_id, [player_id]).get(player_id)):
        raise LadderError(_("That player isn't in this server's records."))
    return player


def live_standing(ctx: Context, ladder: Ladder, player: Player) -> Standing:
    """Someone who has yet to play stands at the ladder's starting values."""
    start = ladder.settings.parameters
    newcomer = Standing(
        player,
        None,
        start.rating,
        start.rd,
        start.volatility,
        0,
        0,
        0,
        team_size=ladder.settings.team_size,
    )
    return store.ratings.standing(ctx.db, ladder.id, LIVE, player.id) or newcomer


def as_member(ctx: Context, player_id: int) -> Person:
    player = by_id(ctx, player_id)
    return Person(
        player.user_id or 0, player.name, in_server=bool(player.user_id and not player.absent)
    )


def _recorded(ctx: Context, who: int | str) -> Player:
    if isinstance(who, int):
        return by_id(ctx, who)
    if picked := re.fullmatch(r"player:(\d{1,18})", who):
        return by_id(ctx, int(picked[1]))
    if account := re.fullmatch(r"\s*<@!?([1-8]?\d{1,18})>\s*", who):
        found = [*filter(None, [store.players.by_user(ctx.db, ctx.guild_id, int(account[1]))])]
    else:
        found = [p for p in suggestions(ctx, who) if name_key(p.name) == name_key(who)]
    if not found:
        raise LadderError(
            _("No player is called “{name}”. Pick one from the suggestions.", name=who[:64])
        )
    if len(found) > 1:
        raise LadderError(
            _("Several players are called “{name}”. Pick one from the suggestions.", name=who[:64])
        )
    return found[0]


def suggestions(ctx: Context, typed: str) -> list[Player]:
    return store.players.starting_with(ctx.db, ctx.guild_id, name_key(typed))


def look_up(ctx: Context, who: Who) -> Player:
    """Someone who must have played before."""
    if not isinstance(who, Person):
        return _recorded(ctx, who)
    if not (player := known(ctx, who)):
        raise unrated(ctx, who.user_id, who.name)
    return player


def unrated(ctx: Context, user_id: int | None, name: str) -> LadderError:
    if ctx.user and ctx.user.user_id == user_id:
        return LadderError(_("You have no matches on this ladder yet. Start with /challenge."))
    return LadderError(_("{name} has no matches on this ladder yet.", name=name))


def line_up(ctx: Context, sides: Sequence[Sequence[Who]], ladder: Ladder) -> list[list[Player]]:
    """Full teams of different people, all of whom may play."""
    team_size = ladder.settings.team_size
    if any(len(side) != team_size for side in sides):
        raise NeedsTeams(ladder)
    teams = [[enrol(ctx, who) for who in side] for side in sides]
    everyone = [player for team in teams for player in team]
    if len({player.id for player in everyone}) < len(everyone):
        alone = _("Nobody can play against themselves. Pick another opponent.")
        raise LadderError(alone if team_size == 1 else _("Nobody can be in a match twice."))
    for player in everyone:
        check_may_play(ctx, player)
    return teams


def check_may_play(ctx: Context, player: Player) -> None:
    if player.banned:
        raise LadderError(_("{name} is banned from this server's ladders.", name=player.name))
    until = store.erasures.barred_until(ctx.db, ctx.guild_id, player.user_id or 0)
    if until > ctx.now:
        raise LadderError(
            ngettext(
                "{name} can play on this server's ladders again in {count:,} day.",
                "{name} can play on this server's ladders again in {count:,} days.",
                ceil((until - ctx.now) / DAY),
                name=player.name,
            )
        )


def check_in_server(person: Person) -> None:
    if not person.in_server:
        raise LadderError(_("{name} isn't in this server.", name=person.name))
