"""The moves of Nim."""

import attrs

from combgames.core.arguments import native
from combgames.core.lazy_moves import GroupedMoves


@attrs.frozen
class NimMove:
    """A move in `Nim`. `NimMove(2, 8)` is written `3 8`: from heap 3, take 8.

    Attributes:
        heap: The index of the heap, from 0.
        count: How many counters are taken.
    """

    heap: int = attrs.field(converter=native)
    count: int = attrs.field(converter=native)

    def __str__(self) -> str:
        return f"{self.heap + 1} {self.count}"


class LazyNimMoves(GroupedMoves[NimMove]):
    """The moves of a large game."""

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
