"""A game's buttons.

A card may change under a finger that is already on its way, and a channel may hold either its top
or its bottom still. So, counting rows from either end, a button that commits someone only ever
appears where there was none, a blank or the same. No everyday row has more than a phone's three.
"""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle, SelectOption, ui

from bot.ladder.play.results import stamp
from bot.ladder.play.showing import GameView
from bot.ladder.play.tables import seating
from bot.records.games import UNPLAYED, Game, Stance, State
from bot.records.matches import DRAW, LOSS, WIN
from bot.words import Words, _, pgettext, render
from cogs.common.card import Row, button, route
from cogs.common.text import clipped

type Buttons = list[ui.Button[Any]]


def buttons(view: GameView) -> Sequence[Row]:
    game = view.game
    no_result = [_blank(_("No result yet"))]
    if game.state is State.GATHERING and game.is_open_challenge:
        take = button(_("Take it"), route("take-challenge", game.id), ButtonStyle.primary)
        return [[take, button(_("Cancel"), route("cancel", game.id))]]
    seats_may_change = view.is_free_for_all and not game.tournament_id
    if game.state is State.GATHERING or (seats_may_change and game.state is State.ACCEPTED):
        return [*_at_a_table(view), no_result]
    match game.state:
        case State.OFFERED if game.origin == "rematch":  # Often played before it is accepted.
            return [_answering_an_offer(game), *results(view), no_result]
        case State.OFFERED if game.best_of > 1:  # Its possible scores show what is on offer.
            return [_answering_an_offer(game), *results(view, off=True), no_result]
        case State.OFFERED:
            return [_answering_an_offer(game)]
        case State.ACCEPTED:
            return [[*_while_playing(view), *_time(view)][:5], *results(view), no_result]
        case State.REPORTED | State.DISPUTED:
            withdraw = button(_("Withdraw"), route("withdraw", game.id, game.ballot))
            rows = [
                [*_next_game(view), withdraw]
                if view.is_free_for_all
                else [score(game), withdraw, *_next_game(view)],
                *results(view),
                _answers(game, view.also_waiting),
            ]
            if game.origin in ("challenge", "queue") and not game.arranged:
                rows.append([_blank(_("Played without accepting"))])  # Where Accept just was.
            return rows
    return _once_counted(view) if view.match else []


def results(view: GameView, name: str = "result", *, off: bool = False) -> list[Buttons]:
    """Each is the word of whoever taps it."""
    game, alone = view.game, len(view.game.seats) == 2
    if view.is_free_for_all:
        label = _("Result") if game.state in UNPLAYED else _("Another result")
        return [[button(label, route("enter-order", game.id), off=off)]]

    def won(label: Words, target: str) -> ui.Button[Any]:
        trophy = "🏆" if game.best_of <= 3 else None  # Three with trophies don't fit a phone.
        return button(label, target, ButtonStyle.success, off=off, emoji=trophy)

    def lost(label: Words, target: str) -> ui.Button[Any]:
        return button(label, target, ButtonStyle.danger, off=off)

    if game.best_of > 1:
        needed, series = game.best_of // 2 + 1, f"{name}-of-series"
        return [
            [
                won(
                    _("Won {ours}–{theirs}", ours=needed, theirs=n),
                    route(series, game.id, needed, n),
                )
                for n in range(needed)
            ],
            [
                lost(
                    _("Lost {ours}–{theirs}", ours=n, theirs=needed),
                    route(series, game.id, n, needed),
                )
                for n in range(needed)
            ],
        ]
    row = [
        won(_("I won") if alone else _("We won"), route(name, game.id, int(WIN), game.ballot)),
        lost(_("I lost") if alone else _("We lost"), route(name, game.id, int(LOSS), game.ballot)),
    ]
    if view.ladder.settings.allow_draws:
        row.append(button(_("Draw"), route(name, game.id, DRAW, game.ballot), off=off))
    return [row]


def score(game: Game) -> ui.Button[Any]:
    return button(pgettext("of a match", "Score"), route("score", game.id))


def _time(view: GameView) -> Buttons:
    game = view.game
    in_use = view.ladder.settings.match_times or game.starts_at or game.proposed_time
    style = ButtonStyle.primary if game.proposed_time else ButtonStyle.secondary
    return [button(_("Time"), route("time", game.id), style)] if in_use else []


def _next_game(view: GameView) -> Buttons:
    if view.game.tournament_id:  # That is the tournament's to say.
        return []
    if view.is_free_for_all or view.game.origin == "table":
        return [button(_("Again"), route("again", view.game.id))]
    return [button(_("Rematch"), route("rematch", view.game.id))]


