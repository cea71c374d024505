"""Othello."""

from combgames.games.othello._move import OthelloMove
from combgames.games.othello._state import Othello

__all__ = ["Othello", "OthelloMove"]
