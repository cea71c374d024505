"""Hex."""

from combgames.games.hex._move import HexMove
from combgames.games.hex._state import Hex

__all__ = ["Hex", "HexMove"]
