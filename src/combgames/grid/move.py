"""Cells and moves, and what they are called."""

from __future__ import annotations

import re
from string import ascii_lowercase as letters
from typing import Any, TypeAlias, TypeGuard

from combgames.core.errors import IllegalMoveError
from combgames.core.text import tidy

Place: TypeAlias = tuple[int, int]  # a cell's row and column, from 0 at the top left

# An x before a cell marks a capture. Past z, the columns go on with aa.
_CELL = re.compile(r"x?([a-c]?[a-z])[ ,-]*(\d+)")
_CELLS = re.compile(rf"(\W*{_CELL.pattern})+\W*")
_ROW_FIRST = re.compile(r"\W*(\d+)[ ,-]*([a-z])\W*")


class GridMove(tuple[Place, ...]):
    """The cells of a move, in the order that they are clicked. As text it is "a7-a6", or "c3".

    It is a tuple, so `start, end = move` takes it apart.
    """

    __slots__ = ()

    def __new__(cls, *cells: Place) -> GridMove:
        return tuple.__new__(cls, cells)

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __str__(self) -> str:
        return "-".join(cell_name(*cell) for cell in cells_of(self)) or repr(self)

    def __repr__(self) -> str:
        return f"GridMove({', '.join(map(repr, self))})"


def cells_of(move: object) -> tuple[Place, ...]:
    """The cells of a move that is a cell or a tuple of them. Any other move has none."""
    if _is_cell(move):
        return (move,)
    return move if isinstance(move, tuple) and all(map(_is_cell, move)) else ()


def _is_cell(value: object) -> TypeGuard[Place]:
    return (
        isinstance(value, tuple)
        and len(value) == 2
        and all(type(number) is int and 0 <= number < 26 * 26 for number in value)
    )


def column_name(column: int) -> str:
    laps, letter = divmod(column, 26)
    return letters[laps - 1] + letters[letter] if laps else letters[letter]


def cell_name(row: int, column: int) -> str:
    return f"{column_name(column)}{row + 1}"


def read_cells(text: str) -> list[Place]:
    """The cells that text such as "a7-a6", "A7 x B6" or "3d" names, if it has nothing else."""
    typed = re.sub(r"(?<=\d) x ", " ", tidy(text))
    if row_first := _ROW_FIRST.fullmatch(typed):
        typed = row_first[2] + row_first[1]
    if not _CELLS.fullmatch(typed):
        return []
    return [(int(row) - 1, _column_called(name)) for name, row in _CELL.findall(typed)]


def _column_called(name: str) -> int:
    laps = letters.index(name[0]) + 1 if len(name) == 2 else 0
    return 26 * laps + letters.index(name[-1])


def require_on_board(row: int, column: int, rows: int, columns: int) -> None:
    if not (0 <= row < rows and 0 <= column < columns):
        last = cell_name(rows - 1, columns - 1)
        raise IllegalMoveError(
            f"there is no such cell: the board goes from a1 to {last}",
            code="no_such_cell",
            values={"last": last},
        )
