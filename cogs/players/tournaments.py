"""The buttons with which entrants take part in a tournament."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.app import LadderBot
from bot.ladder.core.players import NeedsTeams, Picked
from bot.ladder.tournaments import entering, showing
from bot.words import _, pgettext
from cogs.cards.tournaments.event import invitation_card
from cogs.cards.tournaments.private import entrants_card, my_card
from cogs.common.call import Call
from cogs.common.card import AMBER, Card, button, embed, route
from cogs.common.cog import LadderCog, component
from cogs.common.router import Audience
from cogs.replies.charts import picture_after
from cogs.replies.games import redraw
from cogs.replies.teams import Picker, ask_for_a_team, picked
from cogs.replies.tournaments import with_bracket


async def _sign_up(call: Call, tournament_id: int, mates: Sequence[Picked] = ()) -> None:
    invited = await call.write(entering.sign_up, tournament_id, mates)
    mine = await call.read(showing.mine, tournament_id)
    await call.replace(my_card(mine))
    if invited:
        await call.send(invitation_card(mine.view, mine.entry), private=False)


class Entrants(LadderCog):
    @component("sign-up", Audience.EVERYONE)
    async def sign_up(self, call: Call, tournament_id: int) -> None:
        try:
            await _sign_up(call, tournament_id)
        except NeedsTeams as needed:
            mates = Picker(_("Your team-mates"), _("Guests on your team"), None)
            size = needed.ladder.settings.team_size - 1
            await ask_for_a_team(call, route("sign-up-team", tournament_id), mates, size)

    @component("sign-up-team", Audience.EVERYONE)
    async def sign_up_team(self, call: Call, tournament_id: int) -> None:
        await _sign_up(call, tournament_id, picked(call)[0])

    @component("join-team", Audience.ITS_OWNERS)
    async def join_team(self, call: Call, tournament_id: int, entrant: int) -> None:
        await call.write(entering.join_team, tournament_id, entrant)
        await call.replace(my_card(await call.read(showing.mine, tournament_id)))

    @component("sign-off", Audience.ITS_OWNERS)
    async def sign_off(self, call: Call, tournament_id: int) -> None:
        await call.write(entering.withdraw, tournament_id)
        again = button(_("Enter again"), route("sign-up", tournament_id))
        await call.replace(Card(content=_("You're out of it."), rows=[[again]]))

    @component("ask-to-retire", Audience.ITS_OWNERS)
    async def ask_to_retire(self, call: Call, tournament_id: int) -> None:
        name = (await call.read(showing.mine, tournament_id)).view.tournament.name
        body = _("Your remaining matches go to your opponents. Only an organiser can put you back.")
        row = [
            button(_("Stay in"), route("my-match", tournament_id), ButtonStyle.primary),
            button(_("Yes, withdraw"), route("retire", tournament_id), ButtonStyle.danger),
        ]
        asking = embed(_("Withdraw from {tournament}?", tournament=name), body, AMBER)
        await call.replace(Card(asking, [row]))

    @component("retire", Audience.ITS_OWNERS)
    async def retire(self, call: Call, tournament_id: int) -> None:
        await call.write(entering.withdraw, tournament_id, mid_event=True)
        await call.replace(
            Card(embed(pgettext("from a tournament", "Withdrawn"), _("You have no more matches.")))
        )

    @component("my-match", Audience.ITS_OWNERS)
    async def my_match(self, call: Call, tournament_id: int) -> None:
        mine = await call.read(showing.mine, tournament_id)
        card = my_card(mine)
        painted = partial(with_bracket, self.bot, card, mine.view, mine.entry.id)
        await picture_after(call, call.replace, card, painted)

    @component("entrants", Audience.EVERYONE)
    async def entrants(self, call: Call, tournament_id: int, page: int) -> None:
        await call.replace(entrants_card(await call.read(showing.show, tournament_id), page))

    @component("present", Audience.ITS_OWNERS)
    async def say_here(self, call: Call, game_id: int) -> None:
        await redraw(call, await call.write(entering.say_here, game_id))

    @component("ask-to-forfeit", Audience.ITS_OWNERS)
    async def ask_to_forfeit(self, call: Call, game_id: int) -> None:
        await call.read(entering.check_unplayed, game_id)
        body = _(
            "It goes to the other side, and no rating changes."
            " If you played it, tap your result instead."
        )
        forfeit = button(_("Yes, forfeit"), route("forfeit", game_id), ButtonStyle.danger)
        await call.replace(Card(embed(_("Forfeit this match?"), body, AMBER), [[forfeit]]))

    @component("forfeit", Audience.ITS_OWNERS)
    async def forfeit(self, call: Call, game_id: int) -> None:
        await redraw(call, await call.write(entering.forfeit, game_id))


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Entrants(bot))
