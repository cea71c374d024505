"""States and moves keep their own types. mypy checks this file, which is never run."""

from collections.abc import Mapping, Sequence
from typing import assert_type

import combgames as cg

board, nim = cg.TicTacToe(), cg.Nim([1, 2])

assert_type(board.play("2 2"), cg.TicTacToe)
assert_type(board.legal_moves(), Sequence[cg.Cell])
assert_type(nim.parse_move("1 1"), cg.NimMove)
assert_type(cg.Subtraction.matches().play(7), cg.Subtraction)
assert_type(cg.Checkers().play("11-15").legal_moves()[0], cg.CheckersMove)

assert_type(cg.XorNim().choose(nim), cg.NimMove)
assert_type(cg.level("easy").choose(board), cg.Cell)
assert_type(cg.level("easy").decide(board).move, cg.Cell)
assert_type(cg.Perfect().decide(nim).move, cg.NimMove)
assert_type(cg.AlphaBeta().decide(board).line, tuple[cg.Cell, ...])
assert_type(cg.MCTS().decide(board).visits, Mapping[cg.Cell, int])
assert_type(cg.solve(board).move, cg.Cell | None)
assert_type(cg.analyze(nim), Mapping[cg.NimMove, cg.Verdict])

record = cg.play(board, cg.LineThreat(), cg.RandomMove())
assert_type(record.undo().state, cg.TicTacToe)
assert_type(record.moves, tuple[cg.Cell, ...])
assert_type(cg.MoveEntry(board).click("2 2").move, cg.Cell | None)
assert_type(cg.grade(cg.XorNim(), nim).mistakes[0].state, cg.Nim)
assert_type(cg.parse_pdn("1. 11-15")[0].record.state, cg.Checkers)

board.play(nim.legal_moves()[0])  # type: ignore[arg-type]
