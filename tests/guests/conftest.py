import pytest


@pytest.fixture
async def doubles(world):
    await world.run(world.boss, "ladder settings", team_size=2)
    return world


@pytest.fixture
async def ref(world):
    """A referee of the default ladder, with no permissions."""
    role = world.guild.create_role("Referee")
    await world.run(world.boss, "ladder settings", referee_role=role)
    return world.guild.add_member(world.env.create_user("Ref"), roles=[role])
