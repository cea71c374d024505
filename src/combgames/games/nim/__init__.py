"""Nim, and the strategy that solves it."""

from combgames.games.nim.game import Nim, XorNim
from combgames.games.nim.moves import NimMove

__all__ = ["Nim", "NimMove", "XorNim"]
