"""Tic-tac-toe on any board."""

from combgames.games.tictactoe.game import Cell, TicTacToe
from combgames.games.tictactoe.strategy import LineThreat

__all__ = ["Cell", "LineThreat", "TicTacToe"]
