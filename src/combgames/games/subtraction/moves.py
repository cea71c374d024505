"""The moves of a subtraction game."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

import attrs

from combgames.core.arguments import native
from combgames.core.lazy_moves import LazyMoves, how_many
from combgames.games.heaps import MAX_LISTED_MOVES
from combgames.theory.rules import Takes, takes_up_to


@attrs.frozen
class Take:
    """A move in `Subtraction`, written as its number: `7`.

    Attributes:
        count: How many counters are taken.
    """

    count: int = attrs.field(converter=native)

    def __str__(self) -> str:
        return str(self.count)


def index_of(takes: Takes, count: int) -> int | None:
    """Where a count stands among the takes, or None."""
    if isinstance(takes, range):
        return takes.index(count) if count in takes else None
    index = bisect_left(takes, count)
    return index if index < len(takes) and takes[index] == count else None


class _LazyTakes(LazyMoves[Take]):
    __slots__ = ("_takes",)

    def __init__(self, takes: Takes) -> None:
        self._takes = takes

    def __len__(self) -> int:
        return how_many(self._takes)

    def _at(self, index: int) -> Take:
        return Take(self._takes[index])

    def _find(self, move: object) -> int | None:
        if isinstance(move, Take) and type(move.count) is int:
            return index_of(self._takes, move.count)
        return None


@lru_cache(maxsize=512)
def moves_up_to(takes: Takes, most: int) -> Sequence[Take]:
    """The moves that take at most `most`, smallest first."""
    usable = takes_up_to(takes, most)
    return tuple(map(Take, usable)) if how_many(usable) <= MAX_LISTED_MOVES else _LazyTakes(usable)
