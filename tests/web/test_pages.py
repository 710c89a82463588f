"""What the pages say, and what they keep to themselves."""

import re
from datetime import UTC, datetime
from html import unescape
from html.parser import HTMLParser

import pytest

from bot.ladder.views import boards
from tests.support import tournaments
from tests.support.cli import ladder
from tests.support.tables import free_for_all, played
from tests.support.web import published, visitor
from tests.support.world import WEEK, text

HOSTILE = "<img src=x>\"'&lt;{0}</title>"


@pytest.fixture
async def site(world):
    for loser in world.ben, world.cat, world.dan:
        await world.play(world.ann, loser, score="3-1")
    await world.play(world.ben, world.cat)
    async with visitor(world) as site:
        site.base = await published(world)
        site.ids = {row.player.name: row.player.id for row in await board(world)}
        yield site


async def board(world, ladder=None):
    return (await world.ask(boards.leaderboard, ladder, 0, 1)).rows


async def page(site, path=""):
    return await site.text(site.base + path)


async def status(site, path):
    return (await site.get(site.base + path)).status


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def rows(html):
    body = html.partition("<tbody>")[2].partition("</tbody>")[0]
    return [words(row) for row in re.findall(r"<tr.*?</tr>", body, re.DOTALL)]


def names(html):
    return re.findall(r'<th scope="row"><a [^>]*>(.*?)</a>', html)


def link(html, label):
    return unescape(re.search(f'href="([^"]*)"[^>]*>{label}<', html)[1])


def day(time):
    return datetime.fromtimestamp(time, UTC).date()


async def every_page(site, one, other):
    paths = ["", "embed", "matches", "versus", f"versus?a={one}", f"versus?a={one}&b={other}"]
    paths += [f"players/{one}", f"players/{other}", "?week=2026-01-01", "tournaments/1"]
    return [await page(site, path) for path in paths]


async def test_the_board_has_the_figures_of_discords(world, site):
    card, shown = text(await world.run(world.ann, "leaderboard")), rows(await page(site))
    for row, standing in zip(shown, await board(world), strict=True):
        assert row.startswith(f"{standing.rank} {standing.player.name} ")
        score, rating, rd = re.search(r"(\d+) (\d+) \? ± ([\d.]+)", row).groups()
        assert score == f"{standing.score:.0f}" and score in card and f"{rating}? ± {rd}" in card
    assert shown[0].endswith("3 3 3W 0L")
    assert names(await page(site, "?sort=games"))[::3] == ["Ann", "Dan"]
    assert len(rows(await page(site, "embed?rows=2"))) == 2


async def test_search_finds_any_part_of_a_name_and_keeps_the_rank(site):
    everyone, found = rows(await page(site)), rows(await page(site, "?q=AN"))
    assert found == [row for row in everyone if "Ann" in row or "Dan" in row] and len(found) == 2
    assert "Nobody on this board has “%”" in words(await page(site, "?q=%25"))


async def test_search_needs_no_accents_and_has_no_wildcards(world, site):
    await world.play(world.member("João [^*]"), world.ben)
    for typed in "joao", "OÃ", "[", "]", "^", "*":
        [row] = rows(await page(site, f"?q={typed}"))
        assert "João" in row


async def test_a_past_week_is_the_board_as_it_closed(world, site):
    closes, orders = {}, ["score", "rating", "wins", "games"]
    for week, winner in enumerate([world.dan, world.cat, world.ben, world.dan]):
        if week in (1, 3):
            await world.agree(world.boss, "ladder end-season", ratings=["keep", "reset"][week == 3])
        await world.play(winner, world.ann)
        date = day(world.now)
        await world.wait(WEEK)
        closes[date] = [rows(await page(site, f"?week={date}&sort={order}")) for order in orders]
        kept = await world.ask(boards.leaderboard, None, -1, 1)
        assert [row.split()[1] for row in closes[date][0]] == [r.player.name for r in kept.rows]
    await world.wait(WEEK)
    for date, closed in closes.items():
        assert [rows(await page(site, f"?week={date}&sort={order}")) for order in orders] == closed
    first = await page(site, "?week=2026-01-01")
    assert "Previous week" not in first
    assert rows(await site.text(link(first, "Next week →"))) == closes[day(1767225600 + WEEK)][0]
    assert names(await page(site, "?week=2026-01-01&q=ca")) == ["Cat"]
    assert "Final standings" in await page(site, "?season=1")


