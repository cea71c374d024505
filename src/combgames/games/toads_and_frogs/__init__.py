"""Toads and Frogs."""

from combgames.games.toads_and_frogs._state import ToadsAndFrogs, ToadsAndFrogsMove

__all__ = ["ToadsAndFrogs", "ToadsAndFrogsMove"]
