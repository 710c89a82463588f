"""/mod record, /mod matches and /mod disputes, and the buttons that decide a game."""

from contextlib import suppress
from typing import Any

import discord
from discord import ButtonStyle, SelectOption, app_commands, ui
from discord.ext import commands

from bot.app import LadderBot
from bot.errors import LadderError
from bot.ladder.core.calendar import HOUR
from bot.ladder.core.log import Change
from bot.ladder.core.players import Guest
from bot.ladder.play import farming
from bot.ladder.staff import bulk_voids, rulings
from bot.ladder.staff.linking import claims
from bot.ladder.staff.rulings import ANY_BALLOT, Unposted
from bot.names import MAX_NAME
from bot.words import _, ngettext
from cogs.cards.games.cases import game_case, games_card
from cogs.cards.staff import case_card, change_card
from cogs.common.call import Call, Interaction
from cogs.common.card import Card, button, pager, route
from cogs.common.cog import LadderCog, component
from cogs.common.options import GuestName, LadderName, ladder_option, member_or_guest
from cogs.common.router import Audience
from cogs.common.text import lines
from cogs.replies.changes import close_case, show_preview
from cogs.replies.forms import answers, picked_members, show_form
from cogs.replies.recording import MODERATOR


async def _dispute_page(call: Call, page: int) -> Card:
    if not (cases := await call.read(rulings.waiting)):
        return Card(content=_("Nothing is waiting for a moderator."))
    page = min(max(page, 1), len(cases))
    card = case_card(cases[page - 1])
    card.content = _("{page} of {pages} waiting", page=page, pages=len(cases))
    card.rows = [*card.rows, pager("disputes", page, len(cases), (_("Back"), _("Next")))]
    return card


async def _ruled(call: Call, change: Change) -> None:
    """A case in the moderators' channel is redrawn by itself, as its other messages are."""
    card = change_card(change)
    card.rows = [
        [
            button(_("Next dispute"), route("disputes", 1)),
            button(_("Open matches"), route("open-matches", 1)),
        ]
    ]
    await call.replace(card)


def _nothing_new(waiting: Unposted, known: Unposted) -> bool:
    return all(now <= before for now, before in zip(waiting, known, strict=True))


def _reminder(waiting: Unposted) -> Card:
    disputes = ngettext(
        "{count:,} dispute is waiting for a moderator.",
        "{count:,} disputes are waiting for a moderator.",
        len(waiting.games),
    )
    alerts = ngettext(
        "{count:,} alert about farming is waiting.",
        "{count:,} alerts about farming are waiting.",
        len(waiting.alerts),
    )
    claimed = ngettext(
        "{count:,} claim to a guest's record is waiting.",
        "{count:,} claims to guests' records are waiting.",
        len(waiting.claims),
    )
    words = lines(
        disputes if waiting.games else None,
        claimed if waiting.claims else None,
        alerts if waiting.alerts else None,
    )
    return Card(
        content=words,
        rows=[[button(_("Show disputes"), route("disputes", 1), ButtonStyle.primary)]],
    )


