"""Whose language a text is in, and how a ladder gets its own."""

import sqlite3

import pytest

from bot.ladder.core.setting_names import SECTIONS
from bot.ladder.core.settings import in_section
from tests.cogs import scenes
from tests.support.components import choose, press
from tests.support.languages import use_locale, use_made_up_languages
from tests.support.web import published, visitor
from tests.support.world import labels, refusal, text


async def test_a_refusal_is_the_members_and_a_card_is_the_ladders(world, monkeypatch):
    await world.run(world.boss, "ladder settings", language="de")
    use_locale(monkeypatch, "es-419")
    card = await world.run(world.ann, "challenge", opponent=world.ben)
    assert "Annehmen" in labels(card)
    assert "Solo " in refusal(await world.click(world.cat, card, "Annehmen"))
    use_locale(monkeypatch, "ja")
    assert "Only the players" in refusal(await world.click(world.cat, card, "Annehmen"))


async def test_a_members_language_reaches_nobody_else(world, monkeypatch):
    await world.run(world.boss, "ladder board", channel=world.channel)
    use_locale(monkeypatch, "de")
    card = await world.play(world.ann, world.ben)
    await world.tick()
    assert (await world.ladder()).language == "en"
    assert "beat" in text(card) and "The week closes" in text(world.channel.history()[0])


async def test_someone_elses_board_is_turned_in_ones_own_language(world, monkeypatch):
    await world.play(world.ann, world.ben)
    await world.play(world.cat, world.dan)
    use_locale(monkeypatch, "de")
    board = await world.run(world.ann, "leaderboard")
    assert "Wochenabschluss" in text(await world.click(world.ben, board, "Wins"))
    await world.click(world.ann, board, "Wins")
    assert "The week closes" in text(board)


async def test_set_up_suggests_the_organisers_and_later_ladders_follow(world, monkeypatch):
    use_locale(monkeypatch, "pt-BR")
    card = (await world.run(world.boss, "ladder setup")).response
    for label in labels(card)[-2:]:  # Tier roles, and start.
        await world.click(world.boss, card, label)
    await world.run(world.boss, "ladder create", name="Blitz")
    assert [(await world.ladder(name)).language for name in (None, "Blitz")] == ["pt_BR"] * 2
    assert any("Ouro" in role.name for role in world.bot.get_guild(world.guild.id).roles)


async def test_set_up_leaves_a_ladders_language_alone(world, monkeypatch):
    await world.play(world.ann, world.ben)
    use_locale(monkeypatch, "fr")
    card = (await world.run(world.boss, "ladder setup")).response
    for label in labels(card)[-3], labels(card)[-1]:  # Live board, and preview.
        await world.click(world.boss, card, label)
    await world.click(world.boss, card, labels(card)[0])
    assert world.posts("The week closes")


async def test_a_change_in_the_form_reaches_open_cards_and_pages_but_not_json(world):
    await world.play(world.cat, world.dan)
    card = await world.report(world.ann, world.ben)
    section = await choose(world, world.boss, world.channel, "settings-section:1", "channels")
    form = await world.click(world.boss, section, "Edit")
    await world.boss.submit_modal(form, {"language": ["fr"]})
    await world.tick()
    assert "Confirmer" in labels(card)
    async with visitor(world) as site:
        base = await published(world)
        assert '<html lang="fr"' in await site.text(base)
        assert "isn't on this ladder" in (await site.get(f"{base}api/players/99")).body


@pytest.mark.parametrize("section", SECTIONS)
async def test_each_settings_form_fits_in_every_language(world, monkeypatch, section):
    await world.play(world.ann, world.ben)
    use_made_up_languages(monkeypatch)
    assert labels(await choose(world, world.boss, world.channel, "settings-section:1", section))
    if in_section(section, "typed"):
        assert (await press(world, world.boss, world.channel, f"settings-edit:1:{section}")).modal


async def test_a_setting_takes_a_decimal_comma(world, monkeypatch):
    await world.run(world.boss, "ladder settings")
    use_locale(monkeypatch, "de")
    form = await press(world, world.boss, world.channel, "settings-edit:1:ratings")
    assert "0,06" in str(form.modal)
    typed = {"start_rating": "1.200", "start_rd": "350", "start_volatility": "0,06"}
    await world.boss.submit_modal(form, typed | {"tau": "0,7", "placement_matches": "5"})
    settings = (await world.ladder()).settings
    assert (settings.tau, settings.start_volatility, settings.start_rating) == (0.7, 0.06, 1200)


async def test_a_case_that_all_moderators_read_stays_in_the_ladders(world, monkeypatch):
    await world.play(world.ann, world.ben)
    alert = await scenes.farmed(world)
    use_locale(monkeypatch, "de")
    reply = await press(world, world.mod, world.channel, f"clear-alert:{alert}")
    assert labels(reply) == ["Undo"]


async def test_the_log_stays_english(world, monkeypatch, caplog):
    async def refuse(work):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    use_locale(monkeypatch, "de")
    world.expects_errors = True
    monkeypatch.setattr(world.bot.database, "write", refuse)
    told = refusal(await world.run(world.ann, "challenge", opponent=world.ben))
    [logged] = [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]
    assert "full" in logged and "voll" in told
