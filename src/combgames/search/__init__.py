"""Counting, solving and searching any game."""

from combgames.search._perft import perft

__all__ = ["perft"]
