"""Whose word it takes with guests, and at a table.

A game is written as its sides, best first. G is a guest; a member is + for, - against or . silent.
"""

import pytest

from bot.ladder.play import consent
from bot.records.games import Game, Seat, Stance, State
from bot.records.matches import Outcome
from bot.records.players import Player

STANCES = {"+": Stance.FOR, "-": Stance.AGAINST}


def game(written, origin="challenge", agreed=True):
    seats = []
    for side, marks in enumerate(written.split()):
        for mark in marks:
            number, is_member = len(seats) + 1, mark != "G"
            player = Player(number, number if is_member else None, "P", False, False, False)
            seats.append(Seat(player, side, agreed=agreed and is_member, stance=STANCES.get(mark)))
    places = tuple(range(1, len(written.split()) + 1))
    return Game(1, 1, origin, seats, State.REPORTED, outcome=Outcome(places))


@pytest.mark.parametrize(
    ("written", "carried"),
    [
        ("+ G", False),
        ("G +", False),
        ("+G .G", False),
        (".G +G", False),  # Without guests, a loser's word would do.
        ("+G +G", True),
        (".G ++", True),
        ("++ .G", False),
        ("+. GG", False),
        ("++ GG", True),
        ("+ G G G", False),
        ("+ + G G G G", True),
        ("+ + . G G G", True),
        ("+ + . . G", False),
        ("++. GGG", True),
        ("+++ .GG", False),
    ],
)
def test_what_carries_a_result(written, carried):
    assert consent.is_carried(game(written)) == carried


@pytest.mark.parametrize(("written", "carried"), [("+G +.", False), ("+G ++", True)])
def test_out_of_the_blue_it_takes_every_member(written, carried):
    assert consent.is_carried(game(written, "report", agreed=False)) == carried


@pytest.mark.parametrize(("written", "blocked"), [("+ - G G G", True), ("+ . - G", False)])
def test_half_of_the_members_hold_it_up(written, blocked):
    assert consent.is_blocked(game(written)) == blocked


@pytest.mark.parametrize(("written", "whom"), [("+G .G", [3]), ("+. GG", [2]), ("+ G", [])])
def test_only_members_are_awaited(written, whom):
    assert [seat.player.id for seat in consent.awaited(game(written))] == whom


def fate(one):
    if consent.counts_unanswered(one):
        return "counts"
    return "lapses" if consent.lapses_unanswered(one) else "moderators"


@pytest.mark.parametrize(
    ("written", "origin", "agreed", "expected"),
    [
        ("+ G", "challenge", True, "lapses"),
        ("+G ..", "challenge", True, "moderators"),
        ("+G +.", "report", False, "lapses"),
        ("+ . . . G", "table", True, "moderators"),
        ("+ + . . G", "table", True, "counts"),
        ("+ . . .", "table", True, "counts"),
        ("+ . . .", "table", False, "lapses"),
        ("+ + . .", "table", False, "counts"),
        ("+ + - - .", "table", False, "moderators"),
    ],
)
def test_what_silence_does(written, origin, agreed, expected):
    assert fate(game(written, origin, agreed)) == expected


@pytest.mark.parametrize(
    ("written", "carried"), [("+ G", False), ("+. GG", False), ("++ GG", True)]
)
def test_a_fix_takes_a_second_member_too(written, carried):
    fixing = game(written)
    fixing.state, fixing.fix = State.FIXING, Outcome((2, 1))
    assert consent.is_carried(fixing) == carried


def test_a_table_never_needs_everyone():
    assert consent.is_carried(game("+ + + .", "table", agreed=False))
    assert not consent.is_blocked(game("+ + - .", "table", agreed=False))
    assert not consent.is_carried(game("+ + + .", "report", agreed=False))
