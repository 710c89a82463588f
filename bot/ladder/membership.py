"""Keeping up with who is in a server, and whether the bot is, without privileged intents."""

from collections.abc import Collection, Sequence

from bot.ladder import people
from bot.ladder.act import Act, Person
from bot.ladder.weeks import DAY, HOUR
from bot.store import chores, guilds, players
from bot.store.chores import Kind
from bot.store.connection import Connection
from bot.store.players import Player

GRACE = 30 * DAY
ROUND_EVERY = 6 * HOUR
BATCH = 100
"""The most members that Discord returns for one query."""


def next_to_check(act: Act) -> list[Player]:
    after = guilds.members_checked(act.db, act.guild_id)
    return players.members_after(act.db, act.guild_id, after, BATCH)


def checked(
    act: Act, application_id: int, asked: Sequence[Player], present: Sequence[Person]
) -> None:
    found = {person.user_id: person for person in present}
    for player in asked:
        assert player.user_id
        people.known(
            act, found.get(player.user_id, Person(player.user_id, player.name, in_server=False))
        )
    more = len(asked) == BATCH
    guilds.set_members_checked(act.db, act.guild_id, (asked[-1].user_id or 0) if more else 0)
    guilds.set_application(act.db, act.guild_id, application_id)
    check_again(act, 0 if more else ROUND_EVERY)


def check_again(act: Act, after: int) -> None:
    chores.schedule(act.db, Kind.MEMBERS, act.guild_id, act.guild_id, act.now + after)


def take_stock(
    db: Connection, now: int, application_id: int, present: Collection[int], gone: Collection[int]
) -> None:
    """Start or stop the countdown to deletion."""
    seen = guilds.applications(db)
    for guild_id in seen.keys() & {*present, *gone}:
        if seen[guild_id] != application_id:
            guilds.set_application(db, guild_id, application_id)
        if guild_id in present:
            chores.cancel(db, Kind.PURGE, guild_id)
        elif not chores.get(db, Kind.PURGE, guild_id):
            chores.schedule(db, Kind.PURGE, guild_id, guild_id, now + GRACE)


def purge(act: Act, application_id: int) -> None:
    """A long job. A bot with another token knows nothing of this server, and leaves it alone."""
    if guilds.application(act.db, act.guild_id) != application_id:
        with act.db.writing():
            chores.schedule(act.db, Kind.PURGE, act.guild_id, act.guild_id, act.now + DAY)
        return
    more = True
    with act.db.sole_long_job(act.guild_id):
        while more:
            with act.db.writing_a_part():
                more = guilds.delete_some(act.db, act.guild_id)
