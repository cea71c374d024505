"""Sums of games."""

from combgames.games.sum._moves import SumMove
from combgames.games.sum._state import Sum

__all__ = ["Sum", "SumMove"]
