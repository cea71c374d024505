"""Hackenbush."""

from combgames.games.hackenbush.game import Hackenbush, HackenbushMove

__all__ = ["Hackenbush", "HackenbushMove"]
