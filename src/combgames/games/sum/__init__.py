"""Sums of games."""

from combgames.games.sum.game import Sum
from combgames.games.sum.moves import SumMove
from combgames.games.sum.value_game import ValueGame

__all__ = ["Sum", "SumMove", "ValueGame"]
