"""Nim, and the strategy that solves it."""

from combgames.games.nim._moves import NimMove
from combgames.games.nim._state import Nim
from combgames.games.nim._strategy import XorNim

__all__ = ["Nim", "NimMove", "XorNim"]
