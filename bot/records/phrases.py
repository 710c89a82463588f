"""Results and figures as both cards and web pages word them. A side is whatever names it."""

from collections.abc import Sequence

from bot.brackets.model import Format
from bot.records.matches import DRAW, LOSS, WIN, Outcome
from bot.scores import seen_from
from bot.words import Message, Words, _, joined, ngettext, render

SIDES_NAMED = 4
LETTERS = {WIN: _("W"), DRAW: _("D"), LOSS: _("L")}
FORMATS = {
    Format.KNOCKOUT: _("Knockout"),
    Format.DOUBLE_KNOCKOUT: _("Double knockout"),
    Format.ROUND_ROBIN: _("Round robin"),
    Format.SWISS: _("Swiss"),
    Format.GAME_NIGHT: _("Game night"),
}


def signed(amount: int) -> str:
    return f"{amount:+d}".replace("-", "−") if amount else "±0"


def change(before: float, after: float) -> str:
    """The difference of the rounded ratings, so that the changes shown add up."""
    return signed(round(after) - round(before))


def record(wins: int, losses: int, draws: int, *, free_for_all: bool = False) -> Message:
    """Second of twelve is no loss, so a free-for-all's record has none."""
    if free_for_all:
        return ngettext(
            "{count:,} win in {matches:,}",
            "{count:,} wins in {matches:,}",
            wins,
            matches=wins + losses + draws,
        )
    if draws:
        return _("{wins:,}W {losses:,}L {draws:,}D", wins=wins, losses=losses, draws=draws)
    return _("{wins:,}W {losses:,}L", wins=wins, losses=losses)


def whole_percentages(chance: float) -> tuple[int, int]:
    """For both sides. They add up, and neither is ever a certainty."""
    first = min(max(round(100 * chance), 1), 99)
    return first, 100 - first


def and_more(count: int) -> Words:
    return ngettext("…and {count:,} more", "…and {count:,} more", count)


def ordinal(place: int) -> Message:
    if place <= 3:  # Apart from 21 to 23, which few languages treat alike.
        return {1: _("1st"), 2: _("2nd"), 3: _("3rd")}[place]
    endings = {
        1: _("{place}st", place=place),
        2: _("{place}nd", place=place),
        3: _("{place}rd", place=place),
    }
    if place > 20 and place % 10 in endings:
        return endings[place % 10]
    return _("{place}th", place=place)


def a_few(parts: Sequence[object], most: int = SIDES_NAMED) -> Words:
    """All of them, or the first few and how many more."""
    if len(parts) <= most:
        return joined(", ", *parts)
    return ngettext(
        "{some} and {count:,} more",
        "{some} and {count:,} more",
        len(parts) - most + 1,
        some=joined(", ", *parts[: most - 1]),
    )


def team(names: Sequence[object], most: int) -> Words:
    return joined(" & ", *names) if len(names) <= most else a_few(names, most)


def with_points(sides: Sequence[object], outcome: Outcome) -> list[object]:
    return [
        side if own is None else _("{side} ({points:,.12g})", side=side, points=own)
        for side, own in zip(sides, outcome.points or [None] * len(sides), strict=True)
    ]


def placings(sides: Sequence[object], outcome: Outcome) -> list[Words]:
    """Each side with its place and any points, best first."""
    placed = sorted(
        zip(outcome.places, with_points(sides, outcome), strict=True), key=lambda p: p[0]
    )
    return [_("{place} {side}", place=ordinal(place), side=side) for place, side in placed]


def in_words(sides: Sequence[object], outcome: Outcome) -> Words:
    """Who beat whom, with the winner's score first; or the first few places."""
    if len(sides) == 2:
        return _duel(sides, outcome)
    named, places = with_points(sides, outcome), outcome.places
    if max(places) == 1:
        return _("{sides} all tied", sides=a_few(named))
    if outcome.has_only_a_winner:
        winner = named.pop(places.index(1))
        return _("{winner} beat {loser}", winner=winner, loser=a_few(named, SIDES_NAMED - 1))
    return a_few(placings(sides, outcome))


def _duel(sides: Sequence[object], outcome: Outcome) -> Message:
    first = outcome.places.index(1)
    named = with_points(sides, outcome)
    one, other = named[first], named[1 - first]
    score = None if outcome.points else seen_from(first, outcome.score)
    if outcome.won(first) and score:
        return _("{winner} beat {loser} {score}", winner=one, loser=other, score=score)
    if outcome.won(first):
        return _("{winner} beat {loser}", winner=one, loser=other)
    if score:
        return _("{one} drew with {other} {score}", one=one, other=other, score=score)
    return _("{one} drew with {other}", one=one, other=other)


def percent(chance: float) -> str:
    """Never 0% or 100%, since it is said of those who may still win or lose."""
    whole = round(100 * chance)
    shown = render(min(max(whole, 1), 99) / 100, spec=".0%")
    return shown if whole else f"<{shown}"
