"""The card that follows a game from challenge to result, and the pings that call players to it."""

from statistics import fmean

from discord import Embed

from bot.ladder.play import consent
from bot.ladder.play.showing import Ask, GameView
from bot.records.games import Game, Seat, Stance, State
from bot.records.matches import NOT_PLAYED, Outcome
from bot.words import Words, _, joined, ngettext, render
from cogs.cards.games import in_a_bracket, phrases, table, times
from cogs.cards.games.buttons import buttons
from cogs.cards.games.phrases import told, versus, who
from cogs.cards.odds import disagreement
from cogs.cards.queue import ready_check_ending
from cogs.common import text
from cogs.common.card import AMBER, BLUE, GREEN, GREY, RED, Card, embed
from cogs.common.text import GAP, Markup, Text, dotted, lines, md, name, paragraphs, when


def game_card(view: GameView) -> Card:
    card = Card(_embed(view).set_footer(text=render(phrases.footer(view))), buttons(view))
    if (ask := view.ask) and (
        ask.what not in ("play", "timed") or view.game.room_id or view.tournament
    ):
        card.content, card.pings = _calling(view.game, ask), ask.notified
    return card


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
        case "dispute" if _went_unanswered(game):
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
    return _counted(view) if view.match else _over(view.game, view.now)


def _line_up(view: GameView) -> Markup:
    game = view.game
    if view.is_free_for_all or game.state is State.GATHERING:
        return lines(table.line_up(view), phrases.about_players(view))
    assert view.odds
    chances, alone = phrases.percentages(view.odds.chances[0]), len(game.seats) == 2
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


def _in_full(view: GameView, outcome: Outcome | None) -> Markup:
    """What someone is asked to confirm is never shortened."""
    if view.is_free_for_all and outcome and outcome != NOT_PLAYED:
        return table.finish(view, outcome)
    return told(view.game, outcome)


def _claim(view: GameView) -> Markup:
    game = view.game
    corrected = None
    if game.earlier and game.earlier != game.outcome:
        corrected = _("Corrected from: ~~{result}~~", result=told(game, game.earlier))
    return lines(_in_full(view, game.outcome), corrected, phrases.about_players(view))


def _votes(game: Game) -> Markup | None:
    """Where more than one answer may be needed."""
    backers = [s for s in game.seats_that_are(Stance.FOR) if s.player.id != game.proposer_id]
    objectors = game.seats_that_are(Stance.AGAINST)
    needed = None
    if (
        game.state in (State.REPORTED, State.FIXING)
        and not consent.is_small(game)
        and len(game.members) > 2
        and (game.arranged or game.fix or game.origin == "table")
    ):
        needed = _(
            "It takes {count} of the {players} players.",
            count=consent.majority(game),
            players=len(game.seats),
        )
        if game.has_guests:
            needed = _(
                "It takes {count} of the {members} members.",
                count=consent.majority(game),
                members=len(game.members),
            )
    return (
        lines(
            _("Confirmed by {names}.", names=who(backers)) if backers else None,
            _("Disputed by {names}.", names=who(objectors)) if objectors else None,
            phrases.other_versions(game),
            needed,
        )
        or None
    )


def _reported(view: GameView) -> Embed:
    game, deadline = view.game, when(view.game.deadline)
    if consent.counts_unanswered(game):
        fate = _("Unanswered, it counts {when}.", when=deadline)
    elif not consent.lapses_unanswered(game):
        fate = _("Unanswered, it goes to the moderators {when}.", when=deadline)
    else:
        fate = _("Unanswered, it lapses {when}.", when=deadline)
    reported = lines(
        _("Reported by {name}.", name=phrases.proposer(game)), phrases.second_word(view), fate
    )
    earlier = None
    if view.also_waiting:
        earlier = lines(
            _("Also waiting, from earlier:"), text.fitted(map(told, view.also_waiting), 1000)
        )
    status = lines(reported, _votes(game), _with_staff(view) if game.with_staff else None)
    return embed(_("Result to confirm"), paragraphs(_claim(view), status, earlier), AMBER)


def _with_staff(view: GameView) -> Words:
    if any(message.role == "case" for message in view.messages):
        return _("The moderators have been told.")
    return _("A moderator can decide it with /mod disputes.")


def _went_unanswered(game: Game) -> bool:
    return not (game.quarrelled or game.seats_that_are(Stance.AGAINST))


def _disputed(view: GameView) -> Embed:
    game = view.game
    status = lines(
        _("Reported by {name}.", name=phrases.proposer(game)),
        _votes(game) or _("It wasn't confirmed in time."),
    )
    ways_out = _(
        "It counts for nothing until you settle it: concede, withdraw, or tap the right result."
    )
    return embed(
        _("Result not confirmed") if _went_unanswered(game) else _("Result disputed"),
        paragraphs(_claim(view), status, lines(ways_out, _with_staff(view))),
        RED,
    )


