"""Leaderboards, profiles, histories, charts and help."""

import re
from datetime import UTC
from io import BytesIO

import numpy as np
import pytest
from matplotlib import font_manager
from PIL import Image

from bot.charts.curve import Curve
from bot.charts.fonts import drawable
from bot.charts.ratings import draw_ratings
from bot.ladder.core.context import Person
from bot.ladder.views import charts
from tests.support.world import DAY, WEEK, labels, refusal, text

AWKWARD = [
    "李明" * 16,
    "🔥" * 32,
    "**bold** _it_ `x` ||s|| ~~y~~ \\",
    "@everyone @here <@1> <@&2>",
    "$x^2$ \\frac{ $",
    "[click](https://example.com)",
    "# big > quote - list",
    "محمد علي",
    "สมชาย ใจดี",
    "W" * 32,
]


async def test_the_leaderboard_shows_rank_movement_score_and_record(world):
    await world.play(world.ann, world.ben)
    await world.wait(4 * DAY)
    for _ in range(3):
        await world.play(world.ben, world.ann)
    await world.play(world.cat, world.dan, result="draw")
    shown = text(await world.run(world.ann, "leaderboard"))
    ben = (await world.board())["Ben"]
    assert f"closes <t:{world.now + WEEK}:R>" in shown
    assert f"1 {ben.rating - 2 * ben.rd:.0f} 🥇 Ben ▲1" in shown
    rd = re.search(rf"{ben.rating:.0f}\? ± ([\d.]+) · 3W 1L", shown)[1]
    assert float(rd) == pytest.approx(ben.rd, abs=0.5)
    assert shown.count("🥈") == 2  # Cat and Dan tie.
    assert shown.count("0W 0L 1D") == 2
    assert all(moved in shown for moved in ("Cat new", "Dan new", "Ann ▼3"))
    assert "🥇 Ann" in text(await world.run(world.ann, "leaderboard", last_close=True))


async def test_the_inactive_follow_without_a_rank(world):
    for _ in range(5):
        await world.play(world.ann, world.ben)
    await world.wait(4 * DAY + 7 * WEEK)
    await world.play(world.cat, world.dan)
    assert (await world.board())["Ann"].rank == 1
    await world.wait(WEEK)
    ranks = [(name, row.rank) for name, row in (await world.board()).items()]
    assert ranks == [("Cat", 1), ("Dan", 2), ("Ann", None), ("Ben", None)]


async def test_pages_turn_and_anyone_can_jump_to_their_place(world):
    for index in range(12):
        await world.play(world.member(f"P{index}"), world.ben)
    board = await world.run(world.ann, "leaderboard")
    assert "13 players · page 1 of 2" in text(board)
    mine = await world.click(world.ben, board, "My place")
    assert mine.response.ephemeral
    assert re.search(r"13 \s*\d+ Ben new ◂ you", text(mine))
    assert "page 1 of 2" in text(board)
    await world.click(world.ann, board, "Next")
    assert "page 2 of 2" in text(board)
    assert "not on this board" in refusal(await world.click(world.ann, board, "My place"))


async def test_a_profile(world):
    await world.play(world.ben, world.ann)
    await world.wait(WEEK)
    for _ in range(2):
        await world.play(world.ann, world.cat)
    profile = await world.run(world.ben, "profile", player=world.ann)
    assert "Volatility" not in text(profile)
    shown = text(profile) + text(await world.click(world.ben, profile, "Details"))
    for fact in (
        "Rank 1 of 3",
        "2W 1L",
        "Streak 2 wins",
        "L W W",
        "1338 ± 290",
        "0.0600",
        "Provisional",
    ):
        assert fact in shown
    assert "no matches" in refusal(await world.run(world.dan, "profile"))


