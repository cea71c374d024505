"""Domineering."""

from combgames.games.domineering.game import Domineering, DomineeringMove

__all__ = ["Domineering", "DomineeringMove"]
