"""Tic-tac-toe on any board."""

from combgames.games.tictactoe.cell import Cell
from combgames.games.tictactoe.state import TicTacToe
from combgames.games.tictactoe.strategy import LineThreat

__all__ = ["Cell", "LineThreat", "TicTacToe"]