async def test_history_pages_hold_every_match_and_chain_up(world):
    for index in range(23):
        await world.play(
            world.ann, [world.ben, world.cat][index % 2], "loss" if index % 3 else "win"
        )
        await world.wait(2 * DAY)
    shown, steps = await world.run(world.ann, "history"), []
    for page in 1, 2, 3:
        steps += re.findall(r"([+−±]\d+) → (\d+) · #(\d+)", text(shown))
        if page < 3:
            await world.click(world.ann, shown, "Older")
    rating = 1500
    for number, (change, after, match) in enumerate(reversed(steps), start=1):
        rating += int(change.replace("−", "-").replace("±", ""))
        assert (int(match), int(after)) == (number, rating)
    assert (len(steps), rating) == (23, round((await world.board())["Ann"].rating))


async def test_a_leavers_matches_still_render(world):
    await world.play(world.ann, world.ben)
    world.guild.remove_member(world.ben)
    await world.wait(WEEK)
    assert "Won vs Ben" in text(await world.run(world.ann, "history"))
    profile = await world.run(world.ann, "profile")
    assert (await world.click(world.ann, profile, "Chart")).response.attachments
    assert "Won vs Ben" in text(await world.click(world.ann, profile, "History"))


async def test_the_band_widens_over_idle_weeks_and_a_range_cuts_it(world):
    await world.play(world.ann, world.ben)
    await world.wait(30 * WEEK)
    ann = Person(world.ann.id, "Ann")
    (curve,) = (await world.ask(charts.chart, None, [ann], None)).curves
    assert len(curve.times) == 31
    assert (np.diff(curve.rd[:-1]) > 0).all()
    assert len((await world.ask(charts.chart, None, [ann], 13)).curves[0].times) == 14


@pytest.mark.filterwarnings("error:Glyph")
async def test_awkward_names_fit_stay_text_and_draw(world):
    members = [world.member(name) for name in AWKWARD]
    for one, other in zip(members[::2], members[1::2], strict=True):
        await world.play(one, other)
    board = await world.run(world.ann, "leaderboard")
    raw = board.response.embeds[0].description
    assert all(name in text(board).replace("\u2068", "") for name in AWKWARD if "`" not in name)
    assert r"\*\*bold\*\* \_it\_ \`x\` \|\|s\|\| \~\~y\~\~ \\" in raw
    assert r"\[click\](https\://" in raw
    assert "@everyone" not in raw
    assert "<@1>" not in raw
    assert not board.response.message.mention_everyone
    for five in members[:5], members[5:]:
        options = dict(zip(["player", *(f"player{n}" for n in range(2, 6))], five, strict=True))
        (picture,) = (await world.run(world.ann, "chart", **options)).response.attachments
        assert Image.open(BytesIO(await picture.read())).size == (760, 560)
        assert all(member.name in picture.description for member in five)


def test_names_keep_what_can_be_drawn():
    assert drawable("𝕱𝖆𝖓𝖈𝖞 \U0010fffd", 30)[0] == "Fancy"


def test_cjk_names_are_drawn_in_the_systems_font():
    if not any(name.startswith("Noto Sans CJK") for name in font_manager.get_font_names()):
        pytest.skip("The system has no Noto CJK font.")
    assert drawable("李明 こんにちは 한국", 30)[0] == "李明 こんにちは 한국"


@pytest.mark.parametrize("weeks", [1, 2, 12, 13, 520, 8000])
def test_charts_cope_with_any_span(weeks):
    times = 1_767_225_600 + np.arange(-weeks, 0) * WEEK
    curve = Curve("A", times, np.linspace(1400, 1600, weeks), np.full(weeks, 80.0))
    pixels = np.asarray(Image.open(BytesIO(draw_ratings([curve], UTC))).convert("RGB"), int)
    assert (abs(pixels[100:500, 88:672] - (0x56, 0xB4, 0xE9)) < 8).all(axis=2).sum() > 100


async def test_help_lists_the_commands_and_explains_ratings(world):
    shown = await world.run(world.ann, "help")
    assert "/leaderboard" in text(shown)
    await world.click(world.ann, shown, "Ratings")
    assert "Surprises move you most" in text(shown)
    assert labels(shown) == ["Playing", "Ratings", "Staff"]
