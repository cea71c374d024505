"""Counting, solving and searching any game."""

from combgames._exports import on_first_use

__getattr__ = on_first_use(__name__)
