"""Domineering."""

from combgames.games.domineering.move import DomineeringMove
from combgames.games.domineering.state import Domineering

__all__ = ["Domineering", "DomineeringMove"]
