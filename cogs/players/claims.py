"""/claim: asking for a guest's record."""

from typing import Any

from discord import app_commands
from discord.app_commands import Choice, Transform

from bot.app import LadderBot
from bot.ladder.core import guests
from bot.ladder.staff.linking import claims
from cogs.cards.guests import my_claims_card
from cogs.common.call import Call, Interaction
from cogs.common.cog import LadderCog, component
from cogs.common.options import Suggested
from cogs.common.router import Audience


class _Guests(Suggested):
    async def autocomplete(
        self, interaction: Interaction, value: str | int | float, /
    ) -> list[Choice[Any]]:
        found = await Call(interaction).service.read(guests.suggestions, str(value))
        return [Choice(name=guest.name, value=f"player:{guest.id}") for guest in found]


class Claims(LadderCog):
    @app_commands.command()
    async def claim(
        self, interaction: Interaction, guest: Transform[str, _Guests] | None = None
    ) -> None:
        """Ask for a guest's record that is yours.

        Args:
            guest: The name. Leave it out to see your claims.
        """
        call = Call(interaction, private=True)
        if guest:
            await call.write(claims.claim, guest)
        await call.send(my_claims_card(await call.read(claims.mine)))

    @component("claim", Audience.EVERYONE)
    async def claim_from_profile(self, call: Call, guest_id: int) -> None:
        await call.write(claims.claim, guest_id)
        await call.send(my_claims_card(await call.read(claims.mine)), private=True)

    @component("withdraw-claim", Audience.ITS_OWNERS)
    async def withdraw(self, call: Call, claim_id: int) -> None:
        await call.write(claims.withdraw, claim_id)
        await call.replace(my_claims_card(await call.read(claims.mine)))


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Claims(bot))
