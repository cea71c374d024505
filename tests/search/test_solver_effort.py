"""A solver can be broken and still be right, only slower. So its work is counted here.

Each limit is about a tenth above what the search needs.
"""

import pytest

import combgames as cg
from combgames.core.budget import Budget
from combgames.search.solver import Solver
from tests.search.graphs import Stairs


def race(seed):
    return cg.play(cg.MiniCheckers(), cg.RandomMove(), cg.RandomMove(), seed=seed).state_at(10)


# The start, and the nodes for: who wins, then a move that shows it, then the best move.
WORK = {
    "a draw": (cg.TicTacToe(4, 5, 4), 5300, 0, 1150),
    "a win": (cg.TicTacToe(4, k=3), 39, 0, 77),
    "a quick win among many": (cg.Checkers("english", "W:WK18,K19,K29,K30:BK4"), 18_000, 0, 160),
    "a win in a game with no draws": (race(0), 1270, 0, 3400),
    "a loss in a game with no draws": (race(2), 1850, 0, 3800),
    "a game with cycles": (cg.Checkers("english", "B:WK32:BK1"), 4200, 0, 0),
    "a deep game": (Stairs(400), 1800, 0, 3450),
}


@pytest.mark.parametrize("name", WORK)
def test_each_question_takes_no_more_nodes_than_it_should(name):
    state, *limits = WORK[name]
    solver, spent = Solver(Budget(50_000)), []
    for question in solver.winner, solver.good, solver.best:
        question(state)
        spent.append(solver.nodes - sum(spent))
    assert all(nodes <= limit for nodes, limit in zip(spent, limits, strict=True)), spent


def test_solve_spends_little_on_making_a_good_move_the_best():
    solver = Solver(Budget())
    solver.good(race(5))
    assert cg.solve(race(5)).nodes == solver.nodes + 5000
