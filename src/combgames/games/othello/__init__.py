"""Othello."""

from combgames.games.othello.move import OthelloMove
from combgames.games.othello.state import Othello

__all__ = ["Othello", "OthelloMove"]
