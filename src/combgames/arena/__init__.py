"""Strategies at play: single games, tournaments and grading."""

from combgames.arena._play import play

__all__ = ["play"]
