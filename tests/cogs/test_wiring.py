"""Mistakes in adding a component or a chore stop the bot from starting."""

import pytest

from bot.records.chores import ChoreKind
from cogs.common.cog import LadderCog, chore, component
from cogs.common.router import Audience


async def test_a_component_cannot_replace_another(world):
    class Rival(LadderCog):
        @component("accept", Audience.EVERYONE)
        async def accept(self, call): ...

    with pytest.raises(ValueError, match="Two components are called accept"):
        await world.bot.add_cog(Rival(world.bot))


async def test_each_kind_of_chore_has_exactly_one_handler(world):
    class Rival(LadderCog):
        @chore(ChoreKind.CLOSE)
        async def close(self, service, subject): ...

    with pytest.raises(ValueError, match="close chore has two handlers"):
        await world.bot.add_cog(Rival(world.bot))
    del world.bot.ticker.handlers[ChoreKind.PURGE]
    with pytest.raises(ValueError, match="no handler: purge"):
        world.bot.ticker.check_handlers()


async def test_no_topic_of_a_group_hides_a_method_of_another(world):
    for name in "Moderators", "Organisers":
        topics = [t for t in type(world.bot.get_cog(name)).__bases__ if issubclass(t, LadderCog)]
        methods = [m for t in topics for m in vars(t) if m[:2] != "__" and m != "cog_load"]
        assert len(topics) > 1 and len(methods) == len(set(methods))
