"""NumPy's scalars work wherever Python's do."""

import attrs
import numpy as np
import pytest

import combgames as cg
from combgames.testing import check_game
from tests.games_for_tests import Squares

CALLS = {
    "cell": lambda i, f, b: cg.TicTacToe().play(cg.Cell(i(1), i(1))),
    "cell on a large board": lambda i, f, b: cg.Cell(i(9), i(9)) in cg.TicTacToe(15).legal_moves(),
    "board": lambda i, f, b: cg.TicTacToe(i(100), i(100), k=i(5)).k,
    "nim": lambda i, f, b: cg.Nim([i(100), i(100)], b(True)).play(cg.NimMove(i(0), i(2))),
    "lazy nim": lambda i, f, b: cg.Nim([999]).legal_moves().index(cg.NimMove(i(0), i(2))),
    "take": lambda i, f, b: cg.Subtraction(i(100), [i(1), i(127)], b(False)).play(i(1)),
    "lazy take": lambda i, f, b: cg.Take(i(5)) in cg.Subtraction(999, range(1, 999)).legal_moves(),
    "octal": lambda i, f, b: cg.Octal.kayles([i(9)]).play(cg.OctalMove(i(0), i(1), i(2))),
    "sum": lambda i, f, b: cg.Sum(cg.Subtraction(9)).play(cg.SumMove(i(0), i(4))),
    "user's move": lambda i, f, b: Squares(9).play(i(4)),
    "user's range": lambda i, f, b: AnyNumber(10**12).play(i(4)),
    "variant": lambda i, f, b: cg.Checkers(cg.Variant(size=i(6), algebraic=b(True)), draws=b(True)),
    "square": lambda i, f, b: cg.Checkers().square_at(i(0), i(1)),
    "mini": lambda i, f, b: cg.MiniCheckers(b(True), b(False), i(1)),
    "undo": lambda i, f, b: cg.Record(cg.Nim([200]), ["1 1"] * 200).undo(i(2)).redo(i(1)).plies,
    "search": lambda i, f, b: cg.AlphaBeta(i(2), i(99), f(60), table=b(True)).decide(cg.Nim([3])),
    "mcts": lambda i, f, b: cg.play(cg.Nim([9]), cg.MCTS(i(9), f(60)), cg.MCTS(2), seed=i(1)),
    "solve": lambda i, f, b: cg.solve(Squares(9), nodes=i(99), table=b(True), progress=b(False)),
    "perft": lambda i, f, b: cg.perft(cg.TicTacToe(), i(3)),
    "theory": lambda i, f, b: (cg.mex([i(0)]), cg.nim_sum(i(3), i(5)), cg.nim_sequence([1])[i(3)]),
    "within": lambda i, f, b: cg.OptimalSubtraction(within=i(9)),
    "check": lambda i, f, b: check_game(Squares(9), positions=i(127), max_plies=i(9), seed=i(1)),
}


@attrs.frozen
class AnyNumber(cg.State[int]):
    left: int
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return range(1, self.left + 1)

    def apply(self, move):
        return AnyNumber(self.left - move, self.turn.other)


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(("whole", "real"), [(np.int8, np.float16), (np.uint64, np.longdouble)])
def test_they_give_what_pythons_own_give(call, whole, real):
    assert repr(CALLS[call](whole, real, np.bool_)) == repr(CALLS[call](int, float, bool))


def test_a_flag_is_still_no_number():
    with pytest.raises(cg.IllegalMoveError):
        Squares(9).play(np.True_)
    with pytest.raises(cg.InvalidStateError, match="whole number"):
        cg.TicTacToe(np.True_)


def test_a_perfect_bot_that_answers_in_numpy_makes_no_mistake():
    perfect = cg.Perfect()

    def bot(state, rng):
        return cg.Cell(*np.array(attrs.astuple(perfect.choose(state))))

    assert not cg.grade(bot, cg.TicTacToe.from_diagram("X../.O./...")).mistakes
