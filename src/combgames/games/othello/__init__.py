"""Othello."""

from combgames.games.othello.game import Othello, OthelloMove

__all__ = ["Othello", "OthelloMove"]
