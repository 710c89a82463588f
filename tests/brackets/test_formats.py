from dataclasses import replace
from random import Random

import pytest

from bot.brackets import swiss
from bot.brackets.layout import lay_out
from bot.brackets.model import BYE, Format, Verdict
from tests.brackets.playing import FORMATS, drop, finish, places, ready, record, start, win


def pairs(event):
    return [fixture[1:] for fixture in ready(event)]


def test_seeds_are_kept_apart_and_the_best_get_the_byes():
    assert pairs(start(Format.KNOCKOUT, 8)) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert pairs(start(Format.KNOCKOUT, 6)) == [(4, 5), (3, 6)]


def test_third_place():
    assert [*places(finish(start(Format.KNOCKOUT, 4))).values()] == [1, 2, 3, 3]
    event = win(start(Format.KNOCKOUT, 4, third_place=True), 1, 2, 1)
    assert not lay_out(event).over
    assert places(win(event, 4)) == {1: 1, 2: 2, 4: 3, 3: 4}


def test_a_draw_is_no_result_in_a_knockout():
    event = start(Format.KNOCKOUT, 2)
    assert pairs(record(event, {ready(event)[0]: Verdict.DRAW})) == [(1, 2)]


def test_the_unbeaten_finalist_who_loses_gets_a_second_final():
    event = win(start(Format.DOUBLE_KNOCKOUT, 4), 1, 2, 1, 3, 2)
    assert lay_out(win(event, 1)).over
    assert "reset" not in lay_out(win(event, 1)).rounds
    assert pairs(win(event, 2)) == [(1, 2)]
    assert places(win(event, 2, 2)) == {2: 1, 1: 2, 3: 3, 4: 4}


def test_a_finalist_who_withdraws_forces_no_second_final():
    event = win(start(Format.DOUBLE_KNOCKOUT, 2), 1)
    assert "reset" not in lay_out(drop(event, 1)).rounds
    assert places(drop(event, 1)) == places(drop(win(event, 2), 1)) == {2: 1, 1: 2}


def test_dropping_onto_a_bye_advances():
    assert pairs(win(start(Format.DOUBLE_KNOCKOUT, 3), 2, 1)) == [(2, 3)]


@pytest.mark.parametrize("size", [8, 16, 32, 64])
def test_the_first_to_drop_meet_nobody_again_at_once(size):
    random = Random(size)
    event = finish(start(Format.DOUBLE_KNOCKOUT, size), lambda *two: random.choice(two))
    early = [p for p in lay_out(event).pairings if p.round <= 2 and p.part in ("main", "losers")]
    assert len({frozenset(p.fixture[1:]) for p in early}) == len(early)


@pytest.mark.parametrize("format", [Format.KNOCKOUT, Format.DOUBLE_KNOCKOUT])
def test_two_absent_players_both_go_out(format):
    event = start(format, 4)
    event = finish(record(event, {ready(event)[0]: Verdict.NEITHER}))
    assert places(event) == {2: 1, 3: 2, 1: 3, 4: 3}


def test_a_corrected_winner_is_replaced_in_the_next_round():
    event = start(Format.KNOCKOUT, 4)
    corrected = record(win(event, 1, 2, 1), {ready(event)[0]: Verdict.SECOND})
    assert pairs(corrected) == [(4, 2)]


def test_a_walkover_outlasts_its_winners_withdrawal():
    event = drop(drop(start(Format.KNOCKOUT, 4), 4), 1)
    assert lay_out(event).pairings[0].verdict is Verdict.FIRST_UNPLAYED
    assert places(finish(event)) == {2: 1, 1: 2, 3: 3, 4: 3}


@pytest.mark.parametrize("format", FORMATS)
def test_the_event_goes_on_without_someone_who_left(format):
    event = finish(drop(win(start(format, 6), 3), 1))
    assert lay_out(event).over
    assert places(event)[2] == 1


@pytest.mark.parametrize("format", FORMATS)
def test_nobody_wins_when_everyone_leaves(format):
    event = drop(start(format, 3), 1, 2, 3)
    assert lay_out(event).over
    assert 1 not in places(event).values()


@pytest.mark.parametrize("format", FORMATS)
def test_a_champion_who_leaves_keeps_the_title_unless_disqualified(format):
    event = drop(finish(start(format, 4)), 1)
    assert places(event)[1] == 1
    after = places(replace(event, disqualified=frozenset({1})))
    assert (after[1], after[2]) == (None, 1)


def test_a_round_robin_lets_the_quick_play_on():
    event = start(Format.ROUND_ROBIN, 6)
    assert pairs(event) == [(1, 6), (2, 5), (3, 4)]
    assert pairs(win(event, 1, 2)) == [(3, 4), (1, 5)]
    assert len(lay_out(drop(start(Format.ROUND_ROBIN, 256), 7)).pairings) == 128


def test_a_round_robins_tie_breaks():
    def table(size, *upsets):
        return places(finish(start(Format.ROUND_ROBIN, size), lambda *two: two[two in upsets]))

    assert table(3, (1, 3)) == {1: 1, 2: 1, 3: 1}
    assert table(4, (1, 2), (2, 4)) == {2: 1, 1: 2, 3: 3, 4: 4}
    # 1 to 4 have three points. 1 and 2 won twice among them, and beat others worth 8 and 7.
    # 3 and 4 won once, and each beat others worth 6.
    assert table(6, (1, 3), (1, 6), (2, 5), (3, 4)) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 6}


def test_swiss_pairs_top_half_with_bottom_half():
    event = start(Format.SWISS, 9)
    assert event.dealt == [[(1, 5), (2, 6), (3, 7), (4, 8), (9, BYE)]]
    assert pairs(win(start(Format.SWISS, 8), 1, 2, 3, 4)) == [(1, 3), (2, 4), (5, 7), (6, 8)]


def test_swiss_ties_go_to_whoever_met_the_stronger_field():
    event = start(Format.SWISS, 6, dealt=[[(1, 4), (2, 5), (3, 6)], [(1, 2), (3, 4), (5, 6)]])
    event = finish(replace(event, swiss_rounds=2))
    # 1 and 3 have two points, and their opponents 1 and 0. 2 and 5 have one: 3 and 1.
    assert places(event) == {1: 1, 3: 2, 2: 3, 5: 4, 4: 5, 6: 6}


@pytest.mark.parametrize("size", range(2, 11))
def test_a_small_swiss_has_no_rematch_or_second_bye_however_long(size):
    random = Random(size)
    for rounds in range(1, swiss.most_rounds(size) + 1):
        event = start(Format.SWISS, size, swiss_rounds=rounds)
        dealt = finish(event, lambda *two: random.choice(two)).dealt
        met = {frozenset(pair) for pairs in dealt for pair in pairs}
        assert len(met) == rounds * ((size + 1) // 2)
