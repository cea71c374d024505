"""What each game supplies: where its positions and moves go in the arrays.

Saved nets depend on these layouts, so none may ever change. `docs/learning.md` describes them.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import combgames as cg

Array: TypeAlias = NDArray[Any]
Image: TypeAlias = tuple[Array, Array]  # an observation, and where each action goes in it


class Layout(ABC):
    """A game's arrays. Making one is cheap at any size, so that too large a one can be refused."""

    actions: int
    shape: tuple[int, ...]
    bounds: tuple[float, float] = 0, 1
    largest_margin = 1  # no game is won by more

    def __init__(self, start: Any) -> None:
        self.start = start
        self._rules = self.rules(start)

    def rules(self, state: Any) -> Hashable:
        """What stays the same through a game, and decides the layout."""
        return None

    def holds(self, state: Any) -> bool:
        """Whether a state has a place in this layout."""
        return type(state) is type(self.start) and self.rules(state) == self._rules

    @abstractmethod
    def observe(self, state: Any, side: cg.Player) -> Array:
        """A new array of the position, as one player sees it."""

    @abstractmethod
    def moves(self, state: Any) -> dict[int, Any]:
        """The legal moves, by action."""

    def images(self, state: Any) -> Iterator[Image]:
        """The position as it is, and then under each other symmetry."""
        yield self.observe(state, state.turn), np.arange(self.actions)
