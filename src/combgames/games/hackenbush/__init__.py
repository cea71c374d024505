"""Hackenbush."""

from combgames.games.hackenbush._state import Hackenbush, HackenbushMove

__all__ = ["Hackenbush", "HackenbushMove"]
