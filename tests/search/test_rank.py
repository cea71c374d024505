import math
import random

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import combgames as cg
from combgames.testing import states
from tests.games_for_tests import Corridor, Squares
from tests.search.graphs import graphs, move_values, rank as merit
from tests.search.test_alphabeta import plain_score, score_for


def scattered(state):
    return (state.at * 7 % 11 - 5) / 4


def true_scores(state, depth, evaluate):
    afters = {move: state.play(move) for move in state.legal_moves()}
    return {
        move: plain_score(after, depth - 1, evaluate) * (1 if after.turn is state.turn else -1)
        for move, after in afters.items()
    }


@settings(max_examples=150)
@given(graphs() | graphs(cycles=True), st.integers(1, 5), st.sampled_from([None, 1, 2, 3]))
def test_each_score_is_that_of_minimax(state, depth, top):
    ranked = cg.rank(cg.AlphaBeta(depth, evaluate=scattered), state, top)
    truth = true_scores(state, depth, scattered)
    assert [decision.score for decision in ranked] == sorted(truth.values(), reverse=True)[:top]
    assert len({decision.move for decision in ranked}) == len(ranked)
    for decision in ranked:
        assert decision.score == truth[decision.move]
        end = cg.Record(state, decision.line).state
        assert decision.line[0] == decision.move
        if math.isfinite(decision.score) and not end.is_terminal():
            assert decision.score == scattered(end) * (1 if end.turn is state.turn else -1)


def test_the_top_three_in_checkers_are_true_and_cost_under_two_searches():
    state = cg.Checkers().play("11-15").play("23-19")
    truth = true_scores(state, 3, cg.Checkers.evaluate)
    ranked = cg.rank(cg.AlphaBeta(3), state, np.int8(3))
    assert [decision.score for decision in ranked] == sorted(truth.values(), reverse=True)[:3]
    assert "scores best" in ranked[0].reason
    assert "scores best" not in ranked[2].reason
    assert cg.rank(cg.AlphaBeta(6), state, 3)[0].nodes < 2 * cg.AlphaBeta(6).decide(state).nodes


@settings(max_examples=60)
@given(graphs() | states(cg.TicTacToe.from_diagram("X../.O./..X")))
@pytest.mark.parametrize("strategy", [cg.Perfect(), cg.AlphaBeta(30)], ids=type)
def test_searched_to_the_end_every_move_has_its_result_and_the_line_to_it(strategy, state):
    if state.is_terminal():
        return
    truth, ranked = move_values(state), cg.rank(strategy, state)
    merits = [merit(state.turn, *truth[decision.move]) for decision in ranked]
    assert merits == sorted((merit(state.turn, *value) for value in truth.values()), reverse=True)
    for decision in ranked:
        winner, plies = truth[decision.move]
        assert decision.score == score_for(state.turn, winner)
        if winner is not None:
            assert cg.Record(state, decision.line).outcome().winner is winner
            assert len(decision.line) == plies


def test_perfect_ranks_a_large_heap_game_by_its_theory():
    ranked = cg.rank(cg.Perfect(), cg.Nim([100, 200, 301]), 2)
    assert [decision.score for decision in ranked] == [math.inf, -math.inf]
    assert ranked[0].move == cg.NimMove(2, 129)


def test_on_a_large_board_it_looks_far_from_the_marks_only_if_it_must():
    state = cg.TicTacToe(9, k=5).play("5 5")
    assert cg.rank(cg.AlphaBeta(1), state, 3)[0].nodes == 16
    assert len(cg.rank(cg.AlphaBeta(1), state)) == 80


def test_mcts_ranks_by_visits_from_the_search_that_decide_makes():
    state = cg.TicTacToe(4)
    ranked = cg.rank(cg.MCTS(100), state, 4, rng=random.Random(0))
    assert ranked[0] == cg.MCTS(100).decide(state, random.Random(0))
    visits = ranked[0].visits
    assert [visits[d.move] for d in ranked] == sorted(visits.values(), reverse=True)[:4]
    assert len({decision.score for decision in ranked}) > 1
    assert all(cg.Record(state, d.line).moves[0] == d.move for d in ranked)
    assert len(ranked[0].line) > 1


@pytest.mark.parametrize(
    "state", [cg.Checkers(), cg.TicTacToe(15, k=5).play("8 8"), cg.Nim([3, 4]), Squares(500)]
)
def test_even_the_easy_level_ranks(state):
    first, second = cg.rank(cg.level("easy"), state, 2, rng=random.Random(0))
    assert first.move != second.move
    assert isinstance(first, cg.MCTSDecision) or first.score >= second.score


def test_a_pass_that_is_cut_short_is_dropped():
    state = cg.MiniCheckers()
    for nodes in 60, 200:
        cut = cg.rank(cg.AlphaBeta(20, nodes), state, 3)
        whole = cg.rank(cg.AlphaBeta(cut[0].depth), state, 3)
        assert [d.score for d in cut] == [d.score for d in whole]


def test_what_cannot_be_ranked_is_refused():
    with pytest.raises(cg.BudgetError, match="larger nodes="):
        cg.rank(cg.AlphaBeta(nodes=3), cg.Checkers())
    with pytest.raises(cg.BudgetError, match="10,000"):
        cg.rank(cg.Perfect(), cg.Nim([10**17]))
    with pytest.raises(cg.ArgumentError, match="RandomMove chooses a move but scores none"):
        cg.rank(cg.RandomMove(), cg.Checkers())
    with pytest.raises(cg.ArgumentError, match="top"):
        cg.rank(cg.AlphaBeta(), cg.Checkers(), 0)
    with pytest.raises(cg.GameOverError):
        cg.rank(cg.AlphaBeta(), Corridor(0))
