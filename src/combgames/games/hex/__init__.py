"""Hex."""

from combgames.games.hex.move import HexMove
from combgames.games.hex.state import Hex

__all__ = ["Hex", "HexMove"]
