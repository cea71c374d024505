"""With a user's evaluation, `AlphaBeta` knows nothing of a grid game's threats or passes."""

import math
import zlib

import pytest

import combgames as cg


def minimax(state, depth, evaluate):
    if outcome := state.outcome():
        return {state.turn: math.inf, None: 0}.get(outcome.winner, -math.inf)
    if depth == 0:
        return evaluate(state)
    return max(-minimax(state.play(move), depth - 1, evaluate) for move in state.legal_moves())


def test_the_middle_column_is_taken_where_minimax_takes_it():
    def centre(state):
        signs = {state.turn: 1, state.turn.other: -1, None: 0}
        cells = (pair for row in state.board for pair in enumerate(row))
        return sum(signs[owner] * (4 - abs(column - 3)) for column, owner in cells)

    state = cg.Record(cg.ConnectFour(), list("2156")).state
    assert str(cg.AlphaBeta(depth=1, evaluate=centre).choose(state)) == "4"


@pytest.mark.parametrize(
    "start",
    [cg.ConnectFour(4, 5), cg.TicTacToe(), cg.TicTacToe(7, k=4), cg.Hex(4), cg.Othello(4)],
    ids=repr,
)
def test_the_score_is_that_of_minimax(start):
    def arbitrary(state):
        return zlib.crc32(state.diagram().encode()) % 100 - 50

    for seed in range(6):
        for state in cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=seed).states[-7:-1]:
            for depth in (1, 2) if len(state.legal_moves()) < 12 else (1,):
                found = cg.AlphaBeta(depth, evaluate=arbitrary).decide(state)
                assert found.score == minimax(state, depth, arbitrary)


@pytest.mark.parametrize(
    "start",
    [cg.Checkers(), cg.Checkers("russian"), cg.MiniCheckers(), cg.ConnectFour(4, 5), cg.Othello(6)],
    ids=repr,
)
@pytest.mark.parametrize("evaluate", [None, lambda state: zlib.crc32(str(state).encode()) % 3])
def test_with_no_quiescence_the_move_is_the_first_that_minimax_finds_best(start, evaluate):
    judge = evaluate or type(start).evaluate
    for state in cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=1).states[:-1:3]:
        for depth in 1, 3:
            scores = {m: -minimax(state.play(m), depth - 1, judge) for m in state.legal_moves()}
            found = cg.AlphaBeta(depth, evaluate=evaluate, quiescence=False).decide(state)
            assert found.score == scores[found.move] == max(scores.values())
            assert math.isinf(found.score) or found.move == max(scores, key=scores.get)
