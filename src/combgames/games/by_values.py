"""The names of the sides, until Domineering takes them from theory."""

from combgames.theory.normal_play import SIDES

__all__ = ["SIDES"]
