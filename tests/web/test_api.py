"""Publishing, the JSON, and what the server lets out and keeps out."""

import asyncio
import json

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from bot.cli.reports import JSON_FIELDS
from tests.support.cli import ladder
from tests.support.tables import free_for_all, played
from tests.support.web import published, visitor
from tests.support.world import WEEK, labels, refusal, text


@pytest.fixture
async def site(world):
    for loser in world.ben, world.cat, world.dan:
        await world.play(world.ann, loser, score="3-1")
    async with visitor(world) as site:
        site.base = await published(world)
        yield site


async def fetched(site, path):
    return json.loads(await site.text(path if path.startswith("/") else site.base + path))


async def test_nothing_is_public_until_published_or_after_unpublishing(world):
    await world.play(world.ann, world.ben)
    async with visitor(world) as site:
        assert (await site.get("/l/chess-club/api/standings")).status == 404
        assert "3 to 40" in refusal(await world.run(world.boss, "ladder publish", address="../x"))
        assert "/l/chess-club/" in text(
            await world.run(world.boss, "ladder publish", address="Chess-Club")
        )
        assert "Ann" in await site.text("/l/chess-club/api/standings")
        await world.run(world.boss, "ladder create", name="Other")
        assert "taken" in refusal(
            await world.run(world.boss, "ladder publish", address="chess-club", ladder="Other")
        )
        await world.run(world.boss, "ladder unpublish")
        assert (await site.get("/l/chess-club/api/standings")).status == 404

        path = ladder("publish", "--ladder", "Ladder").strip()
        assert len(path) > 24 and "Ann" in await site.text(f"{path}api/standings")
        await world.agree(world.boss, "ladder delete", ladder="Ladder")
        assert (await site.get(f"{path}api/standings")).status == 404


async def test_a_server_that_removes_the_bot_is_no_longer_public(world, site):
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.env.settle()
    assert (await site.get(f"{site.base}api/standings")).status == 404


async def test_the_standings_are_the_boards_a_page_at_a_time(world, site):
    first = await fetched(site, "api/standings?per_page=3")
    last = await fetched(site, first["next"])
    assert (first["total"], first["pages"], last["next"]) == (4, 2, None)
    rows = first["items"] + last["items"]
    assert {*JSON_FIELDS} < rows[0].keys()
    board = (await world.board()).values()
    assert [(r["name"], r["rank"], r["rating"]) for r in rows] == [
        (r.player.name, r.rank, r.rating) for r in board
    ]


async def test_matches_are_paged_newest_first_without_the_void(world, site):
    await world.run(world.mod, "mod void", match="2", reason="A secret")
    await world.play(world.cat, world.dan)
    ann = (await fetched(site, "api/standings"))["items"][0]["id"]
    for path, expected in {"api/matches": [4, 3, 1], f"api/players/{ann}/matches": [3, 1]}.items():
        numbers, following = [], f"{path}?per_page=1"
        while following:
            page = await fetched(site, following)
            numbers, following = numbers + [m["number"] for m in page["items"]], page["next"]
        assert numbers == expected


async def test_the_description_is_valid_and_every_answer_keeps_to_it(world, site):
    await free_for_all(world)
    await played(world, world.ann, world.ben, world.cat)
    for base in site.base, await published(world, "Night"):
        validate(description := await fetched(site, f"{base}api/openapi.json"))
        player = (await fetched(site, f"{base}api/standings"))["items"][0]["id"]
        statuses = set()
        for template, item in description["paths"].items():
            named = [one["name"] for one in item["get"]["parameters"] if one["in"] == "query"]
            queries = ["", *(f"{name}={value}" for name in named for value in (1, 0, "x", 10**30))]
            for who, query in [(999, ""), *((player, query) for query in queries)]:
                path = description["servers"][0]["url"] + template.format(id=who)
                response = await site.get(f"{path}?{query}")
                schema = item["get"]["responses"][str(response.status)]["content"][
                    response.content_type
                ]["schema"]
                Draft202012Validator(description | schema).validate(json.loads(response.body))
                statuses.add(response.status)
        assert statuses == {200, 400, 404}


async def test_an_etag_holds_until_the_answer_changes_even_by_a_weeks_end(world, site):
    path = f"{site.base}api/standings"
    known = {"If-None-Match": (await site.get(path)).headers["ETag"]}
    await world.run(world.ann, "challenge", opponent=world.ben)
    assert (await site.get(path, headers=known)).status == 304
    await world.env.advance_time(2 * WEEK)  # With no tick, as when the pages are served alone.
    assert (await site.get(path, headers=known)).status == 200


async def test_a_hidden_name_and_other_ladders_players_are_nowhere(world, site):
    privacy = await world.run(world.ann, "privacy")
    assert "public web page of: Ladder" in text(privacy)
    await world.click(world.ann, privacy, "Hide my name on the web")
    assert "Show my name on the web" in labels(privacy)
    ann = (await world.board())["Ann"].player.id
    for path in "standings", "matches", f"players/{ann}", f"players/{ann}/matches":
        body = await site.text(f"{site.base}api/{path}")
        assert "Hidden player" in body and "Ann" not in body and str(world.ben.id) not in body

    await world.run(world.boss, "ladder create", name="Secret")
    await world.play(world.mod, world.boss, ladder="Secret")
    stranger = (await world.board("Secret"))["Mod"].player.id
    assert (await site.get(f"{site.base}api/players/{stranger}")).status == 404
    assert (await site.get(f"{site.base}api/matches?before=4")).status == 404


async def test_it_is_read_only_sets_no_cookies_and_has_a_strict_policy(site):
    for path in f"{site.base}api/standings", "/healthz", "/nothing":
        response = await site.get(path)
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert not response.cookies
    async with site.session.post(f"{site.base}api/standings") as response:
        assert response.status == 405


async def test_a_flood_gets_429_and_others_behind_the_same_proxy_do_not(world):
    async with visitor(world, web_requests_per_minute=5) as site:
        flood = [site.get("/healthz", headers={"X-Forwarded-For": "192.0.2.1"}) for _ in range(20)]
        answers = await asyncio.gather(*flood)
        assert sorted(answer.status for answer in answers) == [200] * 5 + [429] * 15
        assert (await site.get("/healthz", headers={"X-Forwarded-For": "192.0.2.2"})).status == 200


async def test_a_near_miss_finds_its_page_and_a_wrong_parameter_is_named(site):
    for path in (
        site.base.upper().replace("/L/", "/l/") + "api/matches",
        f"{site.base}/api/matches/",
    ):
        assert "Ann" in await site.text(path)
    response = await site.get(f"{site.base}api/matches?page=2")
    assert response.status == 400 and "page" in response.body
