"""/tournament, and the buttons with which staff keep one going."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform
from discord.ext import commands

from bot.app import LadderBot
from bot.brackets.model import Format
from bot.ladder.core.players import Guests, Picked
from bot.ladder.tournaments import organising, roster, rulings, showing
from bot.ladder.tournaments.organising import NeedsWholeTeam, Plan
from bot.records.phrases import FORMATS
from bot.records.posts import Post
from bot.words import _
from cogs.cards.staff import change_card
from cogs.cards.tournaments.event import event_card
from cogs.common.api import check_postable, unless_gone
from cogs.common.call import Call, Interaction, person
from cogs.common.card import button, route
from cogs.common.cog import LadderCog, component
from cogs.common.options import BestOf, LadderName, PlayerName, Suggested, ladder_option, one_of
from cogs.common.router import Audience
from cogs.replies.changes import close_case, show_change, show_preview
from cogs.replies.teams import Picker, ask_for_a_team, picked
from cogs.replies.tournaments import with_bracket

MATCH_TIMES = {
    "15 minutes": 15,
    "30 minutes": 30,
    "1 hour": 60,
    "3 hours": 180,
    "1 day": 1440,
    "2 days": 2880,
    "4 days": 5760,
    "1 week": 10080,
}


class _Tournaments(Suggested):
    async def autocomplete(
        self, interaction: Interaction, value: str | int | float, /
    ) -> list[Choice[Any]]:
        found = await Call(interaction).service.read(roster.suggestions, str(value))
        return [Choice(name=one.name, value=f"tournament:{one.id}") for one in found]


TournamentName = Transform[str, _Tournaments]
tournament_option = app_commands.describe(tournament="Which one, if several are under way.")
entrant_options = app_commands.describe(
    player="The entrant, or anyone on their team.",
    guest="The same, if they are a guest or have left.",
)


def _check_channel(call: Call) -> None:
    channel = call.interaction.channel
    assert isinstance(channel, discord.abc.GuildChannel | discord.Thread)
    check_postable(channel, call.member)


async def _post(call: Call, which: str | int | None) -> None:
    view = await call.read(showing.show, which)
    card = await call.slowly(with_bracket(call.bot, event_card(view), view))
    assert call.interaction.channel_id
    shown = Post(call.interaction.channel_id, await call.send(card, private=False), "")
    await call.service.write(showing.note_card, view.tournament.id, shown)
    if (old := view.posts["card"]) and old.message_id:
        channel = call.bot.get_partial_messageable(old.channel_id)
        await unless_gone(channel.get_partial_message(old.message_id).delete())


async def _start(call: Call, which: str | int | None) -> None:
    if pending := await call.read(organising.start_to_preview, which):
        await show_preview(call, pending)
    else:
        await call.send(change_card(await call.write(organising.start, which)), private=True)


@app_commands.default_permissions(manage_guild=True)
class Tournaments(LadderCog, commands.GroupCog, group_name="tournament"):
    """Run a tournament or a game night."""

    @app_commands.command()
    @ladder_option
    @app_commands.choices(
        format=[Choice(name=words.text, value=one.value) for one, words in FORMATS.items()],
    )
    @app_commands.choices(
        time_per_match=[Choice(name=name, value=minutes) for name, minutes in MATCH_TIMES.items()],
    )
    async def create(
        self,
        interaction: Interaction,
        name: str,
        format: str,
        start: str | None = None,
        limit: Range[int, 2, 256] | None = None,
        check_in: Range[int, 0, 1440] = 0,
        time_per_match: int | None = None,
        best_of: BestOf | None = None,
        third_place: bool = False,
        rounds: Range[int, 1, 50] | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """Post a sign-up card here.

        Args:
            name: What it is called.
            format: How it is played.
            start: When it starts by itself, like saturday 7pm.
            limit: The most entrants.
            check_in: How many minutes before the start entrants must say that they are here.
            time_per_match: Until a match is overdue. Two days, or three hours at a game night.
            best_of: The games in each match.
            third_place: Whether a knockout has a match for third place.
            rounds: How many a Swiss or a game night has.
        """
        call = Call(interaction)
        _check_channel(call)
        starts_at = await call.read(organising.read_start, ladder, start) if start else None
        plan = Plan(
            name,
            Format(format),
            starts_at,
            limit,
            check_in,
            third_place,
            rounds or 0,
            best_of,
            time_per_match,
        )
        await _post(call, await call.write(organising.create, ladder, plan))

    @app_commands.command()
    @tournament_option
    async def show(
        self, interaction: Interaction, tournament: TournamentName | None = None
    ) -> None:
        """Move its card, and its matches to come, here."""
        call = Call(interaction)
        _check_channel(call)
        await _post(call, tournament)

    @app_commands.command()
    @tournament_option
    async def start(
        self, interaction: Interaction, tournament: TournamentName | None = None
    ) -> None:
        """Start now, or open check-in. At a game night, deal the next round."""
        await _start(Call(interaction, private=True), tournament)

    @component("start-tournament", Audience.ORGANISERS)
    async def start_from_card(self, call: Call, tournament_id: int) -> None:
        await _start(call, tournament_id)

    @app_commands.command()
    @tournament_option
    async def add(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        guests: str | None = None,
        tournament: TournamentName | None = None,
    ) -> None:
        """Enter a member, guests or a team, until the first result.

        Args:
            player: A member.
            guests: People who aren't on Discord, with commas.
        """
        call = Call(interaction, private=True)
        named: list[Picked] = [*([person(player)] if player else []), Guests(guests or "")]
        try:
            await show_change(call, await call.write(organising.add, tournament, named))
        except NeedsWholeTeam as needed:
            team = Picker(_("Members"), _("Guests"), person(player) if player else None)
            await ask_for_a_team(call, route("add-team", needed.tournament_id), team, needed.size)

    @component("add-team", Audience.ORGANISERS)
    async def add_team(self, call: Call, tournament_id: int) -> None:
        await call.replace(
            change_card(await call.write(organising.add, tournament_id, picked(call)[0]))
        )

    @app_commands.command()
    @tournament_option
    @entrant_options
    async def reseed(
        self,
        interaction: Interaction,
        seed: Range[int, 1, 256],
        player: discord.User | None = None,
        guest: PlayerName | None = None,
        tournament: TournamentName | None = None,
    ) -> None:
        """Give an entrant a seed, until the first result.

        Args:
            seed: From 1, the best. The others make room.
        """
        call = Call(interaction, private=True)
        await show_change(
            call, await call.write(organising.reseed, tournament, one_of(player, guest), seed)
        )

    @app_commands.command()
    @tournament_option
    @entrant_options
    async def drop(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        guest: PlayerName | None = None,
        tournament: TournamentName | None = None,
    ) -> None:
        """Withdraw an entrant, who keeps the place that they reached."""
        call = Call(interaction, private=True)
        await show_change(
            call, await call.write(organising.drop, tournament, one_of(player, guest))
        )

    @app_commands.command()
    @tournament_option
    @entrant_options
    async def disqualify(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        guest: PlayerName | None = None,
        tournament: TournamentName | None = None,
    ) -> None:
        """Withdraw an entrant, who takes no place or title."""
        call, who = Call(interaction, private=True), one_of(player, guest)
        await show_change(call, await call.write(organising.drop, tournament, who, disqualify=True))

    @app_commands.command()
    @tournament_option
    @entrant_options
    async def reinstate(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        guest: PlayerName | None = None,
        tournament: TournamentName | None = None,
    ) -> None:
        """Take back a withdrawal, a disqualification or a forfeit."""
        call = Call(interaction, private=True)
        await show_change(
            call, await call.write(organising.reinstate, tournament, one_of(player, guest))
        )

    @app_commands.command()
    @tournament_option
    async def cancel(
        self, interaction: Interaction, tournament: TournamentName | None = None
    ) -> None:
        """Call it off. Matches that were played stay rated."""
        call = Call(interaction, private=True)
        await show_preview(call, await call.read(organising.cancellation, tournament))

    @app_commands.command()
    @app_commands.describe(tournament="Which one.")
    async def resume(self, interaction: Interaction, tournament: TournamentName) -> None:
        """Take back a cancellation, or the end of a game night."""
        call = Call(interaction, private=True)
        await show_change(call, await call.write(organising.resume, tournament))

    @component("end-night", Audience.ORGANISERS)
    async def end_night(self, call: Call, tournament_id: int) -> None:
        card = change_card(await call.write(organising.end_night, tournament_id))
        card.rows = [[button(_("Undo"), route("resume-night", tournament_id))]]
        await call.send(card, private=True)

    @component("resume-night", Audience.ORGANISERS)
    async def resume_night(self, call: Call, tournament_id: int) -> None:
        await call.replace(change_card(await call.write(organising.resume, tournament_id)))

    @component("walkover", Audience.MODERATORS)
    async def walk_over(self, call: Call, game_id: int, side: int) -> None:
        await show_change(call, await call.write(rulings.walk_over, game_id, side))

    @component("follow-correction", Audience.MODERATORS)
    async def choose(
        self, call: Call, tournament_id: int, slot: str, corrected: str, follow: int
    ) -> None:
        change = await call.write(rulings.choose, tournament_id, slot, corrected, bool(follow))
        instead = route("follow-correction", tournament_id, slot, corrected, 1)
        await close_case(call, change, None if follow else (_("Re-route after all"), instead))


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Tournaments(bot))
