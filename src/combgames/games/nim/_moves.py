"""The moves of Nim."""

from collections.abc import Sequence
from functools import cache
from operator import getitem

import attrs

from combgames.core._lazy_moves import GroupedMoves
from combgames.games._heaps import MAX_CACHED_HEAPS, MAX_LISTED_MOVES


@attrs.frozen
class NimMove:
    """A move in `Nim`. `NimMove(2, 8)` is written `3 8`: from heap 3, take 8.

    Attributes:
        heap: The index of the heap, from 0.
        count: How many counters are taken.
    """

    heap: int
    count: int

    def __str__(self) -> str:
        return f"{self.heap + 1} {self.count}"


class _LazyNimMoves(GroupedMoves[NimMove]):
    __slots__ = ("_heaps",)

    def __init__(self, heaps: tuple[int, ...]) -> None:
        super().__init__(heaps)
        self._heaps = heaps

    def _in_group(self, heap: int, place: int) -> NimMove:
        return NimMove(heap, place + 1)

    def _find(self, move: object) -> int | None:
        if not (isinstance(move, NimMove) and type(move.heap) is type(move.count) is int):
            return None
        if 0 <= move.heap < len(self._heaps) and 0 < move.count <= self._heaps[move.heap]:
            return self._starts[move.heap] + move.count - 1
        return None


class _MovesBySize(dict[int, tuple[NimMove, ...]]):
    """The moves from one heap at each size, made when first needed."""

    def __init__(self, heap: int) -> None:
        self.heap = heap

    def __missing__(self, size: int) -> tuple[NimMove, ...]:
        self[size] = moves = tuple(_interned(self.heap, count) for count in range(1, size + 1))
        return moves


# Both are bounded by the limits below.
_interned = cache(NimMove)
_MOVES_BY_HEAP = [_MovesBySize(heap) for heap in range(MAX_CACHED_HEAPS)]


def moves_of(heaps: tuple[int, ...]) -> Sequence[NimMove]:
    """Every move, by heap and then by count."""
    if len(heaps) > MAX_CACHED_HEAPS or sum(heaps) > MAX_LISTED_MOVES:
        return _LazyNimMoves(heaps)
    return sum(map(getitem, _MOVES_BY_HEAP, heaps), ())
