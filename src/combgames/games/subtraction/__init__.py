"""Subtraction games such as Matches, and the strategy that solves them."""

from combgames.games.subtraction.game import OptimalSubtraction, Subtraction
from combgames.games.subtraction.moves import Take

__all__ = ["OptimalSubtraction", "Subtraction", "Take"]