def _counted(view: GameView) -> Embed:
    game, match = view.game, view.match
    assert match
    title, headline = _("Match #{number}", number=match.number), told(game, match.outcome)
    if match.void:
        why = (
            _("Not played, as its players agreed.")
            if game.amended_by == "players"
            else _("Voided by a moderator.")
        )
        return embed(title, lines(md(t"~~{headline}~~"), why), GREY)
    amended = {
        "players": _("Fixed by its players."),
        "staff": _("Corrected by a moderator."),
        "restoring": _("Restored by a moderator."),
        "replay": _("Recalculated after a correction."),
    }
    late = None
    if view.ladder.calendar.period(match.played_at) < view.ladder.calendar.period(
        game.counted_at or 0
    ):
        late = _("Played on {day}, and rated in that week.", day=when(match.played_at, "D"))
    if view.is_free_for_all:
        headline = table.finish(view, match.outcome, changes=True)
    facts = lines(
        headline,
        amended.get(game.amended_by or ""),
        _("A draw decides nothing here, so it is played again.") if _is_replayed(view) else None,
        phrases.vouched(view),
        late,
        phrases.about_players(view),
    )
    questioned = _questioned(view)
    card = embed(title, paragraphs(facts, questioned), AMBER if questioned else GREEN)
    if view.is_free_for_all:
        return card
    for seat in sorted(game.seats, key=lambda seat: match.places[seat.side]):
        card.add_field(name=md(t"{seat.player.name}"), value=_change(view, seat), inline=False)
    return card


def _is_replayed(view: GameView) -> bool:
    is_drawn = view.match is not None and max(view.match.places) == 1
    return is_drawn and view.tournament is not None and not view.tournament.format.allows_draws


def _change(view: GameView, seat: Seat) -> Markup:
    if seat.rating_before is None or seat.rating is None:
        return md(_("⏳ Ratings are being recalculated."))
    moved, now = (
        text.change(seat.rating_before, seat.rating),
        text.rating(seat.rating, seat.rd or 0, view.ladder.settings.team_size),
    )
    rank = _("rank {rank:,}", rank=seat.rank) if seat.rank else None
    return dotted(md(t"{seat.rating_before:.0f} → **{now}** ({moved})"), rank)


def _questioned(view: GameView) -> Markup | None:
    game = view.game
    if game.state not in (State.FIXING, State.CONTESTED):
        return None
    if not game.fix:
        objection = _(
            "It counts, but is disputed by {names}.", names=who(game.seats_that_are(Stance.AGAINST))
        )
        return lines(objection, _with_staff(view))
    asked: Text = _(
        "{name} asks for a fix: {result}.", name=phrases.proposer(game), result=told(game, game.fix)
    )
    if view.is_free_for_all:
        asking = _("{name} asks for a fix:", name=phrases.proposer(game))
        asked = lines(asking, _in_full(view, game.fix))
    if game.state is State.CONTESTED:
        return lines(
            asked,
            _votes(game),
            joined(" ", _("The result stands until this is settled."), _with_staff(view)),
        )
    return lines(
        asked,
        _votes(game),
        phrases.second_word(view),
        _("Unanswered, it goes to the moderators {when}.", when=when(game.deadline)),
    )


def _over(game: Game, now: int) -> Embed:
    if game.origin == "queue" and not (game.arranged or game.outcome):
        return embed(
            _("Ready check over"), paragraphs(versus(game), ready_check_ending(game)), GREY
        )
    actor = who(seat for seat in game.seats if seat.player.id == game.acted_by)
    if game.is_open_challenge:
        over = _("Nobody took {name}'s challenge.", name=who(game.seats))
        if game.state is not State.EXPIRED:
            over = _("{name} is no longer looking for a game.", name=who(game.seats))
        return embed(_("Open challenge closed"), over, GREY)
    match game.state:
        case State.CANCELLED if (
            any(seat.player.away_until > now for seat in game.seats) and not game.arranged
        ):
            title, why = _("Challenge cancelled"), _("A player has gone away.")
        case State.CANCELLED if game.origin == "table" and len(game.members) == 1 and actor:
            title, why = _("Table closed"), _("Its last member left.")
        case State.EXPIRED if game.origin == "table":
            title, why = _("Table closed"), _("Time ran out.")
        case State.CANCELLED if game.origin == "table" and actor:
            title, why = _("Table closed"), _("Its players agreed.")
        case State.EXPIRED:
            title = _("Match expired") if game.arranged else _("Challenge expired")
            why = _("Time ran out.")
        case State.DECLINED:
            title, why = _("Challenge declined"), _("Declined by {name}.", name=actor)
        case State.CANCELLED if not actor:
            title, why = (
                _("Match cancelled"),
                _("A player or the ladder was removed or changed."),
            )
        case State.CANCELLED if game.arranged and len(game.members) == 1:
            title, why = _("Match cancelled"), _("Cancelled by {name}.", name=actor)
        case State.CANCELLED if game.arranged:
            title, why = _("Match cancelled"), _("Both sides agreed.")
        case State.CANCELLED:
            title, why = _("Challenge cancelled"), _("Cancelled by {name}.", name=actor)
        case State.WITHDRAWN:
            title, why = _("Result withdrawn"), _("Withdrawn by {name}.", name=actor)
        case State.LAPSED if not game.seats_that_are(None):
            title, why = _("Result lapsed"), _("No witness confirmed it in time.")
        case State.LAPSED:
            silent = who(game.seats_that_are(None))
            title, why = _("Result lapsed"), _("Not confirmed in time by {names}.", names=silent)
        case _:
            title, why = _("Match dismissed"), _("Dismissed by a moderator.")
    subject: Text = versus(game)
    if game.state in (State.WITHDRAWN, State.LAPSED):
        subject = md(t"~~{told(game)}~~")
    return embed(title, paragraphs(subject, joined(" ", why, _("No rating changed."))), GREY)
