"""When a game is to be played, and the reminders on the way."""

from typing import Any

from discord import ButtonStyle, ui

from bot.ladder.play import consent
from bot.ladder.play.reminding import Due
from bot.ladder.play.showing import GameView
from bot.records.games import Game
from bot.words import Words, _, joined
from cogs.cards.games import phrases
from cogs.common.card import Card, button, embed, for_everyone, route
from cogs.common.text import Markup, lines, md, name, paragraphs, when


def _in_full(time: int) -> Markup:
    return md(t"{when(time, 'F')} ({when(time)})")


def status(game: Game) -> Markup | None:
    agreed = proposed = extends = None
    if game.starts_at:
        agreed = md(t"🗓️ {_in_full(game.starts_at)}")
    if game.proposed_time:
        seat = game.seat_of(game.time_proposer_id)
        who = name(seat.player) if seat else _("a former player of this match")
        proposed = _("{name} proposes {time}.", name=who, time=_in_full(game.proposed_time))
    if (game.proposed_time or 0) > game.deadline:
        extends = _("Agreeing keeps the match open until then.")
    return lines(agreed, proposed, extends) or None


def agree_button(game: Game) -> ui.Button[Any]:
    target = route("agree-time", game.id, game.proposed_time)
    return button(_("That suits me"), target, ButtonStyle.success)


def calendar_button(game: Game) -> ui.Button[Any]:
    return button(_("Add to calendar"), route("calendar", game.id))


def time_menu(view: GameView, user_id: int) -> Card:
    game = view.game
    row = [button(_("Propose another"), route("ask-time", game.id))]
    note = None
    if game.proposed_time:
        if any(seat.player.user_id == user_id for seat in consent.may_agree_time(game)):
            row.insert(0, agree_button(game))
        else:
            note = _("It waits for the other side. If that isn't what you meant, propose another.")
    if game.starts_at:
        row.append(calendar_button(game))
    body = paragraphs(phrases.versus(game), status(game), note)
    return Card(embed(_("When to play"), body, footer=_("Shown in your own time zone")), [row])


@for_everyone
def reminder_card(due: Due, link: str) -> Card:
    whom = phrases.mentions(due.whom)
    stop = button(_("Stop reminding me"), route("reminders", 0))
    return Card(
        content=joined(" ", _reminding(due, whom), Markup(link)),
        rows=[[stop]],
        pings=[player.user_id for player in due.whom if player.user_id],
    )


def _reminding(due: Due, whom: Markup) -> Words:
    game, moment = due.view.game, when(due.reminder.moot_at)
    match due.reminder.what:
        case "expiring":
            return _("⏰ {players} your challenge expires {when}.", players=whom, when=moment)
        case "soon":
            return _("⏰ {players} your match starts {when}.", players=whom, when=moment)
        case "no-show":
            return _(
                "⏰ {players} the tournament needs your match played {when}.",
                players=whom,
                when=moment,
            )
        case "missing":
            return _(
                "⏰ {players} your match has no result yet, and expires {when}.",
                players=whom,
                when=moment,
            )
        case "unanswered" if not game.number and consent.counts_unanswered(game):
            return _(
                "⏰ {players} this result counts {when}, unless you dispute it.",
                players=whom,
                when=moment,
            )
        case "unanswered":
            return _(
                "⏰ {players} this result needs your answer. Time runs out {when}.",
                players=whom,
                when=moment,
            )
