"""A game as moderators see it."""

from discord import ButtonStyle

from bot.ladder.play.showing import GameView
from bot.ladder.staff.rulings import GamesPage
from bot.ladder.tournaments.rulings import NEITHER
from bot.records.games import OPEN, UNCONFIRMED, UNPLAYED, Stance, State
from bot.records.matches import DRAW
from bot.words import _, pgettext
from cogs.cards.games import in_a_bracket, phrases, private, table
from cogs.cards.games.phrases import summary, told, who
from cogs.common import text
from cogs.common.card import BLUE, GREY, RED, Card, Row, button, embed, pager, route
from cogs.common.text import Markup, Text, clipped, lines, name, paragraphs, when


def game_case(view: GameView) -> Card:
    game, footer = view.game, phrases.footer(view)
    to_card = phrases.link(_("Go to the card"), view.link)
    if game.state not in OPEN:
        void = view.match and view.match.void
        how = phrases.status(game) if game.number and not void else _("It counts for nothing.")
        subject = summary(game) if game.number and not void else phrases.versus(game)
        return Card(
            embed(_("Dispute settled"), paragraphs(subject, lines(how, to_card)), GREY, footer)
        )
    body = paragraphs(lines(_subject(view), phrases.namesakes(view)), lines(_story(view), to_card))
    title, colour = (
        (pgettext("a case", "Dispute"), RED) if game.with_staff else (_("Open match"), BLUE)
    )
    if game.state is State.ACCEPTED and game.in_bracket:
        title = _("Overdue match") if game.overdue else title
        return Card(embed(title, body, colour, footer), [*_rulings(view), _walkovers(view)])
    return Card(embed(title, body, colour, footer), _rulings(view))


def _walkovers(view: GameView) -> Row:
    game = view.game
    row = [
        button(_("Walkover to {team}", team=clipped(team, 30)), route("walkover", game.id, side))
        for side, team in enumerate(game.team_names)
    ]
    return [*row, button(_("Both out"), route("walkover", game.id, NEITHER))]


def _subject(view: GameView) -> Text:
    game = view.game
    if view.is_free_for_all and game.outcome and game.state not in UNPLAYED:
        return table.finish(view, game.outcome)
    return summary(game)


def _story(view: GameView) -> Markup:
    game, author = view.game, phrases.proposer(view.game)
    if game.state in UNPLAYED:
        askers = game.seats_that_are(Stance.FOR)
        return lines(
            phrases.status(game),
            _("Asking to cancel: {names}.", names=who(askers)) if askers else None,
            in_a_bracket.time_limit(view) if game.in_bracket else None,
        )
    objectors = game.seats_that_are(Stance.AGAINST)
    first = game.seat_of(game.earlier_by) if game.earlier and not game.number else None
    return lines(
        phrases.status(game) if game.state is not State.DISPUTED else None,
        _("{name} asks for a fix: {result}.", name=author, result=told(game, game.fix))
        if game.fix
        else _("Reported by {name} {when}.", name=author, when=when(game.played_at or 0)),
        _(
            "{name} had reported: {result}.",
            name=name(first.player),
            result=told(game, game.earlier),
        )
        if first
        else None,
        _("Disputed by {names}.", names=who(objectors)) if objectors else None,
        phrases.other_versions(game),
    )


def _rulings(view: GameView) -> list[Row]:
    game = view.game
    results = [
        button(
            _("{team} won", team=clipped(team, 40)),
            route("settle", game.id, 1 - side, game.ballot),
            ButtonStyle.primary,
        )
        for side, team in enumerate(game.team_names)
    ]
    if view.is_free_for_all:
        results = [
            button(_("Enter the result"), route("decide-order", game.id), ButtonStyle.primary)
        ]
        if game.state in UNCONFIRMED:
            results.append(button(_("Count it as reported"), route("uphold", game.id, game.ballot)))
    elif game.state is State.GATHERING:
        results = []
    elif view.ladder.settings.allow_draws:
        results.append(button(_("Draw"), route("settle", game.id, DRAW, game.ballot)))
    if not game.number:
        label = _("Cancel the match") if game.state in UNPLAYED else _("Dismiss")
        label = _("Start it afresh") if game.in_bracket else label
        return [
            results,
            [
                button(label, route("dismiss", game.id, game.ballot)),
                button(_("Swap a player"), route("swap", game.id)),
            ],
        ]
    others = [button(_("Keep the result"), route("settle-fix", game.id, game.ballot, 0))]
    if game.fix:
        others.append(button(_("Apply the fix"), route("settle-fix", game.id, game.ballot, 1)))
    return [results, others]


def games_card(page: GamesPage) -> Card:
    if not page.views:
        return Card(content=_("No match is open."))
    footer = None
    if page.pages > 1:
        footer = _("Page {page:,} of {pages:,}", page=page.page, pages=page.pages)
    listing = embed(
        _("Open matches"), text.fitted(map(private.entry, page.views), 4000), footer=footer
    )
    menu = private.menu(page.views, "open-match", _("Settle, cancel or swap a player"))
    return Card(
        listing, [menu, pager("open-matches", page.page, page.pages, (_("Newer"), _("Older")))]
    )
