"""Toads and Frogs."""

from combgames.games.toads_and_frogs.state import ToadsAndFrogs, ToadsAndFrogsMove

__all__ = ["ToadsAndFrogs", "ToadsAndFrogsMove"]
