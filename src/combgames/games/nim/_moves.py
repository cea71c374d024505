"""The moves of Nim."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import attrs

from combgames.core._lazy_moves import LazyMoves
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


def fits(move: NimMove, heaps: tuple[int, ...]) -> bool:
    """Whether a move is legal, and made of plain ints."""
    heap, count = move.heap, move.count
    return type(heap) is type(count) is int and 0 <= heap < len(heaps) and 0 < count <= heaps[heap]


class _LazyNimMoves(LazyMoves[NimMove]):
    __slots__ = ("_heaps", "_starts")

    def __init__(self, heaps: tuple[int, ...]) -> None:
        self._heaps = heaps
        self._starts = list(accumulate(heaps, initial=0))

    def __len__(self) -> int:
        return self._starts[-1]

    def _at(self, index: int) -> NimMove:
        heap = bisect_right(self._starts, index) - 1
        return NimMove(heap, index - self._starts[heap] + 1)

    def _find(self, move: object) -> int | None:
        if isinstance(move, NimMove) and fits(move, self._heaps):
            return self._starts[move.heap] + move.count - 1
        return None


_interned = lru_cache(maxsize=None)(NimMove)  # bounded by the limits in `moves_of`


@lru_cache(maxsize=2048)
def _moves_from(heap: int, size: int) -> tuple[NimMove, ...]:
    return tuple(_interned(heap, count) for count in range(1, size + 1))


@lru_cache(maxsize=4096)
def _few_heaps_moves(heaps: tuple[int, ...]) -> Sequence[NimMove]:
    if sum(heaps) > MAX_LISTED_MOVES:
        return _LazyNimMoves(heaps)
    return sum(map(_moves_from, range(len(heaps)), heaps), ())


def moves_of(heaps: tuple[int, ...]) -> Sequence[NimMove]:
    """Every move, by heap and then by count."""
    return _few_heaps_moves(heaps) if len(heaps) <= MAX_CACHED_HEAPS else _LazyNimMoves(heaps)
