"""How the bot runs a rule: in a transaction, on another thread, at the time by its clock."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Concatenate

from bot.ladder.act import Act, Person
from bot.ladder.rerating import repair
from bot.store.connection import Connection
from bot.store.database import Database

type Rule[**P, T] = Callable[Concatenate[Act, P], T]


@dataclass(frozen=True, slots=True)
class Service:
    database: Database
    now: int
    guild_id: int
    channel_id: int | None = None
    user: Person | None = None

    def _act(self, db: Connection) -> Act:
        return Act(db, self.now, self.guild_id, self.channel_id, self.user)

    async def read[**P, T](self, rule: Rule[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.database.read(lambda db: rule(self._act(db), *args, **kwargs))

    async def write[**P, T](self, rule: Rule[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """On disk, and replayed, by the time it returns."""

        def work(db: Connection) -> tuple[Act, T]:
            act = self._act(db)
            return act, rule(act, *args, **kwargs)

        def finish(ladder_id: int, db: Connection) -> None:
            repair(replace(act, db=db), ladder_id)

        act, answer = await self.database.write(work)
        for ladder_id in act.unrepaired:
            await self.database.long_job(partial(finish, ladder_id))
        return answer

    async def jot[**P, T](self, rule: Rule[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Write bookkeeping that a power cut may take back, without waiting for the disk."""
        return await self.database.write(
            lambda db: rule(self._act(db), *args, **kwargs), durable=False
        )

    async def long_job[**P, T](self, rule: Rule[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """For a slow rule, which opens its own transactions."""
        return await self.database.long_job(lambda db: rule(self._act(db), *args, **kwargs))

    async def long_read[**P, T](self, rule: Rule[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        def work(act: Act) -> T:
            with act.db.reading():
                return rule(act, *args, **kwargs)

        return await self.long_job(work)
