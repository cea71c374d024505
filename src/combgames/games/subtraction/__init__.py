"""Subtraction games such as Matches, and the strategy that solves them."""

from combgames.games.subtraction.moves import Take
from combgames.games.subtraction.state import OptimalSubtraction, Subtraction

__all__ = ["OptimalSubtraction", "Subtraction", "Take"]
