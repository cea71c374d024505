"""Octal games, such as Kayles and Dawson's chess."""

from combgames.games.octal.game import Octal
from combgames.games.octal.moves import OctalMove

__all__ = ["Octal", "OctalMove"]
