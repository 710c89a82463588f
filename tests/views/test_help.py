"""/help offers the topics that a server has a use for."""

from tests.support.cli import load
from tests.support.world import labels, text


async def test_tables_are_explained_where_they_are_played(world):
    races = world.guild.create_text_channel("races")
    await world.run(world.boss, "ladder create", name="Chess")
    await world.run(world.boss, "ladder create", name="Karts", kind="free-for-all")
    await world.run(world.boss, "ladder channel", ladder="Karts", channel=races)
    shown = await world.run(world.ann, "help")
    assert text(shown).startswith("How to play\n")
    assert labels(shown) == ["Playing", "Tables", "Guests", "Ratings", "Staff"]
    assert "finishing order" in text(await world.ann.slash(races, "help"))
    await world.run(world.boss, "ladder archive", ladder="Karts")
    assert labels(await world.ann.slash(races, "help")) == ["Playing", "Ratings", "Staff"]


async def test_guests_are_explained_once_there_are_some(world):
    load("date,winner,loser\n2025-03-04,Yves,Zed\n", guild=world.guild.id)
    shown = await world.run(world.ann, "help")
    await world.click(world.ann, shown, "Guests")
    assert "a second word" in text(shown) and "Tables" not in labels(shown)
