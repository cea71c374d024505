"""Octal games, such as Kayles and Dawson's chess."""

from combgames.games.octal._moves import OctalMove
from combgames.games.octal._state import Octal

__all__ = ["Octal", "OctalMove"]
