import pytest
from hypothesis import find, given, strategies as st

import combgames as cg
from combgames.testing import moves, records, states
from tests.games_for_tests import Corridor, Squares


@given(records(st.builds(Squares, st.integers(0, 50))))
def test_a_record_is_a_legal_game(record):
    assert record.state.counters == record.start.counters - sum(record.moves) >= 0


@given(states(Corridor(-1), max_plies=7))
def test_an_endless_game_is_cut_off(state):
    assert -8 <= state.steps <= -1


@given(moves(cg.Nim([10**18])))
def test_moves_come_from_a_lazy_list(move):
    assert 1 <= move.count <= 10**18


def test_the_end_and_the_middle_both_come_up():
    assert find(states(cg.TicTacToe()), lambda state: state.winning_line()).outcome().winner
    assert find(records(cg.TicTacToe()), lambda record: record.undone).redo().plies


def test_a_failure_shrinks_to_few_and_early_moves():
    assert find(records(Squares(100)), lambda record: record.plies >= 3).moves == (1, 1, 1)


def test_wrong_arguments():
    with pytest.raises(cg.GameOverError):
        moves(Squares(0))
    with pytest.raises(cg.ArgumentError, match="call the class"):
        states(Squares)