class Rulings(LadderCog):
    def __init__(self, bot: LadderBot) -> None:
        super().__init__(bot)
        self._reminded: dict[tuple[int, int], tuple[int, Unposted]] = {}
        """For a server and a moderator: when they were last reminded, and of what."""

    @app_commands.command()
    @ladder_option
    async def record(
        self,
        interaction: Interaction,
        winner: discord.User | None = None,
        loser: discord.User | None = None,
        guest_winner: GuestName | None = None,
        guest_loser: GuestName | None = None,
        draw: bool = False,
        score: str | None = None,
        date: str | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """Record a match outright, with no confirmation.

        Args:
            winner: Who won, or either player in a draw.
            loser: Who lost, or the other player.
            guest_winner: Who won, if they aren't on Discord.
            guest_loser: Who lost, if they aren't on Discord.
            draw: It was a draw.
            score: The winner's first, like 3-1.
            date: When it was played, like 2026-03-31 or 2026-03-31 19:00.
        """
        call = Call(interaction, private=True)
        won, lost = member_or_guest(winner, guest_winner), member_or_guest(loser, guest_loser)
        await MODERATOR.from_command(call, ladder, won, lost, draw, score, date)

    @component("team-record", Audience.MODERATORS)
    async def team_record(self, call: Call, draw: int, ladder_id: int, date: str = "") -> None:
        await MODERATOR.from_form(call, draw, ladder_id, date)

    @component("mod-same-game", Audience.MODERATORS)
    async def same_game(self, call: Call, preview_id: int, game_id: int) -> None:
        await MODERATOR.same_game(call, preview_id, game_id)

    @component("mod-another-game", Audience.MODERATORS)
    async def another_game(self, call: Call, preview_id: int) -> None:
        await MODERATOR.another_game(call, preview_id)

    @app_commands.command(name="matches")
    async def show_matches(self, interaction: Interaction) -> None:
        """List the open matches, to settle or cancel one or swap a player."""
        call = Call(interaction, private=True)
        await call.send(games_card(await call.read(rulings.open_games, 1)))

    @component("open-matches", Audience.MODERATORS)
    async def turn_matches(self, call: Call, page: int) -> None:
        await call.replace(games_card(await call.read(rulings.open_games, page)))

    @component("open-match", Audience.MODERATORS)
    async def open_match(self, call: Call) -> None:
        card = game_case(await call.read(rulings.case, int(call.data["values"][0])))
        card.rows = [*card.rows, [button(_("Back"), route("open-matches", 1))]]
        await call.replace(card)

    @app_commands.command(name="disputes")
    async def show_disputes(self, interaction: Interaction) -> None:
        """Settle disputed results and claims, and review suspicious pairs."""
        call = Call(interaction, private=True)
        await call.send(await _dispute_page(call, 1))

    @component("disputes", Audience.MODERATORS)
    async def turn_disputes(self, call: Call, page: int) -> None:
        await call.replace(await _dispute_page(call, page))

    @component("settle", Audience.MODERATORS)
    async def settle(
        self, call: Call, game_id: int, result: float, ballot: int = ANY_BALLOT
    ) -> None:
        await _ruled(call, await call.write(rulings.settle, game_id, result, ballot))

    @component("uphold", Audience.MODERATORS)
    async def uphold(self, call: Call, game_id: int, ballot: int) -> None:
        await _ruled(call, await call.write(rulings.uphold, game_id, ballot))

    @component("settle-fix", Audience.MODERATORS)
    async def settle_fix(self, call: Call, game_id: int, ballot: int, apply: int) -> None:
        await _ruled(call, await call.write(rulings.settle_fix, game_id, ballot, bool(apply)))

    @component("dismiss", Audience.MODERATORS)
    async def dismiss(self, call: Call, game_id: int, ballot: int = ANY_BALLOT) -> None:
        await _ruled(call, await call.write(rulings.dismiss, game_id, ballot))

    @component("approve-claim", Audience.MODERATORS)
    async def approve_claim(self, call: Call, claim_id: int) -> None:
        await _ruled(call, await call.write(claims.approve, claim_id))

    @component("refuse-claim", Audience.MODERATORS)
    async def refuse_claim(self, call: Call, claim_id: int) -> None:
        await _ruled(call, await call.write(claims.refuse, claim_id))

    @component("swap", Audience.MODERATORS)
    async def ask_whom_to_swap(self, call: Call, game_id: int) -> None:
        seats = (await call.service.read(rulings.case, game_id)).game.seats
        options = [
            SelectOption(label=seat.player.name, value=str(seat.player.id)) for seat in seats
        ]
        leaving: ui.Select[Any] = ui.Select(custom_id="out", options=options)
        joining: ui.UserSelect[Any] = ui.UserSelect(custom_id="in", min_values=0, required=False)
        guest: ui.TextInput[Any] = ui.TextInput(
            custom_id="guest", required=False, max_length=MAX_NAME
        )
        fields = [
            (_("Who leaves"), leaving),
            (_("Who takes their place"), joining),
            (_("Or a guest's name"), guest),
        ]
        await show_form(call, _("Swap a player"), route("swapped", game_id), fields)

    @component("swapped", Audience.MODERATORS)
    async def swap(self, call: Call, game_id: int) -> None:
        leaver, guest = int(answers(call)["out"][0]), answers(call).get("guest")
        members = picked_members(call, "in")
        if bool(members) == bool(guest):
            raise LadderError(_("Pick a member to take their place, or else name a guest."))
        substitute = Guest(guest) if guest else members[0]
        await _ruled(call, await call.write(rulings.swap, game_id, leaver, substitute))

    @component("review", Audience.MODERATORS)
    async def review(self, call: Call, ladder_id: int, notice_id: int) -> None:
        await show_preview(call, await call.read(bulk_voids.suspected_matches, notice_id))

    @component("clear-alert", Audience.MODERATORS)
    async def clear_alert(self, call: Call, notice_id: int) -> None:
        undo = _("Undo"), route("reopen-alert", notice_id)
        await close_case(call, await call.write(farming.clear, notice_id), undo)

    @component("reopen-alert", Audience.MODERATORS)
    async def reopen_alert(self, call: Call, notice_id: int) -> None:
        await close_case(call, await call.write(farming.reopen, notice_id))

    @commands.Cog.listener("on_app_command_completion")
    async def remind(
        self, interaction: Interaction, command: app_commands.Command[Any, ..., Any]
    ) -> None:
        """With no moderators' channel, this is how a dispute reaches someone."""
        call, powers = interaction.extras.get("call"), interaction.permissions
        if not call or not (powers.manage_messages or powers.manage_guild):
            return
        if interaction.response.type is discord.InteractionResponseType.modal:
            return
        waiting, key = await call.service.read(rulings.unposted), (call.guild_id, call.user.user_id)
        at, known = self._reminded.get(key, (0, None))
        if not any(waiting) or (
            known and _nothing_new(waiting, known) and call.service.now < at + HOUR
        ):
            return
        self._reminded[key] = call.service.now, waiting
        if command.qualified_name not in ("mod disputes", "mod matches"):
            with suppress(discord.HTTPException):
                await call.send(_reminder(waiting), private=True)
