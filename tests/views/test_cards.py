"""A profile's highlights and picture, words explained to newcomers, and links to public pages."""

from io import BytesIO

from PIL import Image

from bot.ladder.views import profiles
from tests.support.world import WEEK, text


async def test_the_best_win_is_at_the_rating_of_its_week_and_the_rival_is_the_most_even(world):
    for _ in range(3):
        await world.play(world.cat, world.dan)
    then = (await world.board())["Cat"].rating
    await world.wait(WEEK)
    for opponent, result in (world.cat, "win"), (world.ben, "win"), (world.ben, "loss"):
        await world.play(world.ann, opponent, result)
    for _ in range(3):
        await world.play(world.ann, world.dan)
    shown = text(await world.run(world.ann, "profile"))
    assert f"Best win: over Cat, rated {then:.0f}?\nClosest rival: Ben, 1W 1L" in shown
    assert "In the last" not in shown
    shown = text(await world.run(world.dan, "profile"))
    assert "Best win" not in shown and "Closest rival" not in shown


async def test_highlights_say_how_far_back_they_look(world, monkeypatch):
    monkeypatch.setattr(profiles, "RECENT_MATCHES", 2)
    monkeypatch.setattr("cogs.cards.profile.RECENT_MATCHES", 2)
    for winner, loser in (world.ben, world.ann), (world.ann, world.ben), (world.ann, world.cat):
        await world.play(winner, loser)
    shown = text(await world.run(world.ann, "profile"))
    assert "In the last 2 matches\nBest win: over Cat" in shown
    assert "Closest rival" not in shown


async def test_a_profile_has_its_players_avatar_and_gains_a_curve(world):
    await world.play(world.ann, world.ben)
    card = (await world.run(world.ann, "profile")).response
    assert not (card.attachments or card.embeds[0].thumbnail)
    world.env.backend.users[world.ann.id].avatar = "abc"
    await world.wait(3 * WEEK)
    card = (await world.run(world.ben, "profile", player=world.ann)).response
    assert f"/avatars/{world.ann.id}/abc." in card.embeds[0].thumbnail.url
    [picture] = card.attachments
    width, height = Image.open(BytesIO(await picture.read())).size
    assert width > 2 * height
    assert "Ann's rating, from 1662 to 1662" in picture.description


async def test_words_are_explained_at_first_and_then_no_more(world):
    challenge = await world.run(world.ann, "challenge", opponent=world.ben)
    assert "A ? marks" in text(challenge)
    await world.click(world.ben, challenge, "Decline")
    assert "A ? marks" not in text(challenge)
    first = text(await world.play(world.ann, world.ben))
    assert "A ? marks" in first and "Ranks go by score" in first
    for command in "leaderboard", "profile":
        shown = text(await world.run(world.ann, command))
        assert all(words in shown for words in ("A ? marks", "RD, after", "Ranks go by score"))
    for _ in range(4):
        assert "A ? marks" not in text(await world.play(world.ann, world.ben))
    for command in "leaderboard", "profile":
        assert "RD, after" not in text(await world.run(world.ann, command))
    assert "RD, after" in text(await world.run(world.cat, "profile", player=world.ann))
    assert "A ? marks" not in text(await world.run(world.ann, "challenge", opponent=world.ben))


async def test_titles_lead_to_public_pages_but_never_to_a_hidden_player(world):
    async def links():
        cards = [await world.run(world.ann, name) for name in ("leaderboard", "profile", "history")]
        cards.append(await world.run(world.ben, "versus", opponent=world.ann))
        return [card.response.embeds[0].url for card in cards]

    async def change(sql, *values):
        await world.bot.database.write(lambda db: db.run(sql, *values))

    await world.play(world.ann, world.ben)
    await world.bot.link_cards_to("https://ladder.example")
    assert await links() == [None] * 4

    await change("UPDATE ladder SET address = 'club'")
    home = f"https://ladder.example{(await world.ladder()).path}"
    ann, ben = (row.player.id for row in (await world.board()).values())
    page = f"{home}players/{ann}"
    assert await links() == [home, page, page, f"{home}versus?a={ben}&b={ann}"]
    await world.wait(WEEK)
    assert world.posts("the week")[0].embeds[0].url == home

    await change("UPDATE player SET hidden = 1 WHERE id = ?", ann)
    assert await links() == [home, None, None, None]
