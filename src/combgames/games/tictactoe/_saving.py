"""Tic-tac-toe in a saved file."""

from typing import Any

from combgames.games._saved_form import Node, SavedForm
from combgames.games.tictactoe._state import TicTacToe


def _save(state: TicTacToe) -> dict[str, Any]:
    return {"k": state.k, "board": state.diagram().split("/")}


def _load(saved: Node) -> TicTacToe:
    k, board = saved.exactly("k", "board")
    rows = [row.matching("[XO.]+", "a row of X, O and dots") for row in board.items()]
    return TicTacToe.from_diagram(rows, k.whole())


TICTACTOE = SavedForm("tictactoe", TicTacToe, _save, _load)
