"""The moves of a sum."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import attrs

from combgames.core._lazy_moves import LazyMoves


@attrs.frozen
class SumMove:
    """A move in a `Sum`, written as the part's number and then its own move: `2: 3 8`.

    Attributes:
        part: The index of the part, from 0.
        move: The move in that part.
    """

    part: int
    move: Any

    def __str__(self) -> str:
        return f"{self.part + 1}: {self.move}"


class SumMoves(LazyMoves[SumMove]):
    """The moves of each part in turn. Those of a part may be lazy themselves."""

    __slots__ = ("_by_part", "_starts")

    def __init__(self, by_part: list[Sequence[Any]]) -> None:
        self._by_part = by_part
        self._starts = list(accumulate(map(len, by_part), initial=0))

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[SumMove]:
        return (SumMove(part, move) for part, moves in enumerate(self._by_part) for move in moves)

    def _at(self, index: int) -> SumMove:
        part = bisect_right(self._starts, index) - 1
        return SumMove(part, self._by_part[part][index - self._starts[part]])

    def _find(self, move: object) -> int | None:
        if not isinstance(move, SumMove) or type(move.part) is not int:
            return None
        moves = self._by_part[move.part] if 0 <= move.part < len(self._by_part) else ()
        # A range would walk all its numbers to look for anything but an int.
        if (isinstance(moves, range) and type(move.move) is not int) or move.move not in moves:
            return None
        return self._starts[move.part] + moves.index(move.move)
