"""Nim, and the strategy that solves it."""

from combgames.games.nim.moves import NimMove
from combgames.games.nim.state import Nim, XorNim

__all__ = ["Nim", "NimMove", "XorNim"]
