"""Checks for a game of your own, and Hypothesis strategies for any game."""

from combgames.testing._hypothesis import moves, records, states

__all__ = ["moves", "records", "states"]
