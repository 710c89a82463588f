"""Keeping up with who is in a server, and whether the bot is, without privileged intents."""

from collections.abc import Collection, Sequence

from bot import store
from bot.ladder.core import players
from bot.ladder.core.calendar import DAY, HOUR
from bot.ladder.core.context import Context, Person
from bot.records.chores import ChoreKind
from bot.records.players import Player
from bot.store.engine.connection import Connection

GRACE = 30 * DAY
ROUND_EVERY = 6 * HOUR
NEWLY_JOINED = 7 * DAY
"""For how long a server that added the bot while it was offline is still greeted."""
BATCH = 100
"""The most members that Discord returns for one query."""


def next_to_check(ctx: Context) -> list[Player]:
    after = store.guilds.members_checked(ctx.db, ctx.guild_id)
    return store.players.members_after(ctx.db, ctx.guild_id, after, BATCH)


def checked(
    ctx: Context, application_id: int, asked: Sequence[Player], present: Sequence[Person]
) -> None:
    found = {person.user_id: person for person in present}
    for player in asked:
        assert player.user_id
        players.refresh(
            ctx, found.get(player.user_id, Person(player.user_id, player.name, in_server=False))
        )
    more = len(asked) == BATCH
    store.guilds.set_members_checked(ctx.db, ctx.guild_id, (asked[-1].user_id or 0) if more else 0)
    store.guilds.set_application(ctx.db, ctx.guild_id, application_id)
    check_again(ctx, 0 if more else ROUND_EVERY)


def check_again(ctx: Context, after: int) -> None:
    store.chores.schedule(ctx.db, ChoreKind.MEMBERS, ctx.guild_id, ctx.guild_id, ctx.now + after)


def take_stock(
    db: Connection,
    now: int,
    application_id: int,
    present: Collection[int],
    gone: Collection[int],
    joined: Collection[int],
) -> None:
    """Start or stop the countdown to deletion, and have a hello said where one is owed."""
    with db.writing():
        for guild_id in joined:
            store.guilds.add_new(db, guild_id)
        for guild_id in {*store.guilds.owed_a_hello(db)} & {*present}:
            store.chores.schedule(db, ChoreKind.HELLO, guild_id, guild_id)
        seen = store.guilds.applications(db)
        for guild_id in seen.keys() & {*present, *gone}:
            if seen[guild_id] != application_id:
                store.guilds.set_application(db, guild_id, application_id)
            if guild_id in present:
                store.chores.cancel(db, ChoreKind.PURGE, guild_id)
            elif not store.chores.get(db, ChoreKind.PURGE, guild_id):
                store.chores.schedule(db, ChoreKind.PURGE, guild_id, guild_id, now + GRACE)


def hello_owed(ctx: Context) -> int | None:
    """None if not; else the channel in which it may have been posted already, or 0."""
    if store.ladders.of_guild(ctx.db, ctx.guild_id):
        return None
    return store.guilds.hello_in(ctx.db, ctx.guild_id)


def note_hello(ctx: Context, trying_in: int | None) -> None:
    """None once it is dealt with."""
    store.guilds.set_hello_in(ctx.db, ctx.guild_id, trying_in)


def servers_of(db: Connection, application_id: int) -> list[int]:
    """Those in which this bot was the last to be seen."""
    return [
        guild for guild, seen in store.guilds.applications(db).items() if seen == application_id
    ]


def purge(ctx: Context, application_id: int) -> None:
    """A long job. A bot with another token knows nothing of this server, and leaves it alone."""
    if store.guilds.application(ctx.db, ctx.guild_id) != application_id:
        with ctx.db.writing():
            store.chores.schedule(
                ctx.db, ChoreKind.PURGE, ctx.guild_id, ctx.guild_id, ctx.now + DAY
            )
        return
    more = True
    with ctx.db.sole_long_job(ctx.guild_id):
        while more:
            with ctx.db.writing_a_part():
                more = store.guilds.delete_some(ctx.db, ctx.guild_id)
