"""A game in a few words."""

from collections.abc import Iterable, Sequence

from bot.charts.brackets.sheet import round_name
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import consent
from bot.ladder.play.showing import GameView
from bot.records.games import UNPLAYED, Game, Seat, Stance, State
from bot.records.matches import NOT_PLAYED, Outcome
from bot.records.phrases import a_few, in_words
from bot.records.players import Player
from bot.words import Words, _, joined, ngettext
from cogs.common import text
from cogs.common.text import UNDER, Markup, Text, dotted, lines, md, name, names


def is_crowded(game: Game) -> bool:
    """Two teams of over five, whose card would take several screens of a phone."""
    return len(game.teams) == 2 and len(game.seats) > 10


def outcome(sides: Sequence[Sequence[Player]], what: Outcome) -> Markup:
    return md(in_words([*map(names, sides)], what))


def told(game: Game, what: Outcome | None = None) -> Markup:
    """Its result, or another that it might have."""
    what = what or game.outcome
    assert what
    if what == NOT_PLAYED:
        return md(_("It wasn't played"))
    if is_crowded(game):  # Or the verb would be lost among the names.
        apart = md(in_words([Markup(f"\n{names(team)}\n") for team in game.teams], what))
        return Markup("\n".join(line.strip() for line in apart.splitlines() if line.strip()))
    return outcome(game.teams, what)


def versus(game: Game) -> Words:
    return _facing([*map(names, game.teams)])


def _facing(sides: Sequence[object]) -> Words:
    if len(sides) == 1:
        return _("{one} vs anyone", one=sides[0])
    if len(sides) == 2:
        return _("{one} vs {other}", one=sides[0], other=sides[1])
    return _("Table of {players}", players=a_few(sides))


def _standing_result(game: Game) -> Outcome | None:
    """An unplayed game may still hold one that was withdrawn, and have other players by now."""
    return None if game.state in UNPLAYED else game.outcome


def summary(game: Game) -> Text:
    return told(game) if _standing_result(game) else versus(game)


def plain_summary(game: Game) -> Words:
    if result := _standing_result(game):
        return in_words(game.team_names, result)
    return _facing(game.team_names)


def status(game: Game) -> Words:
    match game.state:
        case State.GATHERING:
            return _("Gathering players")
        case State.OFFERED:
            return _("Not accepted yet")
        case State.ACCEPTED if game.overdue:
            return _("Overdue")
        case State.ACCEPTED if game.tournament_id:
            return _("A tournament's match, ready to play")
        case State.ACCEPTED:
            return _("Ready to play")
        case State.REPORTED:
            return _("Not confirmed yet")
        case State.DISPUTED:
            return _("Result not confirmed") if went_unanswered(game) else _("Disputed")
        case State.FIXING:
            return _("Match #{number}, with a fix to confirm", number=game.number)
        case State.CONTESTED:
            return _("Match #{number}, with the moderators", number=game.number)
    return _("Counted as match #{number}", number=game.number)


def who(seats: Iterable[Seat]) -> Markup:
    return names(seat.player for seat in seats)


def other_versions(game: Game) -> Markup | None:
    """What those who object say happened."""
    said = [
        _("{name} says: {result}.", name=name(seat.player), result=told(game, seat.version))
        for seat in game.seats_that_are(Stance.AGAINST)
        if seat.version
    ]
    return text.fitted(said, 600) or None


def proposer(game: Game) -> Text:
    seat = game.seat_of(game.proposer_id)
    return name(seat.player) if seat else _("a former player of this match")


def went_unanswered(game: Game) -> bool:
    return not (game.quarrelled or game.seats_that_are(Stance.AGAINST))


def mentions(players: Iterable[Player]) -> Markup:
    return text.mentions(player.user_id for player in players)


def namesakes(view: GameView) -> Markup | None:
    members = [player for player in view.namesakes if player.user_id]
    key = (_("{name} is {member}", name=name(p), member=mentions([p])) for p in members)
    return text.fitted(key, 500) if members else None


def guests(game: Game) -> Words | None:
    """So that nobody takes a guest for a member of a like name."""
    found = [seat.player for seat in game.seats if seat.player.is_guest]
    if not found:
        return None
    return ngettext("{names} is a guest.", "{names} are guests.", len(found), names=names(found))


def new_guests(view: GameView) -> Words | None:
    if not view.new_guests:
        return None
    return _("New here, so check the spelling: {names}.", names=names(view.new_guests))


def about_players(view: GameView) -> Markup | None:
    """Whatever their names alone don't say."""
    meant = None
    if view.perhaps_meant:
        meant = _("Did you mean {names}?", names=a_few(view.perhaps_meant))
    all_new = len(view.new_guests) == len(view.game.seats) - len(view.game.members)
    if view.new_guests and all_new:
        marked: Text = ngettext(
            "{names} is a new guest.",
            "{names} are new guests.",
            len(view.new_guests),
            names=names(view.new_guests),
        )
        return lines(namesakes(view), marked, meant)
    return lines(namesakes(view), guests(view.game), new_guests(view), meant) or None


def second_word(view: GameView) -> Words | None:
    """Whose word a result or a fix with a guest still needs."""
    game = view.game
    if consent.needs_witness(game):
        return _("It needs a witness: any other member who saw the game can tap Confirm.")
    if not game.has_guests or len(game.seats_that_are(Stance.FOR)) > 1:
        return None
    if view.ladder.settings.referee_role:
        return _("With a guest, it needs the word of a second member or a referee.")
    return _("With a guest, it needs the word of a second member.")


def vouched(view: GameView) -> Words | None:
    if not view.voucher or view.game.amended_by == "staff":
        return None
    if view.game.referee_id:
        return _("Refereed by {name}.", name=name(view.voucher))
    return _("Witnessed by {name}.", name=name(view.voucher))


def link(label: Words, address: str | None) -> Markup | None:
    return md(t"[{label}]({Markup(address)})") if address else None


def footer(view: GameView) -> Words:
    series = _("best of {games}", games=view.game.best_of) if view.game.best_of > 1 else None
    event = view.tournament.name if view.tournament else view.ladder.name
    return joined(" · ", event, stage(view), series)


def stage(view: GameView) -> Words | None:
    """Its round in a tournament."""
    tournament, billing = view.tournament, view.game.billing
    if not (tournament and billing):
        return None
    return round_name(tournament.format, tournament.rounds, billing.part, billing.round)


def stakes(
    ladder: Ladder, rating: float, after: Sequence[float], *, series: bool = False
) -> Markup:
    win, draw, loss = (text.change(rating, value) for value in after)
    may_draw = ladder.settings.allow_draws and not series
    changes = dotted(
        _("win {change}", change=win),
        _("draw {change}", change=draw) if may_draw else None,
        _("loss {change}", change=loss),
    )
    return md(t"{UNDER}{changes}")
