"""The card that follows a match from challenge to result."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import discord
from discord import ButtonStyle, ui

from bot.ladder.core.ladders import Ladder
from bot.ladder.play.games import GameView
from bot.records.games import Game, State
from bot.records.players import Player
from bot.scores import in_words
from bot.words import Message, Words, _, joined, render
from cogs.common import text
from cogs.common.card import AMBER, BLUE, GREEN, GREY, RED, Card, Row, button, embed, route
from cogs.common.text import GAP, UNDER, Markup, Text, dotted, lines, md, name, names, when


def outcome(sides: Sequence[Sequence[Player]], result: float, score: str | None) -> Markup:
    return md(in_words([*map(names, sides)], result, score))


def reported(game: Game) -> Markup:
    assert game.result is not None
    return outcome([game.side(0), game.side(1)], game.result, game.score)


def versus(game: Game) -> Words:
    return _("{one} vs {other}", one=names(game.side(0)), other=names(game.side(1)))


def awaited(game: Game) -> list[Player]:
    """Whose answer the game is waiting for."""
    if game.state is State.OFFERED:
        return [seat.player for seat in game.seats if not seat.agreed]
    if game.state is not State.REPORTED:
        return []
    settled = {seat.side for seat in game.seats if seat.confirmed and game.accepted}
    return [s.player for s in game.seats if not s.confirmed and s.side not in settled]


def calling(players: Iterable[Player], words: Message, card: Card | None = None) -> Card:
    """The words get the pings as `{mentions}`."""
    card = card or Card()
    card.pings = [player.user_id for player in players if player.user_id]
    mentions = Markup(" ".join(f"<@{user_id}>" for user_id in card.pings))
    card.content = replace(words, arguments={**words.arguments, "mentions": mentions})
    return card


def game_card(view: GameView) -> Card:
    match view.game.state:
        case State.OFFERED:
            card = _offered(view)
        case State.ACCEPTED:
            card = _accepted(view)
        case State.REPORTED:
            card = _reported(view)
        case State.COUNTED:
            card = _counted(view)
        case _:
            card = _over(view.game)
    assert card.embed
    card.embed.set_footer(text=view.ladder.name)
    return card


def percentages(chance: float) -> tuple[str, str]:
    """For both sides. They add up, and neither is ever a certainty."""
    first = min(max(round(100 * chance), 1), 99)
    return f"{first}%", f"{100 - first}%"


def stakes(ladder: Ladder, rating: float, after: Sequence[float]) -> Markup:
    win, draw, loss = (text.change(rating, value) for value in after)
    drawn = _("draw {change}", change=draw) if ladder.settings.allow_draws else None
    return md(
        t"{UNDER}{dotted(_('win {change}', change=win), drawn, _('loss {change}', change=loss))}"
    )


def _line_up(view: GameView) -> Markup:
    assert view.odds
    chances, alone = percentages(view.odds.chance), len(view.game.seats) == 2
    sides: list[list[Text]] = [
        [] if alone else [_("__Team {number} · {chance} to win__", number=number, chance=chance)]
        for number, chance in enumerate(chances, 1)
    ]
    for seat in view.game.seats:
        assert seat.rating is not None and seat.rd is not None
        who = md(t"{name(seat.player)} {text.rating(seat.rating, seat.rd)}")
        chance = _("**{chance}** to win", chance=chances[seat.side]) if alone else None
        at_stake = stakes(view.ladder, seat.rating, view.odds.after[seat.player.id])
        sides[seat.side].append(md(t"{dotted(who, chance)}{at_stake}"))
    return lines(*sides[0], None if alone else GAP, *sides[1])


def _offered(view: GameView) -> Card:
    game = view.game
    status = lines(
        _("Waiting for {names}.", names=names(awaited(game))),
        _("Expires {when}.", when=when(game.deadline)),
    )
    if game.origin == "queue":
        answers = [
            button(_("Ready"), route("accept", game.id), ButtonStyle.success),
            button(_("Not now"), route("decline", game.id)),
        ]
        card = Card(embed(_("Ready check"), lines(_line_up(view), GAP, status), AMBER), [answers])
        return calling(awaited(game), _("{mentions} the queue has found you a match."), card)
    row = [
        button(_("Accept"), route("accept", game.id), ButtonStyle.success),
        button(_("Decline"), route("decline", game.id)),
        button(_("Cancel"), route("cancel", game.id)),
    ]
    card = Card(embed(_("Challenge"), lines(_line_up(view), GAP, status)), [row])
    return calling(awaited(game), _("{mentions} you have a challenge."), card)


def _accepted(view: GameView) -> Card:
    game, alone = view.game, len(view.game.seats) == 2
    results = [
        button(
            _("I won") if alone else _("We won"), route("result", game.id, 1), ButtonStyle.primary
        ),
        button(
            _("I lost") if alone else _("We lost"), route("result", game.id, 0), ButtonStyle.primary
        ),
    ]
    if view.ladder.settings.allow_draws:
        results.append(button(_("Draw"), route("result", game.id, 0.5)))
    status = lines(
        _("Play, then tap your result. /report takes a score."),
        _("Expires {when}.", when=when(game.deadline)),
    )
    rows = [results, [button(_("Cancel"), route("cancel", game.id))]]
    return Card(embed(_("Match on"), lines(_line_up(view), GAP, status), BLUE), rows)


def _reported(view: GameView) -> Card:
    game = view.game
    reporter = game.seat_of(game.reporter_id) or game.seats[0]
    fate = _("Unanswered, it lapses {when}.", when=when(game.deadline))
    if game.accepted:
        fate = _("Unanswered, it counts {when}.", when=when(game.deadline))
    repeat = _(
        "⚠️ The same result has just counted as match #{number}. Is this another game?",
        number=view.twin,
    )
    body = lines(
        reported(game),
        GAP,
        repeat if view.twin else None,
        joined(" ", _("Reported by {name}.", name=name(reporter.player)), fate),
    )
    row = [
        button(_("Confirm"), route("confirm", game.id, game.reports), ButtonStyle.success),
        button(_("Dispute"), route("dispute", game.id, game.reports), ButtonStyle.danger),
        button(_("Withdraw"), route("withdraw", game.id, game.reports)),
    ]
    card = Card(embed(_("Result to confirm"), body, AMBER), [row])
    return calling(awaited(game), _("{mentions} is this result right?"), card)


def _counted(view: GameView) -> Card:
    game, match = view.game, view.match
    assert match
    title = _("Match #{number}", number=match.number)
    headline = outcome([game.side(0), game.side(1)], match.result, match.score)
    if match.void:
        return Card(embed(title, lines(md(t"~~{headline}~~"), _("Voided by a moderator.")), GREY))
    why = [[button(_("Why?"), route("why", match.number))]]
    if (match.result, match.played_at) != (game.result, game.played_at):
        return Card(embed(title, lines(headline, _("Corrected by a moderator.")), GREEN), why)
    played = when(match.played_at, "D")
    late = _(
        "Played on {day}. This is its effect today, with the weeks since replayed.", day=played
    )
    result = embed(title, lines(headline, late if game.late else None), GREEN)
    for seat in sorted(game.seats, key=game.lost):
        assert seat.rating_before is not None and seat.rating is not None and seat.rd is not None
        moved = text.change(seat.rating_before, seat.rating)
        rank = _("rank {rank:,}", rank=seat.rank) if seat.rank else None
        now = dotted(md(t"**{text.rating(seat.rating, seat.rd)}** ({moved})"), rank)
        result.add_field(
            name=md(t"{seat.player.name}"), value=f"{seat.rating_before:.0f} → {now}", inline=False
        )
    return Card(result, why)


def _over(game: Game) -> Card:
    actor = game.seat_of(game.acted_by)
    who = actor and name(actor.player)
    if game.state is State.DISPUTED:
        disputed = _("Disputed by {name}.", name=who) if who else _("Disputed.")
        status = joined(" ", disputed, _("It counts for nothing until a moderator settles it."))
        return Card(embed(_("Result disputed"), lines(reported(game), GAP, status), RED))
    if game.origin == "queue" and not (game.accepted or game.reports):
        return Card(
            embed(_("Ready check over"), lines(versus(game), GAP, _left_the_queue(game)), GREY)
        )
    struck = md(t"~~{reported(game)}~~") if game.result is not None else None
    subject: Text | None = versus(game)
    match game.state:
        case State.EXPIRED:
            title, why = (
                _("Match expired") if game.accepted else _("Challenge expired"),
                _("Time ran out."),
            )
        case State.DECLINED:
            title, why = _("Challenge declined"), _("Declined by {name}.", name=who)
        case State.CANCELLED:
            title = _("Match cancelled") if game.accepted else _("Challenge cancelled")
            why = _("Cancelled by {name}.", name=who) if who else _("Cancelled.")
        case State.WITHDRAWN:
            title, why, subject = _("Result withdrawn"), _("Withdrawn by {name}.", name=who), struck
        case State.LAPSED:
            silent = names(seat.player for seat in game.seats if not seat.confirmed)
            title, why, subject = (
                _("Result lapsed"),
                _("Not confirmed in time by {names}.", names=silent),
                struck,
            )
        case _:
            title, why, subject = _("Result dismissed"), _("Dismissed by a moderator."), struck
    return Card(embed(title, lines(subject, GAP, joined(" ", why, _("No rating changed."))), GREY))


def _left_the_queue(game: Game) -> Words:
    if game.state is State.CANCELLED:
        return _("Called off, with no penalty. /queue keeps you in line.")
    actor = game.seat_of(game.acted_by)
    out = [actor.player] if actor else [seat.player for seat in game.seats if not seat.agreed]
    others = _("The others keep their place.") if len(out) < len(game.seats) else None
    return joined(" ", _("Out of the queue, with no penalty: {names}.", names=names(out)), others)


def open_list(views: Sequence[GameView], user_id: int) -> Card:
    if not views:
        return Card(content=_("You have nothing open. Start a match with /challenge."))
    entries, options = [], []
    for view in views:
        game = view.game
        mine = any(player.user_id == user_id for player in awaited(game))
        status = {
            State.OFFERED: _("Yours to accept") if mine else _("Not accepted yet"),
            State.ACCEPTED: _("Ready to play"),
            State.REPORTED: _("Yours to confirm") if mine else _("Not confirmed yet"),
            State.DISPUTED: _("Disputed, with the moderators"),
        }[game.state]
        playing = game.state in (State.OFFERED, State.ACCEPTED)
        details = dotted(
            md(t"**{status}**") if mine else status,
            None if game.state is State.DISPUTED else _("ends {when}", when=when(game.deadline)),
            md(t"{view.ladder.name}"),
            _("[open]({link})", link=Markup(view.link)) if view.link else None,
        )
        subject = versus(game) if playing else reported(game)
        entries.append(md(t"{subject}{UNDER}{details}"))
        one, other = (" & ".join(p.name for p in game.side(side)) for side in (0, 1))
        label = render(_("{one} vs {other}", one=one, other=other))
        description = render(joined(" · ", status, view.ladder.name))
        options.append(
            discord.SelectOption(
                label=text.clipped(label, 100), value=str(game.id), description=description
            )
        )
    menu: Row = [
        ui.Select(
            custom_id="repost",
            placeholder=render(_("Post a card here again")),
            options=options[:25],
        )
    ]
    return Card(embed(_("Your open matches"), text.fitted(entries, 4000)), [menu])
