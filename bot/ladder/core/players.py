"""Turning members into players. Nobody registers, and every sighting refreshes a name."""

import re
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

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

MAX_GUEST_NAME = 32
"""As for a member's."""
_MENTION = re.compile(r"<[@#]|^@|^\d{15,}$")


class Guest(NamedTuple):
    """A name that is to be found among the guests, or to become one."""

    typed: str


class Guests(NamedTuple):
    """Any number of such names, parted by commas or on lines of their own."""

    typed: str


type Picked = Who | Guest | Guests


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


def enrol(ctx: Context, who: Who | Guest) -> Player:
    if isinstance(who, Guest):
        return guest_named(ctx, who.typed)
    if not isinstance(who, Person):
        return _recorded(ctx, who)
    if who.bot:
        raise LadderError(_("{name} is a bot, and bots can't play on the ladder.", name=who.name))
    if player := refresh(ctx, who):
        store.players.keep(ctx.db, [player.id])
        return player
    store.guilds.ensure(ctx.db, ctx.guild_id)
    return store.players.add(ctx.db, ctx.guild_id, who.user_id, _name(who), name_key(_name(who)))


def guest_named(ctx: Context, typed: str) -> Player:
    """However it is cased or spaced. A name that nobody has becomes a new guest."""
    if guest := known_guest(ctx, typed):
        return guest
    name, key = new_guest_name(ctx, typed), name_key(typed)
    for spent in store.players.called(ctx.db, ctx.guild_id, key, spent=True):
        store.players.update(ctx.db, spent.id, name=name)
        return spent._replace(name=name)
    store.guilds.ensure(ctx.db, ctx.guild_id)
    return store.players.add(ctx.db, ctx.guild_id, None, name, key)


def guests_named(ctx: Context, typed: str) -> list[Player]:
    """Commas or lines part the names, though an imported name may have a comma of its own."""
    names: list[str] = []
    for line in typed.splitlines():
        names += [line] if known_guest(ctx, line) else re.split(",| & | and ", line)
    return [guest_named(ctx, name) for name in names if tidy(name)]


def _bearers(ctx: Context, typed: str) -> list[Player]:
    """Those who have a name, and whoever has it through a link or a merge."""
    key = name_key(typed)
    heir = store.players.heir_to(ctx.db, ctx.guild_id, key)
    heirs = [by_id(ctx, heir)] if heir else []
    return [*heirs, *store.players.called(ctx.db, ctx.guild_id, key)]


def known_guest(ctx: Context, typed: str) -> Player | None:
    return next((player for player in _bearers(ctx, typed) if player.is_guest), None)


def new_guest_name(ctx: Context, typed: str) -> str:
    """As it would be kept, if a new guest may have it."""
    name = tidy(typed)
    if _MENTION.search(name):
        raise LadderError(
            _("That is a mention. Pick a member as a member, or type a guest's plain name.")
        )
    if not any(character.isalnum() for character in name):
        raise LadderError(_("Type the guest's name, with at least one letter or digit."))
    if len(name) > MAX_GUEST_NAME:
        raise LadderError(
            _("A guest's name can have up to {most} characters. Shorten it.", most=MAX_GUEST_NAME)
        )
    if "," in name or ":" in name:  # A list, or the label of a suggestion.
        raise LadderError(_("A guest's name can't have a comma or a colon. Type one plain name."))
    members = [
        player.name for player in _bearers(ctx, name) if player.user_id and not player.absent
    ]
    if ctx.user and name_key(ctx.user.name) == name_key(name):
        members.append(ctx.user.name)
    if members:
        raise LadderError(
            _(
                "“{typed}” is {member}, a member of this server. Pick them as a member. For a guest"
                " of the same name, add an initial.",
                typed=name,
                member=members[0],
            )
        )
    return name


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


def team_of(ctx: Context, side: Sequence[Picked]) -> list[Player]:
    team = []
    for who in side:
        team += guests_named(ctx, who.typed) if isinstance(who, Guests) else [enrol(ctx, who)]
    return team


def line_up(ctx: Context, sides: Sequence[Sequence[Picked]], ladder: Ladder) -> list[list[Player]]:
    """Full teams of different people, all of whom may play."""
    team_size = ladder.settings.team_size
    if len(sides) < ladder.settings.smallest_table:
        raise LadderError(
            _(
                "{ladder} is played at tables of {smallest} or more. Open one with /table.",
                ladder=ladder.name,
                smallest=ladder.settings.smallest_table,
            )
        )
    for member in (who for side in sides for who in side if isinstance(who, Person)):
        enrol(ctx, member)  # First, so that no new guest takes their name.
    teams = [team_of(ctx, side) for side in sides]
    if any(len(team) != team_size for team in teams):
        raise NeedsTeams(ladder)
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
