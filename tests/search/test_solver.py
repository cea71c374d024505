"""The solver's questions, and how it joins a theory to its search."""

import pytest

import combgames as cg
from combgames.core.budget import Budget
from combgames.search.solver import Solver
from tests.games_for_tests import Graph
from tests.search.graphs import Stairs, minimax, move_values

FIRST, SECOND = cg.Player
look_up = Solver(Budget()).look_up


def test_a_theory_with_no_plies_leaves_them_to_the_search():
    assert look_up(Stairs(9)) is None
    assert (look_up(cg.Nim([2, 2])).winner, look_up(cg.Nim([2, 2])).plies) == (SECOND, None)
    assert Solver(Budget()).result(cg.Nim([2, 2])) == (SECOND, 4)


def test_questions_share_a_budget_until_more_is_allowed():
    solver = Solver(Budget(50))
    with pytest.raises(cg.BudgetError):
        solver.winner(Stairs(300))
    solver.budget.nodes += 10_000
    assert solver.winner(Stairs(300)) is SECOND


def test_a_good_move_brings_the_win_nearer_and_does_not_go_round():
    first = cg.Player.FIRST
    nodes = ((first, (1, 2), None), (first, (0,), None), (first, (3,), None), (first, (), first))
    solver = Solver(Budget())
    assert solver.result(Graph(nodes, 1)) == (first, 3)
    assert solver.good(Graph(nodes)).move == 2


def test_in_a_small_heap_game_perfect_is_faster_than_the_theory():
    for state in cg.Subtraction(7, [1, 2, 6]), cg.Octal("0.77", [5, 5]):
        assert move_values(state)[look_up(state).move] != minimax(state)
        assert move_values(state)[cg.Perfect().choose(state)] == minimax(state)
