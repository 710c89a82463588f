"""The card that follows a game from challenge to result, and the pings that call players to it."""

from statistics import fmean

from discord import Embed

from bot.ladder.play import consent
from bot.ladder.play.showing import Ask, GameView
from bot.rating.glicko import provisional_rd
from bot.records.games import Game, Stance, State
from bot.words import Words, _, joined, ngettext, render
from cogs.cards import glossary
from cogs.cards.games import in_a_bracket, phrases, table, times
from cogs.cards.games.buttons import buttons
from cogs.cards.games.counted import counted
from cogs.cards.games.over import over
from cogs.cards.games.phrases import told, who
from cogs.cards.games.votes import in_full, votes, with_staff
from cogs.cards.odds import disagreement, percentages
from cogs.common import text
from cogs.common.card import AMBER, BLUE, RED, Card, embed, for_everyone
from cogs.common.text import GAP, Markup, Text, dotted, lines, md, name, paragraphs, when


@for_everyone
def game_card(view: GameView) -> Card:
    footer = joined(" · ", phrases.footer(view), _for_newcomers(view))
    card = Card(_embed(view).set_footer(text=render(footer)), buttons(view))
    if (ask := view.ask) and (
        ask.what not in ("play", "timed") or view.game.room_id or view.tournament
    ):
        card.content, card.pings = _calling(view.game, ask), ask.notified
    return card


def _for_newcomers(view: GameView) -> Words | None:
    """On the cards of someone's first match, if they show ratings."""
    game, doubtful = view.game, provisional_rd(view.ladder.settings.team_size)
    if not any(seat.debut for seat in game.seats) or (view.match and view.match.void):
        return None
    has_mark = any(seat.rd and seat.rd > doubtful for seat in game.seats)
    has_rank = any(seat.rank for seat in game.seats) and not view.is_free_for_all
    if not (has_mark or has_rank):
        return None
    return joined(
        " ",
        glossary.PROVISIONAL if has_mark else None,
        glossary.SCORE_WITHOUT_RD if has_rank else None,
    )


@for_everyone
def ping_card(view: GameView, link: str) -> Card:
    """It gives no result, so that it can never contradict the card."""
    assert view.ask
    calling = joined(" ", _calling(view.game, view.ask), Markup(link))
    answers = {"time": [times.agree_button(view.game)], "timed": [times.calendar_button(view.game)]}
    rows = [answers[view.ask.what]] if view.ask.what in answers else []
    return Card(content=calling, rows=rows, pings=view.ask.notified)


def _calling(game: Game, ask: Ask) -> Words:
    whom = phrases.mentions(ask.whom)
    match ask.what:
        case "sit":
            return _("{players} you have a seat at the next game.", players=whom)
        case "accept" if game.origin == "queue":
            return _("{players} the queue has found you a match.", players=whom)
        case "accept" if game.origin == "rematch":
            return _("{players} rematch?", players=whom)
        case "accept":
            return _("{players} you have a challenge.", players=whom)
        case "play" if game.tournament_id:
            return _("{players} it's your turn to play.", players=whom)
        case "play":
            return _("{players} your match is on.", players=whom)
        case "time":
            return _("{players} does {time} suit you?", players=whom, time=when(ask.version, "F"))
        case "timed":
            return _("{players} {time} is agreed.", players=whom, time=when(ask.version, "F"))
        case "cancel":
            return _("{players} shall this match be cancelled?", players=whom)
        case "confirm":
            return _("{players} is this result right?", players=whom)
        case "dispute" if phrases.went_unanswered(game):
            return _("{players} nobody confirmed your result in time.", players=whom)
        case "dispute":
            return _("{players} your result is disputed.", players=whom)
        case "fix":
            return _("{players} is this fix right?", players=whom)


def _embed(view: GameView) -> Embed:
    match view.game.state:
        case State.GATHERING if view.game.is_open_challenge:
            return _open_challenge(view)
        case State.GATHERING:
            return embed(_("Table open"), paragraphs(_line_up(view), table.gathering(view)), BLUE)
        case State.OFFERED:
            return _offered(view)
        case State.ACCEPTED:
            return _accepted(view)
        case State.REPORTED:
            return _reported(view)
        case State.DISPUTED:
            return _disputed(view)
    if view.game.in_bracket and not view.match:
        return in_a_bracket.unplayed(view)
    return counted(view) if view.match else over(view.game, view.now)


def _line_up(view: GameView) -> Markup:
    game = view.game
    if view.is_free_for_all or game.state is State.GATHERING:
        return lines(table.line_up(view), phrases.about_players(view))
    assert view.odds
    chances, alone = percentages(view.odds.chances[0]), len(game.seats) == 2
    sides: list[list[Text]] = [
        [] if alone else [_("__Team {number} · {chance} to win__", number=number, chance=chance)]
        for number, chance in enumerate(chances, 1)
    ]
    for seat in game.seats:
        assert seat.rating is not None and seat.rd is not None
        rating = text.rating(seat.rating, seat.rd, view.ladder.settings.team_size)
        if phrases.is_crowded(game):
            sides[seat.side].append(md(t"{name(seat.player, 22)} {rating}"))
            continue
        player = md(t"{name(seat.player)} {rating}")
        chance = _("**{chance}** to win", chance=chances[seat.side]) if alone else None
        after = view.odds.after[seat.player.id]
        at_stake = phrases.stakes(view.ladder, seat.rating, after, series=game.best_of > 1)
        sides[seat.side].append(md(t"{dotted(player, chance)}{at_stake}"))
    ratings = (fmean(s.rating or 0 for s in game.seats if s.side == side) for side in (0, 1))
    note = disagreement(view.ladder, view.odds.chances[0], *ratings)
    return lines(*sides[0], None if alone else GAP, *sides[1], note, phrases.about_players(view))


