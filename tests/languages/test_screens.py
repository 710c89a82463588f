"""Every command, button, menu and form: in the right language, whole, and within Discord's limits.

Each text is as long as its longest translation, and each name as long as it can be.
"""

import re
import sqlite3
from contextlib import closing
from copy import deepcopy
from html import unescape

import pytest

from bot.charts.canvas import Canvas
from bot.ladder.core import ladders
from bot.words import LANGUAGES, render
from tests.cogs import audiences
from tests.cogs.audiences import COMMANDS, COMPONENTS
from tests.cogs.test_permissions import every_command, guesses, name_of, scenes_for, use
from tests.cogs.test_permissions import world as world
from tests.support import tables, tournaments
from tests.support.languages import CYRILLIC, GREEK, LADDERS, set_language, use_made_up_languages
from tests.support.web import published, visitor
from tests.support.world import WEEK

EPHEMERAL = 64
SHOWN = {"content", "title", "description", "name", "text", "label", "placeholder"}
NO_WORDS = re.compile(r"<t:\d+:\w>|https?://\S+|`[^`]*`|/[a-z][a-z -]*\*\*")
TYPED = "Cup|[Ss]ecret(.?.one| two)?|f\\.csv|Zed|Gran|Tier|date|winner|loser"
KNOWN = re.compile("|".join([r"[A-Z]\w+/[\w/ ]+|UTC", TYPED, *map(re.escape, LANGUAGES.values())]))
"""Time zones, what the scenes typed, and languages."""


def longest_name(number):
    """Escaping doubles it."""
    return f"{number % 10**4:_>32}"


def texts(payload, key=None):
    if isinstance(payload, dict):
        for name, value in payload.items():
            yield from texts(value, "text" if name == "value" and "inline" in payload else name)
    elif isinstance(payload, list):
        for part in payload:
            yield from texts(part, key)
    elif isinstance(payload, str) and key in SHOWN:
        yield payload


def untranslated(shown):
    return re.findall(r"[A-Za-z]{2,}", KNOWN.sub("", NO_WORDS.sub("", shown)))


def on_screen(world):
    channels = world.env.backend.messages.values()
    return {key: deepcopy(message) for channel in channels for key, message in channel.items()}


def words_of(message):
    parts = [{"content": message.content}, message.embeds, message.components, message.attachments]
    return "\n".join(texts(parts))


def is_private(message):
    return bool(message.flags & EPHEMERAL)


class Reader:
    """Reads whatever appears once the languages have changed."""

    async def begin(self, world, database, monkeypatch):
        self.world, self.drawn = world, []
        for member in world.env.backend.get_guild(world.guild.id).members.values():
            member.nick = longest_name(member.user_id)
        for ladder in await world.ask(ladders.every):
            if ladder.row.state == "open":
                await set_language(world, LADDERS, ladder.id)
        with closing(sqlite3.connect(database)) as db, db:
            db.create_function("longest", 1, longest_name)
            db.execute("UPDATE player SET name = longest(coalesce(user_id, id))")
            db.execute("UPDATE ladder SET name = '________' || longest(id)")
        use_made_up_languages(monkeypatch)
        draw = Canvas.text

        def noting(canvas, x, y, text, *style, **more):
            self.drawn.append(render(text))
            return draw(canvas, x, y, text, *style, **more)

        monkeypatch.setattr(Canvas, "text", noting)
        self.before = on_screen(world)
        return self

    async def check(self, reply, component=None):
        """A component is used on a public stand-in for its card, which may really be private."""
        await self.world.tick()
        public = str([m.components for m in self.before.values() if not is_private(m)])
        on_a_private_card = component and not re.search(f"'{component}[:']", public)
        stand_in = component and min(on_screen(self.world).keys() - self.before.keys())
        new = [(True, "\n".join(texts(reply.modal)))] if reply.modal else []
        for key, message in on_screen(self.world).items():
            unchanged = key in self.before and words_of(self.before[key]) == words_of(message)
            if key == stand_in and not (message.embeds or message.content):
                continue
            if not unchanged:
                unsure = key == stand_in and on_a_private_card
                new.append((None if unsure else is_private(message), words_of(message)))
        assert new or reply.deferred
        for private, shown in new:
            assert not untranslated(shown), shown
            assert not set(shown) & set({True: GREEK, False: CYRILLIC, None: ""}[private]), shown
        assert not untranslated("\n".join(self.drawn))


@pytest.mark.parametrize("name", COMMANDS)
async def test_a_command(world, database, monkeypatch, name):
    options = guesses(every_command(world)[name], world.ben, world.guild.create_role("1"))
    served = COMMANDS[name].served
    reader = await Reader().begin(world, database, monkeypatch)
    await reader.check(
        await world.run(getattr(world, "ann" if served == "ben" else served), name, **options)
    )


WORDED_BY_THE_SCENE = "pick-again", "set-up-agreed"
"""A kept form, and a draft that puts the ladder back into English."""


@pytest.mark.parametrize(
    "row", [row for row in COMPONENTS if name_of(row) not in WORDED_BY_THE_SCENE]
)
async def test_a_component(world, database, monkeypatch, row):
    ids = {scene: await audiences.scene(scene)(world) for scene in scenes_for(row)}
    await world.tick()
    reader = await Reader().begin(world, database, monkeypatch)
    reply = await use(world, getattr(world, COMPONENTS[row].served), world.channel, row, ids)
    await reader.check(reply, name_of(row))


async def test_what_the_bot_posts_by_itself(world, database, monkeypatch):
    await world.run(world.boss, "ladder board", channel=world.channel)
    await world.run(world.boss, "ladder queue-panel", channel=world.channel)
    await tournaments.started(world, [world.ann, world.ben, world.cat], "double_knockout")
    await world.click(world.cat, await world.report(world.dan, world.cat), "Dispute")
    await world.run(world.ann, "challenge", opponent=world.dan)
    await world.tick()
    reader = await Reader().begin(world, database, monkeypatch)
    for _ in range(3):
        await world.wait(WEEK / 2)
        await reader.check(await world.run(world.ann, "help"))
    assert set("".join(reader.drawn)) & set(GREEK)
    assert not set("".join(reader.drawn)) & set(CYRILLIC)


@pytest.mark.parametrize("kind", ["duels", "tables"])
async def test_the_web_pages(world, database, monkeypatch, kind):
    if kind == "tables":
        await tables.free_for_all(world)
        await tables.played(world, world.ann, world.ben, world.cat)
    else:
        await tournaments.started(world, [world.ann, world.ben, world.cat])
    await world.wait(WEEK)
    await Reader().begin(world, database, monkeypatch)
    paths = (
        "",
        "embed",
        "matches",
        "versus",
        "versus?a=1&b=2",
        "players/1",
        "players/99",
        "?week=2026-01-01",
        "?q=0000",
        "tournaments",
        "tournaments/1",
    )
    async with visitor(world) as site:
        base = await published(world)
        for path in paths:
            html = (await site.get(base + path)).body
            attributes = re.findall(r'(?:aria-label|placeholder|title|alt)="([^"]*)"', html)
            shown = unescape(" ".join([re.sub("<[^>]*>", " ", html), *attributes]))
            assert '<html lang="el"' in html
            assert not untranslated(shown.replace("JSON", "").replace("Glicko", "")), path
