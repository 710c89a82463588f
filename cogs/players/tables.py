"""/table: its lobby, and entering its result."""

from collections.abc import Sequence
from typing import Any

from discord import SelectOption, TextStyle, app_commands, ui

from bot.app import LadderBot
from bot.ladder.play.tables import doubts, lobby, orders, points
from bot.records.players import Player
from bot.words import Words, _, joined, render
from cogs.cards.games.draft import draft_card
from cogs.common.call import Call, Interaction
from cogs.common.card import route
from cogs.common.cog import LadderCog, component
from cogs.common.options import LadderName, ladder_option
from cogs.common.router import Audience
from cogs.common.text import clipped
from cogs.replies.drafts import is_ready
from cogs.replies.forms import answers, picked_members, show_form
from cogs.replies.games import offer, redraw

MOST_BOXES = 5
"""In a form. A larger table gets one box, with a line for each side."""

type Fields = list[tuple[Words, ui.Item[Any]]]


def _is_moderator(call: Call) -> bool:
    return call.interaction.permissions.manage_messages


class Tables(LadderCog):
    @app_commands.command()
    @ladder_option
    async def table(self, interaction: Interaction, ladder: LadderName | None = None) -> None:
        """Open a table that anyone can join."""
        call = Call(interaction)
        await offer(call, call.write(lobby.open_table, ladder))

    @component("again", Audience.ITS_OWNERS)
    async def again(self, call: Call, game_id: int) -> None:
        await offer(call, call.write(lobby.again, game_id, _is_moderator(call)))

    @component("join-table", Audience.EVERYONE)
    async def join(self, call: Call, game_id: int) -> None:
        await redraw(call, await call.write(lobby.join, game_id))

    @component("leave-table", Audience.ITS_OWNERS)
    async def leave(self, call: Call, game_id: int) -> None:
        await redraw(call, await call.write(lobby.leave, game_id))

    @component("start-table", Audience.ITS_OWNERS)
    async def start(self, call: Call, game_id: int) -> None:
        await redraw(call, await call.write(lobby.start, game_id))

    @component("team-up", Audience.ITS_OWNERS)
    async def team_up(self, call: Call, game_id: int) -> None:
        team = [*map(int, call.data["values"])]
        await redraw(call, await call.write(lobby.team_up, game_id, team))

    @component("table-players", Audience.ITS_OWNERS)
    async def ask_who_plays(self, call: Call, game_id: int) -> None:
        may = await call.service.read(lobby.choices, game_id, _is_moderator(call))
        fields: Fields = []
        if may.seat_members:
            members: ui.UserSelect[Any] = ui.UserSelect(
                custom_id="members", min_values=0, max_values=24, required=False
            )
            fields.append((_("Add members, and watch from outside"), members))
        if may.regulars:
            fields.append((_("Add guests who have played here"), _menu("regulars", may.regulars)))
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id="guests",
            placeholder=render(_("People who aren't on Discord, like: Sam, Gran")),
            required=False,
            max_length=800,
        )
        fields.append((_("Add guests by name"), box))
        if may.remove:
            fields.append((_("Remove from the table"), _menu("remove", may.remove)))
        await show_form(call, _("Who plays?"), route("table-changed", game_id), fields)

    @component("table-changed", Audience.ITS_OWNERS)
    async def change_players(self, call: Call, game_id: int) -> None:
        given = answers(call)
        change = lobby.Reseating(
            leavers=[*map(int, given.get("remove") or [])],
            regulars=[*map(int, given.get("regulars") or [])],
            guests=given.get("guests") or "",
            members=picked_members(call, "members") if given.get("members") else [],
        )
        await redraw(call, await call.write(lobby.reseat, game_id, change, _is_moderator(call)))

    @component("enter-order", Audience.ITS_OWNERS)
    async def enter_order(self, call: Call, game_id: int) -> None:
        await call.replace(draft_card(await call.write(orders.begin, game_id, _is_moderator(call))))

    @component("order-tap", Audience.ITS_OWNERS)
    async def tap(self, call: Call, draft_id: int, side: int) -> None:
        await call.update(draft_card(await call.write(orders.tap, draft_id, side)))

    @component("order-pick", Audience.ITS_OWNERS)
    async def pick(self, call: Call, draft_id: int) -> None:
        await self.tap(call, draft_id, int(call.data["values"][0]))

    @component("order-tie", Audience.ITS_OWNERS)
    async def tie(self, call: Call, draft_id: int) -> None:
        await call.update(draft_card(await call.write(orders.tie, draft_id)))

    @component("order-undo", Audience.ITS_OWNERS)
    async def undo(self, call: Call, draft_id: int) -> None:
        await call.update(draft_card(await call.write(orders.undo, draft_id)))

    @component("low-wins", Audience.ITS_OWNERS)
    async def low_wins(self, call: Call, draft_id: int, low: int) -> None:
        await call.update(draft_card(await call.write(orders.set_low_wins, draft_id, bool(low))))

    @component("points", Audience.ITS_OWNERS)
    async def ask_for_points(self, call: Call, draft_id: int) -> None:
        view = await call.service.read(orders.show, draft_id)
        names, given = view.names, view.draft.points
        fields: Fields = []
        if len(names) > MOST_BOXES:
            sheet: ui.TextInput[Any] = ui.TextInput(
                custom_id="sheet", style=TextStyle.paragraph, default=points.sheet(names, given)
            )
            fields.append((_("After each name; none if they didn't finish"), sheet))
        else:
            for side, name in enumerate(names):
                box: ui.TextInput[Any] = ui.TextInput(
                    custom_id=str(side),
                    placeholder=render(_("Empty if they didn't finish")),
                    default=points.written(given[side]) or None if given else None,
                    required=False,
                    max_length=20,
                )
                fields.append((joined("", clipped(name, 45)), box))
        await show_form(call, _("What were the points?"), route("points-given", draft_id), fields)

    @component("points-given", Audience.ITS_OWNERS)
    async def give_points(self, call: Call, draft_id: int) -> None:
        given = answers(call)
        typed = given.get("sheet") or [given[side] or "" for side in sorted(given)]
        await call.replace(draft_card(await call.write(orders.give_points, draft_id, typed)))

    @component("send-order", Audience.ITS_OWNERS)
    async def send(self, call: Call, draft_id: int, answer: str = "") -> None:
        if await is_ready(call, draft_id, answer):
            await redraw(call, await call.write(orders.send, draft_id))

    @component("order-absent", Audience.ITS_OWNERS)
    async def leave_out(self, call: Call, draft_id: int) -> None:
        absent = [*map(int, call.data["values"])]
        await call.update(draft_card(await call.write(doubts.leave_out, draft_id, absent)))

    @component("order-show", Audience.ITS_OWNERS)
    async def back_to_draft(self, call: Call, draft_id: int) -> None:
        await call.update(draft_card(await call.read(orders.show, draft_id)))


def _menu(custom_id: str, players: Sequence[Player]) -> ui.Select[Any]:
    options = [SelectOption(label=clipped(p.name, 100), value=str(p.id)) for p in players]
    return ui.Select(
        custom_id=custom_id, options=options, min_values=0, max_values=len(options), required=False
    )


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Tables(bot))
