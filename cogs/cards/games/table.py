"""A table's players: as they gather, with their chances, and in their places."""

from bot.ladder.play import consent
from bot.ladder.play.showing import GameView
from bot.ladder.play.tables import seating
from bot.records.games import Seat, Stance
from bot.records.matches import Outcome
from bot.records.phrases import ordinal
from bot.words import Words, _, joined, ngettext, render
from cogs.cards.games import in_a_bracket
from cogs.cards.games.phrases import who
from cogs.cards.odds import chance_to_win
from cogs.common import text
from cogs.common.text import MEDALS, UNDER, Markup, Text, dotted, lines, md, name, when

ROOMY = 8
"""Up to so many players, each gets a second line."""


def _name(view: GameView, seat: Seat) -> Markup:
    return name(seat.player, 24 if len(view.game.seats) <= ROOMY else 16)


def _names(view: GameView, seats: list[Seat]) -> Markup:
    return Markup(" & ".join(_name(view, seat) for seat in seats))


def _seats_by_side(view: GameView) -> list[list[Seat]]:
    seats = view.game.seats
    return [[seat for seat in seats if seat.side == side] for side in range(len(view.game.teams))]


def line_up(view: GameView) -> Markup:
    odds, team_size, rows = view.odds, view.ladder.settings.team_size, list[Text]()
    for side, seats in enumerate(_seats_by_side(view)):
        chance = (
            _("**{chance}** to win", chance=chance_to_win(odds.chances, side)) if odds else None
        )
        if team_size > 1:
            rows.append(dotted(_("__Team {number}__", number=side + 1), chance))
        for seat in seats:
            assert seat.rating is not None and seat.rd is not None
            player = md(t"{_name(view, seat)} {text.rating(seat.rating, seat.rd, team_size)}")
            row = dotted(player, chance if team_size == 1 else None)
            if odds and len(view.game.seats) <= ROOMY:
                best, *_between, worst = odds.after[seat.player.id]
                at_stake = _(
                    "first {best} · last {worst}",
                    best=text.change(seat.rating, best),
                    worst=text.change(seat.rating, worst),
                )
                row = md(t"{row}{UNDER}{at_stake}")
            rows.append(row)
    return lines(*rows)


def gathering(view: GameView) -> Markup:
    game, settings = view.game, view.ladder.settings
    taken = _(
        "{taken} of {places} seats taken.", taken=len(game.seats), places=seating.places(settings)
    )
    if short := seating.missing(game, settings):
        next_step = seating.shortfall(short)
    elif view.is_free_for_all:
        next_step = _("Tap Start to play. Then anyone here enters the result.")
    else:
        next_step = _("Tap Start to play.")
    return lines(
        joined(" ", taken, next_step),
        _kept_seats(view),
        _("Expires {when}.", when=when(game.deadline)),
    )


def playing(view: GameView) -> Markup:
    game = view.game
    next_step = _("Play, then anyone here taps Result.")
    if askers := game.seats_that_are(Stance.FOR):
        next_step = _(
            "Asking to cancel: {names}. It takes {count} of you. If you have played, tap Result.",
            names=who(askers),
            count=consent.majority(game),
        )
    against = None
    if stayers := game.seats_that_are(Stance.AGAINST):
        against = _("Want to play on: {names}.", names=who(stayers))
    expiry = _("Expires {when}.", when=when(game.deadline))
    if game.in_bracket:
        return lines(next_step, in_a_bracket.time_limit(view))
    return lines(next_step, against, _kept_seats(view), _leaving(view), expiry)


def _kept_seats(view: GameView) -> Words | None:
    if view.game.arranged:
        return None
    return _("Not playing this one? Tap Leave.")


def _leaving(view: GameView) -> Words | None:
    if not (leavers := [seat for seat in view.game.seats if seat.leaving]):
        return None
    return ngettext(
        "{names} asks to leave. Anyone else here can agree, under Players.",
        "{names} ask to leave. Anyone else here can agree, under Players.",
        len(leavers),
        names=who(leavers),
    )


def finish(view: GameView, outcome: Outcome, *, changes: bool = False) -> Markup:
    """Everyone in their place. With `changes`, those are what the match did to their ratings."""
    sides, rows = _seats_by_side(view), list[Text]()
    for side in sorted(range(len(sides)), key=outcome.places.__getitem__):
        place, points = _place(outcome, side), _points(outcome, side)
        seats = sides[side]
        if changes and len(seats) > 1:
            rows.append(dotted(place, points))
            rows += [md(t"\u2800\u2800{_name(view, s)} {_change(view, s)}") for s in seats]
            continue
        row = dotted(md(t"{place} {_names(view, seats)}"), points)
        if changes and points:
            row = md(t"{row}{UNDER}{_change(view, seats[0])}")
        elif changes:
            row = md(t"{row} {_change(view, seats[0])}")
        rows.append(row)
    return lines(*rows)


def unplaced(view: GameView) -> Markup:
    return lines(*(md(t"`…` {_names(view, seats)}") for seats in _seats_by_side(view)))


def _place(outcome: Outcome, side: int) -> Markup:
    place = outcome.places[side]
    shared = outcome.places.count(place) > 1
    if place in MEDALS and not shared:
        return Markup(MEDALS[place])
    return md(t"`{'=' if shared else ''}{ordinal(place)}`")


def _points(outcome: Outcome, side: int) -> Words | None:
    if not outcome.points:
        return None
    if (own := outcome.points[side]) is None:
        return _("didn't finish")
    shown = Markup(render(own, spec=",.12g").replace("-", "−"))
    return ngettext("{points} point", "{points} points", 1 if own == 1 else 2, points=shown)


def _change(view: GameView, seat: Seat) -> Markup:
    if seat.rating_before is None or seat.rating is None:
        return Markup("⏳")
    now = text.rating(seat.rating, seat.rd or 0, view.ladder.settings.team_size)
    return md(t"{now} ({text.change(seat.rating_before, seat.rating)})")
