"""Visiting the pages, served on loopback from the test's own database."""

from contextlib import asynccontextmanager

import aiohttp

from bot.ladder.staff import publishing
from bot.settings import load_settings
from bot.web.site import serving


async def published(world, ladder=None):
    """Its path."""
    with world.env.time_context():
        return (await world.bot.service(world.guild.id).write(publishing.publish, ladder)).path


@asynccontextmanager
async def visitor(world, **settings):
    """For as long as the block lasts."""
    settings = load_settings().model_copy(update={"web_port": 0, **settings})
    async with (
        serving(settings, lambda: world.now) as address,
        aiohttp.ClientSession(address) as session,
    ):
        yield Visitor(session, address)


class Visitor:
    def __init__(self, session, address):
        self.session, self.address = session, address

    async def get(self, path, **options):
        async with self.session.get(path, **options) as response:
            response.body = await response.text()
        return response

    async def text(self, path):
        response = await self.get(path)
        assert response.status == 200, response.body
        return response.body
