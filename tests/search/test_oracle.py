"""What is known with no search, and what draw counters do to a known win."""

import random
from functools import cache

import pytest

import combgames as cg
from combgames.core.budget import Budget
from combgames.core.seam import Answer
from combgames.search.solver import Solver
from tests.games_for_tests import Graph
from tests.search.graphs import Stairs, minimax, move_values

FIRST, SECOND = cg.Player
look_up = Solver(Budget()).look_up
SHUFFLE = ["10-7", "19-24", "7-10", "24-19", "10-7", "19-24"]


@pytest.mark.parametrize(("winner", "plies"), [(None, None), (SECOND, 12)])
def test_an_answer_with_plies_or_a_draw_needs_no_search(monkeypatch, winner, plies):
    answer = Answer(winner, 2, "The table says so.", None, plies)
    monkeypatch.setattr(Solver, "look_up", lambda self, state: answer)
    solver = Solver(Budget())
    assert solver.good(Stairs(9)) == solver.best(Stairs(9)) == answer
    assert (solver.winner(Stairs(9)), solver.result(Stairs(9))) == (winner, (winner, plies))
    assert solver.nodes == 0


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


@cache
def wins_within(state, player, plies):
    """Brute force, on whole states with their histories."""
    if state.is_terminal() or plies == 0:
        return state.is_terminal() and state.outcome().winner is player
    wins = (wins_within(state.play(move), player, plies - 1) for move in state.legal_moves())
    return any(wins) if state.turn is player else all(wins)


def shuffled_endings(count):
    """Won endings of king against king, in which both sides have just gone to and fro."""
    rng, solver = random.Random(1), Solver(Budget())
    while count:
        black, white = rng.sample(range(1, 33), 2)
        state = cg.Checkers("english", f"B:WK{white}:BK{black}")
        there = []
        for _ in range(rng.randint(5, 7)):
            moves = {str(move): move for move in state.legal_moves()}
            back = "-".join(there[-2].split("-")[::-1]) if len(there) > 1 else None
            if moves:
                there.append(back if back in moves else rng.choice(list(moves)))
                state = state.play(moves[there[-1]])
        winner, plies = solver.result(state)
        if winner is not None and 0 < plies <= 7:
            count -= 1
            yield state, winner, plies


def test_under_counters_perfect_agrees_with_brute_force():
    perfect, changed = cg.Perfect(), 0
    for state, winner, usual in shuffled_endings(20):
        decision = perfect.decide(state)
        after = state.play(decision.move)
        plies = next((n for n in range(usual, 10) if wins_within(state, winner, n)), None)
        changed += plies != usual
        if plies is None:
            assert not wins_within(after, winner, 8)
        else:
            assert f"a win in {plies} pl" in decision.reason
            assert "ignores" not in decision.reason
            assert wins_within(after, winner, plies - 1)
            assert plies == 1 or not wins_within(after, winner, plies - 2)
    assert changed >= 2


def test_perfect_does_not_walk_into_a_third_repetition():
    state = cg.Record(cg.Checkers("english", "B:WK19:BK10,K14"), SHUFFLE).state
    perfect = cg.Perfect()
    assert str(perfect.choose(state)) != "7-10"
    assert cg.play(state, perfect, perfect).outcome().winner is FIRST
    # The loser takes the draw when it is offered.
    assert state.play("7-10").play(perfect.choose(state.play("7-10"))).outcome().winner is None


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
