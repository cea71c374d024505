"""Hackenbush."""

from combgames.games.hackenbush.state import Hackenbush, HackenbushMove

__all__ = ["Hackenbush", "HackenbushMove"]
