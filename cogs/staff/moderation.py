"""/mod: correcting results, and dealing with players."""

from typing import Any

import discord
from discord.app_commands import Choice, Range, Transform

from bot.app import LadderBot
from bot.ladder.core import log, matches
from bot.ladder.core.log import Change
from bot.ladder.play.games import GameView
from bot.ladder.staff import bans, bulk_changes, corrections
from cogs.cards.staff import change_card, log_card
from cogs.common.call import Call, Interaction, person
from cogs.common.changes import FOLLOW_UPS, propose, show_change
from cogs.common.commands import MODERATORS, action, add_commands, slash
from cogs.common.forms import answers
from cogs.common.game_messages import post
from cogs.common.options import LadderName, PlayerName, Suggested
from cogs.common.teams import picked, teams_if_needed
from cogs.common.text import clipped


class _MatchNumbers(Suggested):
    def __init__(self, *, void: bool) -> None:
        self.void = void

    async def autocomplete(
        self, interaction: Interaction, value: str | int | float, /
    ) -> list[Choice[Any]]:
        service = Call(interaction).service
        found = await service.read(matches.suggestions, str(value), void=self.void)
        return [
            Choice(name=clipped(f"#{number} {told}", 100), value=str(number))
            for number, told in found
        ]


CountedMatch = Transform[str, _MatchNumbers(void=False)]
VoidMatch = Transform[str, _MatchNumbers(void=True)]
Reason = Range[str, 1, 200]


@slash("mod record")
async def record(
    call: Call,
    winner: discord.User,
    loser: discord.User,
    draw: bool = False,
    score: str | None = None,
    date: str | None = None,
    ladder: LadderName | None = None,
) -> None:
    """Record a match outright, with no confirmation.

    Args:
        winner: Who won, or either player in a draw.
        loser: Who lost, or the other player.
        draw: It was a draw.
        score: The winner's first, like 3-1.
        date: When it was played, like 2026-03-31 or 2026-03-31 19:00.
    """
    won, lost = person(winner), person(loser)
    pickers = {"One side": won, "The other": lost} if draw else {"Winners": won, "Losers": lost}
    async with teams_if_needed(call, ["team-record", int(draw)], pickers, score=score, date=date):
        made = await call.write(corrections.record, ladder, [won], [lost], draw, score, date)
        await _recorded(call, *made)


@action("team-record", MODERATORS)
async def team_record(call: Call, draw: int, ladder_id: int) -> None:
    score, date = (answers(call).get(name) or None for name in ("score", "date"))
    made = await call.write(corrections.record, ladder_id, *picked(call), bool(draw), score, date)
    await _recorded(call, *made)


async def _recorded(call: Call, view: GameView, change: Change) -> None:
    await post(call, view)
    if change.moves:
        await call.send(change_card(change))
        call.nudge(*FOLLOW_UPS)


@slash("mod void")
async def void(call: Call, match: CountedMatch, reason: Reason) -> None:
    """Stop a match from counting. It can be restored.

    Args:
        match: The number on its card.
        reason: Why, for the log.
    """
    await show_change(call, await call.write(corrections.void, match, reason))


@slash("mod restore")
async def restore(
    call: Call, match: VoidMatch, all_voided_with_it: bool = False, reason: Reason | None = None
) -> None:
    """Make a voided match count again.

    Args:
        match: The number on its card.
        all_voided_with_it: Also restore the matches that were voided in the same step.
        reason: Why, for the log.
    """
    if all_voided_with_it:
        await propose(call, await call.read(bulk_changes.voided_together, match, reason))
    else:
        await show_change(call, await call.write(corrections.restore, match, reason))


@slash("mod edit")
async def edit(
    call: Call,
    match: CountedMatch,
    winner: discord.User | None = None,
    draw: bool = False,
    score: str | None = None,
    date: str | None = None,
    guest_winner: PlayerName | None = None,
    reason: Reason | None = None,
) -> None:
    """Change a match's result, score or date.

    Args:
        match: The number on its card.
        winner: Who really won, or anyone on the winning team.
        draw: It was really a draw.
        score: The winner's first, like 3-1.
        date: When it was really played, like 2026-03-31 19:00.
        guest_winner: The real winner, if they were imported by name or have left.
        reason: Why, for the log.
    """
    won = person(winner) if winner else guest_winner
    await show_change(
        call, await call.write(corrections.edit, match, won, draw, score, date, reason)
    )


@slash("mod void-pair")
async def void_pair(
    call: Call,
    player: discord.User,
    opponent: discord.User,
    reason: Reason,
    since: str | None = None,
    until: str | None = None,
    ladder: LadderName | None = None,
) -> None:
    """Void the matches between two players in a span of time.

    Args:
        player: One of the pair.
        opponent: The other.
        reason: Why, for the log.
        since: The first day or time, like 2026-03-31.
        until: The last day or time.
    """
    pair = person(player), person(opponent)
    await propose(
        call, await call.read(bulk_changes.pairs_matches, ladder, *pair, since, until, reason)
    )


@slash("mod ban")
async def ban(
    call: Call, player: discord.User, reason: Reason, void_since: str | None = None
) -> None:
    """Bar a player from all of this server's ladders.

    Args:
        player: Whom to ban.
        reason: Why, for the log.
        void_since: Also void their matches from this date, like 2026-03-31.
    """
    if void_since:
        await propose(
            call, await call.read(bulk_changes.cheats_matches, person(player), void_since, reason)
        )
    else:
        await show_change(call, await call.write(bans.set_banned, person(player), True, reason))


@slash("mod unban")
async def unban(call: Call, player: discord.User, reason: Reason | None = None) -> None:
    """Let a banned player back in.

    Args:
        player: Whom to unban.
        reason: Why, for the log.
    """
    await show_change(call, await call.write(bans.set_banned, person(player), False, reason))


@slash("mod merge")
async def merge(
    call: Call, player: PlayerName, into: discord.User, reason: Reason | None = None
) -> None:
    """Give an imported name's or a second account's matches to a member.

    Args:
        player: The imported name or second account.
        into: The member who takes over its matches.
        reason: Why, for the log.
    """
    await propose(call, await call.write(bulk_changes.merger, player, person(into), reason))


@slash("mod log")
async def show_log(call: Call) -> None:
    """Show who changed what, when and why."""
    await call.send(log_card(await call.read(log.log_page, 1)))


@action("log", MODERATORS)
async def turn_log(call: Call, page: int) -> None:
    await call.update(log_card(await call.read(log.log_page, page)))


async def setup(bot: LadderBot) -> None:
    add_commands(bot, record, void, restore, edit, void_pair, ban, unban, merge, show_log)
