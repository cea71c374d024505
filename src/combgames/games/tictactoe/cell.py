"""The moves of tic-tac-toe."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any, Protocol, TypeGuard, overload

import attrs

from combgames.core.arguments import native
from combgames.core.lazy_moves import LazyMoves


@attrs.frozen(order=True)
class Cell:
    """A cell of the board, and the move that marks it. As text it counts from 1: "2 3".

    Attributes:
        row: The row, from 0 at the top.
        column: The column, from 0 at the left.
    """

    row: int = attrs.field(converter=native)
    column: int = attrs.field(converter=native)

    def __str__(self) -> str:
        return f"{self.row + 1} {self.column + 1}"


def is_cell(move: object) -> TypeGuard[Cell]:
    return isinstance(move, Cell) and _is_whole(move.row) and _is_whole(move.column)


def _is_whole(number: object) -> bool:
    return isinstance(number, int) and not isinstance(number, bool)


class Marked(Protocol):
    """The part of a board that lists its moves."""

    def free_cell(self, index: int) -> object: ...
    def free_cells(self) -> tuple[Any, ...]: ...


class FreeCells(LazyMoves[Cell]):
    """The moves on a large board. Picking one, as random play does, does not list the rest."""

    __slots__ = ("_board", "_cells", "_count")

    def __init__(self, board: Marked, count: int) -> None:
        self._board = board
        self._count = count
        self._cells: Any = None  # None before the first pick, then False, then the whole list

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: int) -> Cell: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Cell]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if self._cells is None and type(index) is int and 0 <= index < self._count:
            self._cells = False
            return self._board.free_cell(index)
        return self._listed()[index]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._listed())

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._listed(),)

    def _at(self, index: int) -> Cell:
        return self[index]

    def _find(self, move: object) -> int | None:
        if not is_cell(move):
            return None
        cells = self._listed()
        index = bisect_left(cells, move)
        return index if cells[index : index + 1] == (move,) else None

    def _listed(self) -> tuple[Cell, ...]:
        cells: tuple[Cell, ...] = self._cells or self._board.free_cells()
        self._cells = cells
        return cells
