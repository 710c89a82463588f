import logging
import os

import pytest
import simcord
from hypothesis import settings

from bot.app import create_bot
from tests.support.discord_rules import DiscordRules
from tests.support.world import World

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# simcord otherwise waits 50 ms after each action.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    """Each test gets its own database, and sees none of the developer's settings."""
    for name in list(os.environ):
        if name.startswith(("LADDER_", "DISCORD_")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LADDER_DATABASE", str(tmp_path / "ladder.db"))
    return tmp_path / "ladder.db"


@pytest.fixture
def discord_rules(monkeypatch):
    """The bot survives most refusals, so a broken rule fails the test at its end."""
    rules = DiscordRules(monkeypatch)
    yield rules
    assert rules.take_broken() == []


@pytest.fixture
async def simcord_bot(database, discord_rules):
    bot = create_bot()
    yield bot
    await bot.close()


@pytest.fixture
async def world(simcord_env, caplog):
    world = World(simcord_env)
    await world.begin()
    yield world
    await world.bot.close()
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert world.expects_errors or not errors


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=14, help="How often to SIGKILL the real process.")
