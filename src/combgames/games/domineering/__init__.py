"""Domineering."""

from combgames.games.domineering._move import DomineeringMove
from combgames.games.domineering._state import Domineering

__all__ = ["Domineering", "DomineeringMove"]