async def test_a_history_has_discords_changes_and_a_point_for_each(world, site):
    html = await page(site, f"players/{site.ids['Ann']}")
    card = text(await world.run(world.ann, "history"))
    changes = re.findall(r"(\+\d+)\W* → (\d+)", card)
    assert [tuple(row.split()[-2:]) for row in rows(html)] == changes and len(changes) == 3
    assert rows(html)[0].startswith("Won 3–1 Dan #3")
    points = re.findall(r'<a href="#(m\d+)"[^>]*><title>(.*?)</title>', html)
    assert [target for target, _ in points] == ["m1", "m2", "m3"] and 'id="m1"' in html
    assert "Ann beat Ben 3–1" in points[0][1]
    assert "Ben 1W 0L" in words(html)


async def test_a_weeks_point_leads_to_its_matches(world, site):
    for _week in range(3):
        await world.wait(WEEK)
        for loser in world.ben, world.cat, world.dan, world.ben:
            await world.record(world.ann, loser)
    html = await page(site, f"players/{site.ids['Ann']}")
    target, title = re.search(r'<a href="([^"]*)" class="week"><title>(.*?)<', html).groups()
    assert "3W 0L" in title and 'id="m3"' not in html and 'id="m3"' in await site.text(target)


async def test_a_pair_is_picked_by_name_and_has_discords_odds(world, site):
    unsure = await page(site, "versus?qa=an&qb=ben")
    assert "Which one?" in unsure
    html = await site.text(link(unsure, "Ann"))
    card = text(await world.run(world.ann, "versus", opponent=world.ben))
    assert re.findall(r"\d+%", words(html)) == re.findall(r"\d+%", card)
    assert "Ann 1 Ben 0" in words(html) and "Ann beat Ben 3–1" in words(html)
    assert "Nobody else has" in await page(site, "versus?qa=ann&qb=ann")


async def test_matches_are_paged_newest_first(site):
    assert re.findall(r'id="m(\d+)"', await page(site, "matches")) == ["4", "3", "2", "1"]
    assert re.findall(r'id="m(\d+)"', await page(site, "matches?before=3")) == ["2", "1"]


async def test_a_free_for_all_shows_places_and_no_losses(world):
    await free_for_all(world)
    await played(world, world.cat, world.ann, world.ben)
    async with visitor(world) as site:
        site.base = await published(world)
        assert "1 Cat 2 Ann 3 Ben" in words(await page(site, "matches"))
        ann = await site.text(link(await page(site), "Ann"))
        assert rows(ann)[0].startswith("2nd of 3 Cat , Ben") and "Lost" not in ann


@pytest.mark.parametrize("format", ["knockout", "double_knockout", "round_robin", "swiss"])
async def test_a_tournament_has_its_pairings_and_discords_chances(world, site, format):
    card = await tournaments.started(world, [world.ann, world.ben, world.cat, world.dan], format)
    await tournaments.loses(world, world.dan)
    html = await site.text(link(await page(site, "tournaments"), "Cup"))
    favourites = re.findall(r"(\w+)\W* · (\d+%) to win it all", text(card))
    shown = {row.split()[1]: row.split()[-1] for row in rows(html)}
    assert favourites and all(shown[name] == chance for name, chance in favourites)
    assert html.count("✓") == 1 and "Playing" in html


async def test_a_title_and_a_podium_leave_no_gap_where_the_banned_were(world, site):
    await tournaments.started(world, [world.ann, world.ben, world.cat, world.dan])
    for loser in world.dan, world.cat, world.ben:
        await tournaments.loses(world, loser)
    assert "1st Ann 2nd Ben" in words(await page(site, "tournaments/1"))
    assert "Titles Cup 1st" in words(await page(site, f"players/{site.ids['Ann']}"))
    await world.run(world.mod, "mod ban", player=world.ann, reason="Cheating")
    assert "Podium" not in await page(site, "tournaments/1")


async def test_a_game_night_shows_who_is_playing(world, site):
    await tournaments.started(world, [world.ann, world.ben], "game_night")
    assert re.search("Playing now (Ann Ben|Ben Ann)", words(await page(site, "tournaments/1")))


def imported(world, folder, contents, *options):
    (file := folder / "history.csv").write_text(contents)
    with world.env.time_context():
        ladder("import", str(file), "--guild", str(world.guild.id), *options)


async def test_a_player_with_only_a_starting_rating_has_every_page(world, tmp_path):
    imported(world, tmp_path, "name,rating\nEve,1800\nFay,1400\n")
    async with visitor(world) as site:
        site.base = await published(world)
        assert "Eve yet to play" in rows(await page(site))[0]
        eve = words(await site.text(link(await page(site), "Eve")))
        assert "1800" in eve and "0 matches" in eve
        assert "never been opponents" in await page(site, "versus?qa=eve&qb=fay")


