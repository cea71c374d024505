"""The moves of a sum."""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from combgames.core.arguments import native
from combgames.core.lazy_moves import GroupedMoves, how_many


@attrs.frozen
class SumMove:
    """A move in a `Sum`, written as the part's number and then its own move: `2: 3 8`.

    Attributes:
        part: The index of the part, from 0.
        move: The move in that part.
    """

    part: int = attrs.field(converter=native)
    move: Any = attrs.field(converter=native)

    def __str__(self) -> str:
        return f"{self.part + 1}: {self.move}"


class SumMoves(GroupedMoves[SumMove]):
    """The moves of each part in turn. Those of a part may be lazy themselves."""

    __slots__ = ("_by_part",)

    def __init__(self, by_part: list[Sequence[Any]]) -> None:
        super().__init__(map(how_many, by_part))
        self._by_part = by_part

    def __iter__(self) -> Iterator[SumMove]:
        return (SumMove(part, move) for part, moves in enumerate(self._by_part) for move in moves)

    def _in_group(self, part: int, place: int) -> SumMove:
        return SumMove(part, self._by_part[part][place])

    def _find(self, move: object) -> int | None:
        if not isinstance(move, SumMove) or type(move.part) is not int:
            return None
        moves = self._by_part[move.part] if 0 <= move.part < len(self._by_part) else ()
        # A range would walk all its numbers to look for anything but an int.
        if (isinstance(moves, range) and type(move.move) is not int) or move.move not in moves:
            return None
        return self._starts[move.part] + moves.index(move.move)
