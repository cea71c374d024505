"""Checks for a game of your own, and Hypothesis strategies for any game."""

from combgames.testing.check import CheckReport, check_game
from combgames.testing.generators import moves, records, states
from combgames.testing.laws import GameCheckError

__all__ = ["CheckReport", "GameCheckError", "check_game", "moves", "records", "states"]