async def test_teams_are_named_with_their_partners(world, tmp_path):
    doubles = "date,winner,loser\n2025-12-30,Ann & Ben,Cat & Dan\n"
    imported(world, tmp_path, doubles, "--answer", "pairs2=split")
    async with visitor(world) as site:
        site.base = await published(world)
        assert "Ann & Ben beat Cat & Dan" in words(await page(site, "matches"))
        ann = await site.text(link(await page(site), "Ann"))
        assert rows(ann)[0].startswith("Won Cat & Dan with Ben")
        assert "Recent partners Ben 1W 0L" in words(ann)


async def test_nobody_and_nothing_from_another_ladder(world, site):
    await world.run(world.boss, "ladder create", name="Secret")
    zed = world.member("Zed")
    await world.play(zed, world.ann, ladder="Secret")
    await tournaments.signed_up(world, [zed], ladder="Secret")
    [zed_id] = [row.player.id for row in await board(world, "Secret") if row.player.name == "Zed"]
    for path in f"players/{zed_id}", f"versus?a={zed_id}", "tournaments/1", "matches?before=5":
        assert await status(site, path) == 404
    for path in "?q=ze", "versus?qa=ze", "matches", "tournaments", f"players/{site.ids['Ann']}":
        assert not re.search("Zed|Cup|Secret", await page(site, path))


async def test_hostile_names_stay_text(world, site):
    class Tags(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert ("src", "x") not in attributes and tag != "script"
            assert all(
                re.fullmatch("[a-z12-]+", name) and name != "style" for name, _ in attributes
            )

    villain = world.member(HOSTILE)
    for _week in range(3):
        await world.play(villain, world.ann)
        await world.wait(WEEK)
    await tournaments.started(world, [villain, world.ann, world.ben])
    [own] = [row.player.id for row in await board(world) if row.player.name == HOSTILE]
    pages = await every_page(site, own, site.ids["Ann"])
    for path in "", "versus":
        pages.append((await site.get(site.base + path, params={"q": HOSTILE, "qa": HOSTILE})).body)
    for html in pages:
        Tags().feed(html)
        assert HOSTILE in unescape(html) and "<img src=x" not in html and "{0}</title>" not in html


async def test_no_hidden_name_discord_id_or_ban(world, site):
    await tournaments.started(world, [world.ann, world.ben, world.cat, world.dan])
    await world.click(world.ben, await world.run(world.ben, "privacy"), "Hide my name on the web")
    await world.run(world.mod, "mod ban", player=world.cat, reason="Cheating")
    await world.wait(3 * WEEK)
    pages = await every_page(site, site.ids["Ben"], site.ids["Cat"])
    pages += [await page(site, path) for path in ("?q=be", "versus?qa=be", "?week=2026-01-01&q=e")]
    assert f"Hidden player {site.ids['Ben']}" in pages[0] and "Cat" not in pages[0]
    assert not any("Hidden player" in html for html in (pages[-3], pages[-1]))
    for html in pages:
        assert not re.search(r"\bBen\b|Cheating|(?i:\bban(ned)?\b|disqualif)|\d{15}", html)


async def test_bad_parameters_are_refused(site):
    ann, huge = site.ids["Ann"], "9" * 30
    refused = {
        400: f"?page=0 ?page={huge} ?season=-1 ?sort=name ?week=soon ?week=2026-02-30 ?page=%00"
        f" ?week={huge} ?week=2026-01-01&season=1 embed?rows=0 embed?theme=%3Cb%3E embed?refresh=0"
        f" versus?a={huge} versus?a={ann}&b={ann} matches?before={huge} players/{ann}?page=1e3"
        " tournaments?page=x",
        404: "?page=2 ?season=2 ?week=0001-01-01 ?week=9999-12-31 ?week=1969-12-31 players/999"
        f" players/{huge} players/{ann}?page=2 versus?b=999 matches?before=99 tournaments/9"
        " tournaments?page=2",
    }
    for expected, paths in refused.items():
        assert {p: await status(site, p) for p in paths.split()} == dict.fromkeys(
            paths.split(), expected
        )
    for typed in "%00", "%ED%A0%80", "%FF", "%F4%8F%BF%BF", "x" * 3000:
        assert await status(site, f"?q={typed}") in (200, 400)
        assert await status(site, f"versus?qa={typed}") in (200, 400)
    assert "“page” isn" in (await site.get(f"{site.base}?page=x")).body


async def test_a_ladder_with_no_matches_has_every_page(world):
    await world.run(world.boss, "ladder create", name="New")
    async with visitor(world) as site:
        site.base = await published(world)
        assert "Nobody is on this board" in await page(site)
        for path in "embed", "matches", "versus", "tournaments", "?week=2026-01-01":
            assert await status(site, path) == 200
