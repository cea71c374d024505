"""Sums of games."""

from combgames.games.sum.moves import SumMove
from combgames.games.sum.state import Sum

__all__ = ["Sum", "SumMove"]
