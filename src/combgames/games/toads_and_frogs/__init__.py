"""Toads and Frogs."""

from combgames.games.toads_and_frogs.game import ToadsAndFrogs, ToadsAndFrogsMove

__all__ = ["ToadsAndFrogs", "ToadsAndFrogsMove"]
