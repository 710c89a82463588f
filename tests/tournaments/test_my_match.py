"""My match, whose picture may follow its words."""

import pytest

from tests.support.tournaments import started
from tests.support.world import labels


@pytest.mark.parametrize("patience", [60, 0])
async def test_its_picture_joins_the_private_card_alone(world, monkeypatch, patience):
    card = await started(world, [world.ann, world.ben])
    public = labels(card)
    monkeypatch.setattr("cogs.common.call.PATIENCE", patience)
    reply = await world.click(world.ann, card, "My match")
    mine = reply.followups[0] if reply.followups else reply.response
    assert "Withdraw" in labels(mine)
    assert [file.filename for file in mine.attachments] == ["chart.png"]
    assert labels(card) == public