def _open_challenge(view: GameView) -> Embed:
    game, [seat] = view.game, view.game.seats
    rating = text.rating(seat.rating or 0, seat.rd or 0, 1)
    looking = _("{name} ({rating}) is looking for a game.", name=name(seat.player), rating=rating)
    reach = None
    if places := view.ladder.settings.challenge_reach:
        reach = ngettext(
            "Open to anyone above, or {count} place below.",
            "Open to anyone above, or up to {count} places below.",
            places,
        )
    expiry = _("Expires {when}.", when=when(game.deadline))
    return embed(_("Open challenge"), paragraphs(looking, lines(reach, expiry)), BLUE)


def _offered(view: GameView) -> Embed:
    game = view.game
    waiting = _("Waiting for {names}.", names=who(seat for seat in game.members if not seat.agreed))
    title, colour, hint = _("Challenge"), BLUE, None
    if game.origin == "queue":
        title, colour = _("Ready check"), AMBER
    elif game.origin == "rematch":
        title, hint = _("Rematch"), _("Or just play, and tap your result.")
    series = _("Best of {games}.", games=game.best_of) if game.best_of > 1 else None
    if view.ladder.settings.ignore_limit and game.origin == "challenge":
        hint = ngettext(
            "Declining costs nothing. Ignoring {count} unranks you until you play.",
            "Declining costs nothing. Ignoring {count} in a row unranks you until you play.",
            view.ladder.settings.ignore_limit,
        )
    status = lines(series, waiting, hint, _("Expires {when}.", when=when(game.deadline)))
    return embed(title, paragraphs(_line_up(view), status), colour)


def _accepted(view: GameView) -> Embed:
    game, cancelling, leaving = view.game, None, None
    if askers := game.seats_that_are(Stance.FOR):
        cancelling = _(
            "Asking to cancel: {names}. It takes both sides. If you have played, tap your result.",
            names=who(askers),
        )
    if view.is_free_for_all:
        return embed(
            _("Table playing"),
            paragraphs(_line_up(view), times.status(game), table.playing(view)),
            BLUE,
        )
    if leavers := [seat for seat in game.seats if seat.leaving]:
        leaving = _("Looking for a substitute: {names}.", names=who(leavers))
    next_step = _("Play, then tap your result.")
    if game.best_of > 1:
        next_step = _("Play the best of {games}, then tap your score.", games=game.best_of)
    status = lines(
        cancelling or next_step,
        leaving,
        in_a_bracket.time_limit(view)
        if game.in_bracket
        else _("Expires {when}.", when=when(game.deadline)),
    )
    return embed(_("Match on"), paragraphs(_line_up(view), times.status(game), status), BLUE)


def _claim(view: GameView) -> Markup:
    game = view.game
    corrected = None
    if game.earlier and game.earlier != game.outcome:
        corrected = _("Corrected from: ~~{result}~~", result=told(game, game.earlier))
    return lines(in_full(view, game.outcome), corrected, phrases.about_players(view))


def _reported(view: GameView) -> Embed:
    game, deadline = view.game, when(view.game.deadline)
    if consent.counts_unanswered(game):
        fate = _("Unanswered, it counts {when}.", when=deadline)
    elif not consent.lapses_unanswered(game):
        fate = _("Unanswered, it goes to the moderators {when}.", when=deadline)
    else:
        fate = _("Unanswered, it lapses {when}.", when=deadline)
    reported = lines(
        _("Reported by {name}.", name=phrases.proposer(game)),
        phrases.second_word(view),
        _away(view),
        fate,
    )
    earlier = None
    if view.also_waiting:
        earlier = lines(
            _("Also waiting, from earlier:"), text.fitted(map(told, view.also_waiting), 1000)
        )
    status = lines(reported, votes(game), with_staff(view) if game.with_staff else None)
    return embed(_("Result to confirm"), paragraphs(_claim(view), status, earlier), AMBER)


def _away(view: GameView) -> Words | None:
    """So that whoever waits knows why nobody answers."""
    if away := [
        player for player in (view.ask.whom if view.ask else ()) if player.away_until > view.now
    ]:
        return _("Away, and so not pinged: {names}.", names=text.names(away))
    return None


def _disputed(view: GameView) -> Embed:
    game = view.game
    status = lines(
        _("Reported by {name}.", name=phrases.proposer(game)),
        votes(game) or _("It wasn't confirmed in time."),
    )
    ways_out = _(
        "It counts for nothing until you settle it: concede, withdraw, or tap the right result."
    )
    return embed(
        _("Result not confirmed") if phrases.went_unanswered(game) else _("Result disputed"),
        paragraphs(_claim(view), status, lines(ways_out, with_staff(view))),
        RED,
    )
