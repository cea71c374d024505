"""Octal games, such as Kayles and Dawson's chess."""

from combgames.games.octal.moves import OctalMove
from combgames.games.octal.state import Octal

__all__ = ["Octal", "OctalMove"]
