"""Checks for a game of your own, and Hypothesis strategies for any game."""

from combgames.testing.check import CheckReport, check_game
from combgames.testing.fault import GameCheckError
from combgames.testing.generators import moves, records, states

__all__ = ["CheckReport", "GameCheckError", "check_game", "moves", "records", "states"]
