"""Making ladders for duels, teams and free-for-alls, and changing their sizes."""

from tests.support.world import refusal, text

FREE = {"kind": "free-for-all"}


async def sizes_of(world, name=None):
    settings = (await world.ladder(name)).settings
    return settings.team_size, settings.smallest_table, settings.largest_table


async def test_a_new_ladder_fills_in_the_sizes_that_were_left_out(world):
    cases = [
        ({}, (1, 2, 2), "1 against 1"),
        ({"kind": "teams"}, (2, 2, 2), "2 against 2"),
        ({"team_size": 12}, (12, 2, 2), "12 against 12"),
        (FREE, (1, 3, 8), "tables of 3 to 8,"),
        (FREE | {"team_size": 4}, (4, 3, 6), "tables of 3 to 6 teams of 4"),
        ({"largest_table": 24}, (1, 3, 24), "/table"),
        ({"smallest_table": 4}, (1, 4, 8), "4 to 8"),
        ({"smallest_table": 12}, (1, 12, 12), "tables of 12,"),
        ({"smallest_table": 2, "largest_table": 4}, (1, 2, 4), "2 to 4"),
    ]
    for number, (options, sizes, said) in enumerate(cases):
        reply = await world.run(world.boss, "ladder create", name=f"L{number}", **options)
        assert said in text(reply)
        assert await sizes_of(world, f"L{number}") == sizes
    listing = text(await world.run(world.boss, "ladder list"))
    assert "12v12" in listing and "tables of 3 to 6 teams of 4" in listing


async def test_impossible_sizes_are_refused(world):
    for options, why in [
        ({"smallest_table": 5, "largest_table": 4}, "(5) can't be larger than the largest (4)"),
        ({"largest_table": 25}, "from 2 to 24"),
        ({"smallest_table": 1}, "from 2 to 24"),
        ({"team_size": 0}, "from 1 to 12"),
        ({"team_size": 4, "largest_table": 7}, "28 players, and a table seats 24"),
        (FREE | {"team_size": 9}, "teams have up to 8"),
        (FREE | {"largest_table": 2}, "3 or more"),
        ({"kind": "duels", "team_size": 2}, "choose the kind teams"),
        ({"kind": "teams", "team_size": 1}, "choose duels"),
        ({"kind": "teams", "largest_table": 4}, "choose the kind free-for-all"),
    ]:
        assert why in refusal(await world.run(world.boss, "ladder create", name="No", **options))
    assert "None yet" in text(await world.run(world.boss, "ladder list"))


async def test_one_end_of_the_range_makes_way_for_the_other(world):
    async def change(**options):
        return text(await world.run(world.boss, "ladder settings", **options))

    assert "points" not in await change()
    await change(largest_table=6, low_points_win=True)
    assert "tables of 2 to 6, draws on\nLow points win" in await change()
    assert "largest table from 6 to 8" in await change(smallest_table=8)
    assert "largest_table can be up to 6" in await change(team_size=4)
    assert "smallest table from 8 to 2" in await change(largest_table=2)
    assert await sizes_of(world) == (1, 2, 2)


async def test_becoming_a_free_for_all_keeps_matches_and_open_results(world):
    await world.play(world.ann, world.ben)
    before = await world.values()
    reported = await world.report(world.cat, world.dan)
    said = text(await world.run(world.boss, "ladder settings", smallest_table=3, largest_table=6))
    for part in "tables of 3 to 6", "past matches and ratings stay", "1 open match keeps":
        assert part in said
    assert await world.values() == before
    await world.click(world.dan, reported, "Confirm")
    assert set(await world.board()) == {"Ann", "Ben", "Cat", "Dan"}
    said = text(await world.run(world.boss, "ladder settings", low_points_win=True))
    assert "keep their places" in said
