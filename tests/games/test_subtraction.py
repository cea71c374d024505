import itertools
import pickle
import random

import attrs
import pytest
from hypothesis import given, strategies as st

import combgames as cg
from tests.theory.oracles import check_moves, check_theory, take_sets


@given(take_sets, st.booleans())
def test_the_theory_agrees_with_brute_force(takes, misere):
    for heap in range(70):
        check_theory(cg.Subtraction(heap, takes, misere=misere))


def test_matches_is_lost_at_one_more_than_a_multiple_of_eleven():
    start = cg.Subtraction.matches()
    assert start == cg.Subtraction(100, [10, *range(1, 11)], misere=True)
    lost = [
        n for n in range(1, 101) if cg.solve(attrs.evolve(start, heap=n)).winner is not start.turn
    ]
    assert lost == list(range(1, 101, 11))
    assert "remainder 1 when divided by 11" in cg.OptimalSubtraction().decide(start).reason


def test_a_player_with_no_move_loses_or_wins_in_misere():
    assert cg.Subtraction(1, [2]).outcome().winner is cg.Player.SECOND
    assert cg.Subtraction(1, [2], misere=True).outcome().winner is cg.Player.FIRST


@pytest.mark.parametrize("takes", [[2, 5, 6], range(1, 400), [n * n for n in range(1, 300)]])
def test_moves(takes):
    state = cg.Subtraction(80_000, takes)
    assert [move.count for move in state.legal_moves()] == [n for n in takes if n <= 80_000]
    check_moves(state)


def test_enormous_games():
    state = cg.Subtraction(10**18, range(1, 10**18))
    assert len(state.legal_moves()) == 10**18 - 1
    assert cg.Take(10**17) in state.legal_moves()
    assert cg.OptimalSubtraction().choose(state.play(5)) == cg.Take(10**18 - 5)
    assert len(str(state)) < 100


@pytest.mark.parametrize("takes", [[2, 4, 7], [2, 4, 7, 10**18], range(3, 10**9), [10**9]])
def test_huge_heaps_are_won_through_the_period(takes):
    for heap in range(10**17, 10**17 + 6):
        state = cg.Subtraction(heap, takes)
        after = state.play(cg.OptimalSubtraction().choose(state))
        assert (cg.grundy(state) == 0) != (cg.grundy(after) == 0)


def test_within_plays_at_random_until_the_end_is_near():
    def choices(heap):
        strategy, state = cg.OptimalSubtraction(within=22), cg.Subtraction(heap, misere=True)
        return {strategy.choose(state, random.Random(seed)).count for seed in range(99)}

    assert choices(23) == set(range(1, 11))
    assert choices(22) == {10}


@pytest.mark.parametrize("move", [7, cg.Take(7), "7", " 7\r\n", "７"])
def test_ways_to_give_a_move(move):
    assert cg.Subtraction(9).play(move) == cg.Subtraction(2, turn=cg.Player.SECOND)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (10, "the heap has only 9"),
        (0, "you may take 1 to 10, not 0"),
        ("-1", "not -1"),
        (cg.Take(10**5000), "enormous"),
        (True, "whole number"),
        (cg.Take(True), "whole number"),
        (1.0, "whole number"),
        (cg.NimMove(0, 1), "whole number"),
        ("1 2", "cannot read"),
    ],
)
def test_bad_moves_name_the_rule(move, rule):
    with pytest.raises(cg.MoveError, match=rule):
        cg.Subtraction(9).play(move)


@pytest.mark.parametrize(
    "change",
    [
        *({"heap": heap} for heap in (-1, True, 10**18 + 1)),
        *({"takes": takes} for takes in ([], 3, "12", range(9), range(1, 10**19), [True])),
        {"takes": itertools.count(1)},
        {"misere": "no"},
        {"turn": 0},
    ],
)
def test_bad_arguments(change):
    with pytest.raises(cg.InvalidStateError):
        attrs.evolve(cg.Subtraction(9), **change)


def test_a_state_is_a_value():
    state = cg.Subtraction(9, range(9, 0, -2)).play(3)
    assert {state, pickle.loads(pickle.dumps(state)), eval(repr(state), vars(cg))} == {state}
    assert state.key() == cg.Subtraction(6, [1, 3, 5, 7, 9]).key()


def test_the_strategy_refuses_other_games_and_finished_ones():
    with pytest.raises(cg.UnsupportedGameError, match="plays Subtraction, not Nim"):
        cg.OptimalSubtraction().choose(cg.Nim([1]))
    with pytest.raises(cg.GameOverError):
        cg.OptimalSubtraction().choose(cg.Subtraction(0))


@pytest.mark.parametrize("text", ["1²", "1₂", "①②", "¹2", "1\u200b²"])
def test_raised_and_circled_digits_do_not_join_a_number(text):
    with pytest.raises(cg.UnreadableMoveError):
        cg.Subtraction(100, range(1, 20)).play(text)
    with pytest.raises(cg.UnreadableMoveError):
        cg.Nim([20]).play(f"1 {text}")
    with pytest.raises(cg.UnreadableMoveError):
        cg.Checkers().play(f"{text}-16")


@pytest.mark.parametrize("text", ["１２", "١٢", "⑫"])
def test_other_ways_to_write_a_whole_number_are_read(text):
    assert cg.Subtraction(100, range(1, 20)).play(text).heap == 88
