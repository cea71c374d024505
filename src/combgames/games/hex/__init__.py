"""Hex."""

from combgames.games.hex.game import Hex, HexMove

__all__ = ["Hex", "HexMove"]