def _at_a_table(view: GameView) -> list[Row]:
    game, settings = view.game, view.ladder.settings
    gathering, short = game.state is State.GATHERING, seating.missing(game, settings) > 0
    has_room = len(game.seats) < seating.places(settings)
    inviting = ButtonStyle.primary if gathering and has_room else ButtonStyle.secondary
    seats = [
        button(_("Join"), route("join-table", game.id), inviting),
        button(_("Leave"), route("leave-table", game.id)),
        button(_("Players"), route("table-players", game.id)),
    ]
    start = route("start-table", game.id)
    playing = [button(_("Start"), start, ButtonStyle.primary, off=short or not gathering)]
    if view.is_free_for_all:
        playing.append(
            button(_("Result"), route("enter-order", game.id), ButtonStyle.success, off=short)
        )
    if not gathering:
        playing.append(button(_("Cancel"), route("cancel", game.id)))
    if game.seats_that_are(Stance.FOR):
        playing.append(button(_("Play on"), route("play-on", game.id)))
    playing += [] if gathering else _time(view)
    if not (gathering and 1 < settings.team_size < len(game.seats)):
        return [seats, playing]
    team: ui.Select[Any] = ui.Select(
        custom_id=route("team-up", game.id),
        placeholder=render(_("Pick a team")),
        options=[SelectOption(label=s.player.name, value=str(s.player.id)) for s in game.seats],
        min_values=settings.team_size,
        max_values=settings.team_size,
    )
    return [seats, playing, [team]]


def _blank(label: Words, place: int = 0) -> ui.Button[Any]:
    return button(label, route("blank", place), off=True)


def _answering_an_offer(game: Game) -> Buttons:
    accept, decline = route("accept", game.id), route("decline", game.id)
    if game.origin == "queue":
        return [button(_("Ready"), accept, ButtonStyle.primary), button(_("Not now"), decline)]
    cancel = button(_("Cancel"), route("cancel", game.id))
    return [button(_("Accept"), accept, ButtonStyle.primary), button(_("Decline"), decline), cancel]


def _while_playing(view: GameView) -> Buttons:
    game = view.game
    row = [] if view.is_free_for_all else [score(game)]
    if game.in_bracket:
        row.append(button(_("Forfeit"), route("ask-to-forfeit", game.id)))
        row.append(button(_("I'm here"), route("present", game.id), ButtonStyle.primary))
    else:
        row.append(button(_("Cancel"), route("cancel", game.id)))
    if game.seats_that_are(Stance.FOR):
        return [*row, button(_("Play on"), route("play-on", game.id))]
    if len(game.seats) > len(game.teams):
        row.append(button(_("Sub me out"), route("sub-out", game.id)))
        if game.has_guests or any(seat.leaving for seat in game.seats):
            row.append(button(_("Guest sub"), route("guest-sub", game.id)))
    for seat in [seat for seat in game.seats if seat.leaving][:1]:
        label = _("Step in for {name}", name=clipped(seat.player.name, 20))
        row.append(button(label, route("step-in", game.id, seat.player.id), ButtonStyle.primary))
    return row[-5:]


def _confirm(game: Game) -> ui.Button[Any]:
    label = (
        _("Concede")
        if game.state is State.DISPUTED or not (game.fix or game.state is State.REPORTED)
        else _("Confirm")
    )
    return button(label, route("confirm", game.id, game.ballot), ButtonStyle.primary)


def _dispute(game: Game) -> ui.Button[Any]:
    return button(
        _("Dispute"),
        route("dispute", game.id, game.ballot),
        off=game.state in (State.DISPUTED, State.CONTESTED),
    )


def _answers(game: Game, also_waiting: Sequence[Game] = ()) -> Buttons:
    if game.corrections % 2:  # A tap meant for the last result must not confirm this one.
        no_confirm_all = [_blank(_("One by one"), 2)] if also_waiting else []
        return [_blank(_("Changed"), 1), _dispute(game), *no_confirm_all, _confirm(game)]
    row = [_confirm(game), _dispute(game)]
    if also_waiting:
        listed = [*also_waiting, game]
        label = _("Confirm all {count}", count=len(listed))
        row.append(button(label, route("confirm-all", game.id, stamp(listed)), ButtonStyle.primary))
    return row


def after_the_match(view: GameView) -> Buttons:
    game, match = view.game, view.match
    assert match
    row = [
        button(_("Why?"), route("why", match.number), off=bool(match.void)),
        button(_("Fix"), route("fix", game.id), off=game.state is State.FINAL),
    ]
    if not match.has_someone_twice:
        row += _next_game(view)
    return row


def _once_counted(view: GameView) -> list[Buttons]:
    game, row = view.game, after_the_match(view)
    if game.fix:
        return [[_blank(_("Is the fix right?"))], _answers(game), row]
    return [[*row, _confirm(game)]] if game.state is State.CONTESTED else [row]
