"""When people can play: agreeing a time, reminders, and being away."""

from typing import Any

from discord import app_commands, ui

from bot.app import LadderBot
from bot.ladder.play import absences, reminding, times
from bot.ladder.play.absences import Absent
from bot.ladder.play.showing import GameView
from bot.words import _, ngettext, render
from cogs.cards.games.times import time_menu
from cogs.common.call import Call, Interaction
from cogs.common.card import Card, Upload, button, embed, route
from cogs.common.cog import LadderCog, component
from cogs.common.router import Audience
from cogs.common.text import clipped, lines, when
from cogs.replies.forms import answers, show_form


def _away_card(absent: Absent) -> Card:
    if not absent.until:
        here = _("You can be challenged. To step back, give /away the date of your return.")
        return Card(embed(_("You're here"), here))
    held = ngettext(
        "Up to {count} week of it won't count towards losing your rank. Your RD still grows.",
        "Up to {count} weeks of it won't count towards losing your rank. Your RD still grows.",
        absent.weeks_excused,
    )
    still_open = ngettext(
        "You still have {count} open match: see /challenges.",
        "You still have {count} open matches: see /challenges.",
        absent.still_open,
    )
    body = lines(
        _(
            "Until {date}, nobody can challenge you and I won't ping you.",
            date=when(absent.until, "D"),
        ),
        held if absent.weeks_excused else None,
        still_open if absent.still_open else None,
        _(
            "You're out of any queue, lobby or unaccepted challenge."
            " Looking for a game brings you back."
        ),
    )
    return Card(embed(_("You're away"), body), [[button(_("I'm back"), "back")]])


def _reminders_card(*, on: bool) -> Card:
    if on:
        words = _("Your reminders are on, on any ladder here that sends them.")
        return Card(content=words, rows=[[button(_("Turn them off"), route("reminders", 0))]])
    words = _("Your reminders are off. You are still pinged once for a challenge or a result.")
    return Card(content=words, rows=[[button(_("Turn them on"), route("reminders", 1))]])


async def _ask_for_a_time(call: Call, view: GameView) -> None:
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id="time",
        placeholder=render(_("Like tomorrow 8pm, or friday 20:00 CET")),
        max_length=80,
    )
    label = _("In {zone} time", zone=clipped(view.ladder.settings.time_zone, 30))
    await show_form(
        call, _("When shall you play?"), route("time-given", view.game.id), [(label, box)]
    )


class Times(LadderCog):
    @component("time", Audience.ITS_OWNERS)
    async def time(self, call: Call, game_id: int) -> None:
        view = await call.service.read(times.show, game_id)
        if view.game.starts_at or view.game.proposed_time:
            await call.replace(time_menu(view, call.user.user_id))
        else:
            await _ask_for_a_time(call, view)

    @component("ask-time", Audience.ITS_OWNERS)
    async def ask_for_another(self, call: Call, game_id: int) -> None:
        await _ask_for_a_time(call, await call.service.read(times.show, game_id))

    @component("time-given", Audience.ITS_OWNERS)
    async def propose(self, call: Call, game_id: int) -> None:
        time = await call.read(times.read, game_id, answers(call).get("time") or "")
        view = await call.write(times.propose, game_id, time)
        await call.replace(time_menu(view, call.user.user_id))

    @component("agree-time", Audience.ITS_OWNERS)
    async def agree(self, call: Call, game_id: int, time: int) -> None:
        view = await call.write(times.agree, game_id, time)
        await call.replace(time_menu(view, call.user.user_id))

    @component("calendar", Audience.ITS_OWNERS)
    async def calendar(self, call: Call, game_id: int) -> None:
        entry = Upload("match.ics", await call.read(times.calendar_entry, game_id))
        words = _("Open this to add the match to your calendar.")
        await call.send(Card(content=words, upload=entry), private=True)

    @app_commands.command()
    async def reminders(self, interaction: Interaction, on: bool | None = None) -> None:
        """Turn your reminders on or off.

        Args:
            on: Whether to be reminded of challenges, agreed times and results.
        """
        call = Call(interaction, private=True)
        if on is None:
            await call.send(_reminders_card(on=not await call.read(reminding.is_muted)))
        else:
            await self.set_reminders(call, on)

    @component("reminders", Audience.EVERYONE)
    async def set_reminders(self, call: Call, on: int) -> None:
        await call.write(reminding.set_muted, not on)
        await call.replace(_reminders_card(on=bool(on)))

    @app_commands.command()
    async def away(self, interaction: Interaction, until: str | None = None) -> None:
        """Step back for a while, without losing your rank.

        Args:
            until: When you'll be back, like 14 March, or in 2 weeks.
        """
        call = Call(interaction, private=True)
        if until:
            absent = await call.write(absences.go, await call.read(absences.read_date, until))
        else:
            absent = await call.read(absences.status)
        await call.send(_away_card(absent))

    @component("back", Audience.EVERYONE)
    async def come_back(self, call: Call) -> None:
        await call.replace(_away_card(await call.write(absences.come_back)))


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Times(bot))
