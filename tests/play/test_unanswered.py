"""What players are told when a result gets no answer."""

from tests.support.world import DAY, text


async def test_the_card_says_who_is_away_and_no_screen_calls_it_a_dispute(world):
    card = await world.accepted(world.ann, world.ben)
    await world.run(world.ben, "away", until="in 2 weeks")
    await world.click(world.ann, card, "I won")
    assert "Away, and so not pinged: Ben" in text(card)
    await world.wait(DAY + 1)
    for shown in card, await world.run(world.ann, "challenges"):
        assert "Result not confirmed" in text(shown) and "Disputed" not in text(shown)
