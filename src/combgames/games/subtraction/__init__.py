"""Subtraction games such as Matches, and the strategy that solves them."""

from combgames.games.subtraction._moves import Take
from combgames.games.subtraction._state import Subtraction
from combgames.games.subtraction._strategy import OptimalSubtraction

__all__ = ["OptimalSubtraction", "Subtraction", "Take"]
