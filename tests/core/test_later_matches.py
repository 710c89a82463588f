"""An import may be dated up to a day ahead, so a result can count before a later-dated match."""

from tests.support import paper
from tests.support.world import DAY, HOUR, approx, text


async def import_anns_win(world, date):
    file = "f.csv", f"date,winner,loser\n{date},{world.ann.id},Guest\n".encode()
    await world.click(world.boss, await world.run(world.boss, "ladder import", file=file), "Import")


async def test_a_result_keeps_a_match_dated_later_this_week(world):
    await import_anns_win(world, "2026-01-01 20:00")
    await world.play(world.ben, world.ann)
    played = [(0, ["Ann"], ["Guest"], 1), (0, ["Ben"], ["Ann"], 1)]
    assert await world.values() == approx(paper.replay(played, 0))


async def test_a_result_keeps_a_match_dated_next_week(world):
    await world.wait(4 * DAY - HOUR)
    await import_anns_win(world, "2026-01-05 10:00")
    await world.play(world.ben, world.ann)

    async def seen():
        commands = "profile", "history"
        return [text(await world.run(world.ann, command)) for command in commands]

    live = await seen()
    for tau in 0.6, 0.5:  # There and back, which replays everything.
        await world.agree(world.boss, "ladder settings", tau=tau)
    assert live == await seen()

    await world.wait(DAY)
    played = [(0, ["Ben"], ["Ann"], 1), (1, ["Ann"], ["Guest"], 1)]
    assert await world.values() == approx(paper.replay(played, 1))
