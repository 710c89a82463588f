"""How the bot runs a rule: in a transaction, on another thread, at the time by Discord's clock."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Concatenate

from bot.ladder.core.context import Context, Person
from bot.ladder.replay import catching_up
from bot.ladder.replay.ratings import repair
from bot.records.chores import ChoreKind
from bot.store.engine.connection import Connection, storage_trouble
from bot.store.engine.database import Database, Work
from bot.words import speaking, spoken

__all__ = ["Rule", "Service", "storage_trouble"]

type Rule[**P, T] = Callable[Concatenate[Context, P], T]


class _Behind(Exception):
    """A week has ended or a name has changed, which has to be written before anything is read."""


def _in_this_language[T](work: Work[T]) -> Work[T]:
    """On whichever thread it runs: a typed time, for one, is read in the member's language."""
    return speaking(spoken().code)(work)


@dataclass(frozen=True, slots=True)
class Service:
    database: Database
    now: int
    guild_id: int
    channel_id: int | None = None
    user: Person | None = None
    seen: Collection[Person] = ()
    """The caller and whoever they named, whose stored names are brought up to date."""
    thread_id: int | None = None
    woken: set[ChoreKind] = field(default_factory=set)
    """The chores that its writes have asked for, and that should not wait for the tick."""

    def _context(self, db: Connection) -> Context:
        return Context(
            db,
            self.now,
            self.guild_id,
            self.channel_id,
            self.user,
            self.thread_id,
            woken=self.woken,
        )

    async def read[**P, T](self, rule: Rule[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """On a connection that can't write."""
        return await self._read(self.database.read, lambda ctx: rule(ctx, *args, **kwargs))

    async def _read[T](
        self, run: Callable[[Work[T]], Awaitable[T]], rule: Callable[[Context], T]
    ) -> T:
        def work(db: Connection, *, caught_up: bool = False) -> T:
            ctx = self._context(db)
            with db.reading():
                if not caught_up and catching_up.is_behind(ctx, self.seen):
                    raise _Behind
                return rule(ctx)

        try:
            return await run(_in_this_language(work))
        except _Behind:
            await self.write(lambda ctx: None)  # Every write begins by catching up.
        return await run(_in_this_language(partial(work, caught_up=True)))

    async def write[**P, T](self, rule: Rule[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """On disk, and replayed, by the time it returns."""

        def work(db: Connection) -> tuple[Context, T]:
            ctx = self._context(db)
            with catching_up.writing(ctx, self.seen):
                return ctx, rule(ctx, *args, **kwargs)

        def finish(ladder_id: int, db: Connection) -> None:
            repair(replace(ctx, db=db), ladder_id)

        ctx, answer = await self.database.write(_in_this_language(work))
        for ladder_id in ctx.unrepaired:
            await self._long_job(partial(finish, ladder_id))
        return answer

    async def jot[**P, T](self, rule: Rule[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Write bookkeeping that a power cut may take back, without waiting for the disk."""

        def work(db: Connection) -> T:
            ctx = self._context(db)
            with catching_up.writing(ctx, durable=False):
                return rule(ctx, *args, **kwargs)

        return await self.database.write(work)

    async def long_job[**P, T](self, rule: Rule[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """For a slow rule, which opens its own transactions."""
        return await self._long_job(lambda db: rule(self._context(db), *args, **kwargs))

    async def long_read[**P, T](self, rule: Rule[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._read(self._long_job, lambda ctx: rule(ctx, *args, **kwargs))

    async def _long_job[T](self, work: Work[T]) -> T:
        return await self.database.long_job(_in_this_language(work), self.guild_id)
