"""Listing and playing the moves of a small game of Nim, which random play does all the time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

from combgames.core.words import i64
from combgames.games.heaps import MAX_CACHED_HEAPS, MAX_LISTED_MOVES
from combgames.games.nim.moves import LazyNimMoves, NimMove

# Copies, which compiled code need not look up.
_MOST_MOVES: Final[int] = MAX_LISTED_MOVES
_MOVE: Final[object] = NimMove

# For each heap, the moves at each size up to the largest yet seen. Each move is made once.
_BY_HEAP: Final[list[list[tuple[Any, ...]]]] = [[()] for _ in range(MAX_CACHED_HEAPS)]


def moves_of(heaps: tuple[int, ...]) -> Sequence[NimMove]:
    """Every move, by heap and then by count."""
    if len(heaps) > len(_BY_HEAP):
        return LazyNimMoves(heaps)
    moves: tuple[Any, ...] = ()
    heap: i64
    for heap in range(len(heaps)):
        size: i64 = heaps[heap]
        if not size:
            continue
        if len(moves) + size > _MOST_MOVES:
            return LazyNimMoves(heaps)
        by_size = _BY_HEAP[heap]
        if size >= len(by_size):
            by_size = _BY_HEAP[heap] = _extended(by_size, heap, size)
        moves += by_size[size]
    return moves


def _extended(by_size: list[tuple[Any, ...]], heap: int, size: int) -> list[tuple[Any, ...]]:
    longer = by_size[:]  # Another thread may be reading the old list.
    while len(longer) <= size:
        longer.append((*longer[-1], NimMove(heap, len(longer))))
    return longer


def heaps_after(heaps: tuple[int, ...], move: Any) -> tuple[int, ...] | None:
    """What a move leaves, or None unless it is plainly legal."""
    if type(move) is not _MOVE:
        return None
    given_heap, given_count = move.heap, move.count
    if type(given_heap) is not int or type(given_count) is not int:
        return None
    heap, count = given_heap, given_count
    if not (0 <= heap < len(heaps) and 0 < count <= heaps[heap]):
        return None
    after = list(heaps)
    after[heap] -= count
    return tuple(after)
