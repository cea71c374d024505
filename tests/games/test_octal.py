import itertools
import pickle

import attrs
import pytest
from hypothesis import given, strategies as st

import combgames as cg
from combgames.core.budget import Budget
from combgames.core.seam import seam
from tests.theory.oracles import check_moves, check_theory, codes, mover_wins, octal_options


@given(codes, st.lists(st.integers(0, 6), max_size=2), st.integers(0, 9))
def test_the_value_is_zero_exactly_when_the_mover_loses(code, heaps, alone):
    for state in cg.Octal(code, heaps), cg.Octal(code, [alone]):
        assert (cg.grundy(state) != 0) == mover_wins(state)
        check_theory(state)


@given(codes, st.integers(0, 12))
def test_the_moves_are_those_of_the_code_and_no_others(code, heap):
    state = cg.Octal(code, [heap])
    moves = state.legal_moves()
    assert [(move.count, state.play(move).heaps) for move in moves] == [*octal_options(code, heap)]
    check_moves(state)
    for move in itertools.starmap(cg.OctalMove, itertools.product((-1, 0), *[range(-1, 8)] * 2)):
        if move not in moves:
            with pytest.raises(cg.IllegalMoveError):
                state.play(move)


def test_lazy_moves():
    check_moves(cg.Octal("4.1607", [0, 200, 1, 3, 150]))


def test_enormous_games():
    state = cg.Octal.kayles([10**18 - 10**9, 10**9 - 1])
    moves = state.legal_moves()
    assert len(moves) == 10**18 - 1  # a row of n pins has n moves, up to symmetry
    assert moves.index(moves[10**17]) == 10**17
    assert cg.grundy(state.play(seam(state).theory(Budget()).move)) == 0


def test_the_named_games():
    # Dawson's chess is Dawson's Kayles with one pin more.
    for size in range(60):
        chess, kayles = cg.Octal.dawsons_chess([size]), cg.Octal.dawsons_kayles([size + 1])
        assert cg.grundy(chess) == cg.grundy(kayles)
    assert cg.Octal("Dawson’s Chess", [3]) == cg.Octal(".137", [3]) == cg.Octal.dawsons_chess([3])


@pytest.mark.parametrize("text", ["1 2 3", "1 2 5", "1,2,3\n", "1-2-3"])
def test_either_part_names_a_split(text):
    assert cg.Octal.kayles([10, 4]).play(text).heaps == (3, 5, 4)


@pytest.mark.parametrize(
    ("code", "move", "rule"),
    [
        ("0.77", "1 3", "you may take 1 or 2, not 3"),
        ("0.77", "1 6", "heap 1 has only 5"),
        ("0.77", "2 1", "no heap 2"),
        ("0.77", "1 1 4", "4 counters cannot make two heaps"),
        ("0.77", cg.OctalMove(0, 1, 3), "smaller part: 1, not 3"),
        ("0.77", cg.OctalMove(0, True), "whole number"),
        ("0.77", cg.NimMove(0, 1), "not a move of Octal"),
        ("0.77", "1", "cannot read"),
        ("0.77", "1 1 1 1", "cannot read"),
        ("0.3", "1 1 2", "must leave nothing or one heap"),
        ("0.13", "1 1", "only when that is the whole heap"),
        ("4.0", "1 0", "must leave two heaps"),
    ],
)
def test_bad_moves_name_the_rule(code, move, rule):
    with pytest.raises(cg.MoveError, match=rule):
        cg.Octal(code, [5]).play(move)


@pytest.mark.parametrize("code", ["0.8", "2.7", "77", "", 0.77, None, "0." + "7" * 30])
def test_malformed_codes_and_too_many_moves_are_refused(code):
    with pytest.raises(cg.InvalidStateError):
        cg.Octal(code, [10**18])


def test_a_state_is_a_value():
    state = cg.Octal("0.07", [9]).play("1 2 1")
    copies = pickle.loads(pickle.dumps(state)), eval(repr(state), vars(cg)), attrs.evolve(state)
    assert set(copies) == {state}
    assert state.key() == cg.Octal("0.07", [6]).key()
