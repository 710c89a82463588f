"""What one member is shown about their games."""

from collections.abc import Sequence
from itertools import batched

from discord import ButtonStyle

from bot.ladder.play.reports import Question
from bot.ladder.play.showing import GameView
from bot.records.games import TIMED, State
from bot.words import Words, _, joined
from cogs.cards import menus
from cogs.cards.games import buttons, phrases
from cogs.cards.games.phrases import summary, told
from cogs.common import text
from cogs.common.card import AMBER, Card, Row, button, embed, route
from cogs.common.text import UNDER, Markup, Text, dotted, lines, md, paragraphs, when


def entry(view: GameView, status: Text | None = None) -> Markup:
    game = view.game
    where = dotted(phrases.footer(view), phrases.link(_("open"), view.link))
    progress = dotted(
        status or phrases.status(game),
        _("ends {when}", when=when(game.deadline)) if game.state in TIMED else None,
    )
    return md(t"{summary(game)}{UNDER}{progress}{UNDER}{where}")


def menu(views: Sequence[GameView], custom_id: str, placeholder: Words) -> Row:
    listed = views[:25]
    labels = {view.game.id: phrases.plain_summary(view.game) for view in listed}
    notes = {v.game.id: joined(" · ", phrases.status(v.game), v.ladder.name) for v in listed}
    return [menus.menu(custom_id, placeholder, labels, notes=notes)]


def open_list(views: Sequence[GameView], user_id: int) -> Card:
    if not views:
        return Card(content=_("You have nothing open. Start a match with /challenge."))
    yours = {
        "accept": _("**Yours to accept**"),
        "confirm": _("**Yours to confirm**"),
        "fix": _("**A fix for you to confirm**"),
    }
    entries = []
    for view in views:
        ask = view.ask
        is_mine = ask and any(player.user_id == user_id for player in ask.whom)
        entries.append(entry(view, yours.get(ask.what) if ask and is_mine else None))
    listing = embed(_("Your open matches"), text.fitted(entries, 4000))
    return Card(listing, [menu(views, "repost", _("Post a card here again"))])


def pointing_to(view: GameView, words: Words) -> Card:
    """A few words, a link to the card, and a way to have it here."""
    again = button(_("Show its card here"), route("show", view.game.id))
    return Card(
        content=joined(" ", words, Markup(view.link) if view.link else None), rows=[[again]]
    )


def question_card(question: Question, prefix: str = "") -> Card:
    views, several = question.candidates, len(question.candidates) > 1
    typed = told(views[0].game, question.report.outcome_in(views[0].game))
    entries, same = [], []
    for number, view in enumerate(views, start=1):
        game = view.game
        played = (
            when(game.played_at) if game.played_at and game.state is not State.ACCEPTED else None
        )
        details = dotted(
            phrases.status(game), phrases.footer(view) if view.tournament else None, played
        )
        line = md(t"{summary(game)}{UNDER}{details}")
        entries.append(md(t"`{number}` {line}") if several else line)
        label = _("Same game as {number}", number=number) if several else _("Same game")
        same.append(button(label, route(f"{prefix}same-game", question.preview_id, game.id)))
    another = button(
        _("Another game"), route(f"{prefix}another-game", question.preview_id), ButtonStyle.primary
    )
    body = paragraphs(
        lines(_("You reported:"), typed),
        lines(_("The ladder already has:"), text.fitted(entries, 2800)),
    )
    footer = _("Nothing is recorded until you answer.")
    rows = [[another, *same]] if len(same) < 5 else [[another], *batched(same, 5, strict=False)]
    return Card(embed(_("Same game, or another?"), body, AMBER, footer), rows)


def fix_menu(view: GameView, user_id: int) -> Card:
    game = view.game
    others = [] if view.is_free_for_all else [buttons.score(game)]
    others.append(button(_("Not played"), route("fix-not-played", game.id)))
    asker = game.seat_of(game.proposer_id)
    if game.fix and asker and asker.player.user_id == user_id:
        others.append(button(_("Withdraw my fix"), route("withdraw", game.id, game.ballot)))
    asking = _("What really happened? It applies once the other side agrees.")
    if view.is_free_for_all and len(game.members) > 1:
        asking = _("What really happened? It applies once enough of the others agree.")
    elif game.has_guests:
        asking = _("What really happened? It applies once another member confirms it.")
    body = paragraphs(told(game), asking)
    title = _("Fix match #{number}", number=game.number)
    return Card(embed(title, body, AMBER), [*buttons.results(view, "fix-result"), others])
