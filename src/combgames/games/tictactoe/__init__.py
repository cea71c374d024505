"""Tic-tac-toe on any board."""

from combgames.games.tictactoe._cell import Cell
from combgames.games.tictactoe._state import TicTacToe
from combgames.games.tictactoe._strategy import LineThreat

__all__ = ["Cell", "LineThreat", "TicTacToe"]
