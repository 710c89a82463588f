"""The pages in a real Chromium, with JavaScript off, on a phone's screen."""

import shutil

import pytest
from playwright.async_api import async_playwright

from bot.words import LANGUAGES
from tests.support import tournaments
from tests.support.languages import set_language
from tests.support.web import published, visitor
from tests.support.world import WEEK

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update"]
PHONE = {"width": 390, "height": 800}

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium isn't installed")


@pytest.fixture
async def tab(world):
    """On the board. Afterwards, nothing has been refused, or asked of anywhere else."""
    wide = world.member("W" * 32)
    for loser in world.ben, world.cat, wide:
        await world.play(world.ann, loser, score="3-1")
        await world.wait(WEEK)
    await tournaments.started(world, [world.ann, world.ben, world.cat, world.dan, wide])
    async with visitor(world) as site, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        tab = await browser.new_page(java_script_enabled=False, viewport=PHONE)
        asked, complaints = [], []
        tab.on("request", lambda request: asked.append(request.url))
        tab.on("requestfailed", lambda request: complaints.append(request.failure))
        tab.on("console", lambda message: complaints.append(message.text))
        tab.base = site.address + await published(world)
        await tab.goto(tab.base)
        yield tab
        await browser.close()
    assert [one for one in complaints if one != "net::ERR_ABORTED"] == []
    assert f"{site.address}/static/site.css" in asked
    assert all(url.startswith(f"{site.address}/") for url in asked)


async def tab_to(tab, selector):
    for _press in range(40):
        await tab.keyboard.press("Tab")
        if await tab.locator(selector).and_(tab.locator(":focus")).count():
            return
    pytest.fail(f"The keyboard never reaches {selector}")


async def enter(tab):
    async with tab.expect_navigation():
        await tab.keyboard.press("Enter")


async def test_the_keyboard_alone_finds_a_player_a_match_and_a_rival(tab):
    await tab.keyboard.press("Tab")
    assert await tab.locator(":focus").inner_text() == "Skip to the content"
    await enter(tab)
    await tab.keyboard.press("Tab")
    await tab.keyboard.type("ann")
    await enter(tab)
    assert await tab.locator("tbody th a").all_inner_texts() == ["Ann"]

    await tab_to(tab, "tbody a")
    await enter(tab)
    await tab_to(tab, "#history svg a")
    await enter(tab)
    assert "Ben" in await tab.locator("tr:target").inner_text()

    await tab_to(tab, "a.tally")
    await enter(tab)
    assert await tab.locator(".chance").count() == 2


async def test_nothing_is_too_wide_for_a_small_phone_in_any_language(world, tab):
    await tab.set_viewport_size({"width": 360, "height": 800})
    paths = "", "?sort=games", "?week=2026-01-15", "matches", "versus", "tournaments", "embed"
    tables = "[...document.querySelectorAll('.card > table')]"
    cut_off = f"{tables}.some(table => table.offsetWidth > table.parentNode.offsetWidth)"
    for code in reversed(LANGUAGES):
        await set_language(world, code)
        for path in *paths, "players/1", "players/4", "versus?a=1&b=4", "tournaments/1":
            assert (await tab.goto(tab.base + path)).ok
            assert await tab.evaluate("document.documentElement.scrollWidth") == 360, (code, path)
            assert not await tab.evaluate(cut_off), (code, path)


async def test_both_themes_apply(tab):
    ground = "getComputedStyle(document.body).backgroundColor"
    light = await tab.evaluate(ground)
    await tab.emulate_media(color_scheme="dark")
    assert await tab.evaluate(ground) != light
    await tab.goto(f"{tab.base}embed?theme=light")
    assert await tab.evaluate(ground) == "rgb(255, 255, 255)"
    await tab.goto(f"{tab.base}embed?transparent=1")
    assert await tab.evaluate(ground) == "rgba(0, 0, 0, 0)"
