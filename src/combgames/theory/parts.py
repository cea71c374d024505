"""The hook by which a game says that its positions fall into independent parts."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from combgames.core.state import State


class Divisible(ABC):
    """Mix this into a game whose positions fall into parts that no move can affect together."""

    __slots__ = ()

    @abstractmethod
    def split(self) -> Iterable[State[Any]]:
        """Hook: positions whose sum is the same game as this one."""
