"""The rules of tic-tac-toe.

The board is a row of bytes with a wall all round it, so a walk in any direction stops by itself.
A cell's place in that row is its spot.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final, final

from combgames.core.cursor import Words
from combgames.core.player import PLAYERS, Player
from combgames.core.words import i64
from combgames.games.tictactoe.cell import Cell, FreeCells

# A mark is its player's number, 0 for X and 1 for O.
EMPTY: Final = 2
WALL: Final = 3

_PLAYERS: Final = PLAYERS
_MOST_LISTED: Final = 64  # more free cells than this are listed only when someone asks for all
_MOST_PACKED: Final = 63  # cells
_BLANKS: Final[list[tuple[None, ...]]] = [(None,) * count for count in range(_MOST_LISTED + 1)]


@final
class Grid:
    """What all boards of one shape share."""

    def __init__(self, rows: i64, columns: i64, k: i64) -> None:
        self.rows: i64 = rows
        self.columns: i64 = columns
        self.k: i64 = k
        self.size: i64 = rows * columns
        width: i64 = columns + 1
        self.width: i64 = width
        self.directions: list[int] = [1, width, width + 1, width - 1]
        self.spots: list[int] = []
        self.blank = bytearray([WALL] * ((rows + 2) * width + 1))
        # Each cell is made once, and every list of moves holds those same objects.
        self.cells: list[object] = [None] * len(self.blank)
        self.spot_by_id: dict[int, int] = {}
        for row in range(rows):
            for column in range(columns):
                spot = (row + 1) * width + column + 1
                self.spots.append(spot)
                self.blank[spot] = EMPTY
                self.cells[spot] = Cell(row, column)
                self.spot_by_id[id(self.cells[spot])] = spot

    def spot(self, row: i64, column: i64) -> i64:
        return (row + 1) * self.width + column + 1

    def centre(self) -> i64:
        return self.spot(self.rows // 2, self.columns // 2)

    def shape(self) -> tuple[int, int, int]:
        return self.rows, self.columns, self.k


@final
class Board:
    """Marks on a grid. A state never changes its board, and a cursor changes its own copy."""

    def __init__(self, grid: Grid, marks: bytearray, filled: i64, won: bool) -> None:
        self.grid: Final = grid
        self.marks: Final = marks
        self.filled: i64 = filled
        self.won = won  # by the player who moved last

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Board)
            and self.marks == other.marks
            and self.grid.shape() == other.grid.shape()
        )

    def __hash__(self) -> int:
        return hash(bytes(self.marks))

    def copy(self) -> Board:
        return Board(self.grid, self.marks[:], self.filled, self.won)

    def mover(self) -> i64:
        return self.filled & 1

    def is_over(self) -> bool:
        return self.won or self.filled == self.grid.size

    def run_end(self, spot: i64, step: i64, mark: i64) -> i64:
        """How far an unbroken run of `mark` leads from `spot`, in one direction."""
        while self.marks[spot + step] == mark:
            spot += step
        return spot

    def completes_line(self, spot: i64, mark: i64) -> bool:
        """Whether `mark` at `spot` is one of k or more in a row."""
        width = self.grid.width
        return (
            self._is_line(spot, 1, mark)
            or self._is_line(spot, width, mark)
            or self._is_line(spot, width + 1, mark)
            or self._is_line(spot, width - 1, mark)
        )

    def _is_line(self, spot: i64, step: i64, mark: i64) -> bool:
        first, last = self.run_end(spot, -step, mark), self.run_end(spot, step, mark)
        return last - first >= (self.grid.k - 1) * step

    def place(self, spot: i64) -> None:
        mark = self.mover()
        self.marks[spot] = mark
        self.filled += 1
        self.won = self.filled >= 2 * self.grid.k - 1 and self.completes_line(spot, mark)

    def lift(self, spot: i64) -> None:
        self.marks[spot] = EMPTY
        self.filled -= 1
        self.won = False

    def spots_of(self, mark: i64) -> list[int]:
        return [spot for spot in self.grid.spots if self.marks[spot] == mark]

    def lines_of(self, mark: i64) -> list[range]:
        """The spots of every whole run of `mark` that is k or more long."""
        lines: list[range] = []
        for spot in self.spots_of(mark):
            for step in self.grid.directions:
                if self.marks[spot - step] != mark and self._is_line(spot, step, mark):
                    lines.append(range(spot, self.run_end(spot, step, mark) + 1, step))
        return lines

    # What the state's shell calls.

    def player(self) -> Player:
        return _PLAYERS[1] if self.mover() else _PLAYERS[0]

    def legal_moves(self) -> Sequence[Any]:
        if self.won:
            return ()
        count = self.grid.size - self.filled
        if count > _MOST_LISTED:
            return FreeCells(self, count)
        return self.free_cells()

    def free_cells(self) -> tuple[Any, ...]:
        # mypyc fills a tuple in place only from a sequence of the same length, so `blanks` is one.
        grid, marks, count = self.grid, self.marks, self.grid.size - self.filled
        blanks = _BLANKS[count] if count <= _MOST_LISTED else (None,) * count
        spot: i64 = grid.width
        return tuple(grid.cells[spot := _next_empty(marks, spot)] for _ in blanks)

    def free_cell(self, index: i64) -> object:
        marks = self.marks
        spot: i64 = self.grid.width
        while index >= 0:
            spot += 1
            index -= marks[spot] == EMPTY
        return self.grid.cells[spot]

    def after_listed(self, move: object) -> Board | None:
        spot: i64 = self.grid.spot_by_id.get(id(move), 0)
        if self.won or self.marks[spot] != EMPTY:
            return None
        after = self.copy()
        after.place(spot)
        return after


def _next_empty(marks: bytearray, spot: i64) -> i64:
    spot += 1
    while marks[spot] != EMPTY:
        spot += 1
    return spot


@final
class Symmetries:
    """The orders in which a grid can be read: from each corner, by rows or, if square, columns."""

    def __init__(self, grid: Grid) -> None:
        self.size: i64 = grid.size
        self.readings: list[list[int]] = []
        rows, columns = list(range(grid.rows)), list(range(grid.columns))
        for down in (rows, rows[::-1]):
            for across in (columns, columns[::-1]):
                self.readings.append([grid.spot(r, c) for r in down for c in across])
                if grid.rows == grid.columns:
                    self.readings.append([grid.spot(r, c) for c in across for r in down])

    def key(self, marks: bytearray) -> bytes:
        """The marks in whichever reading comes first alphabetically."""
        least = self._least(marks)
        key = bytearray(self.size)
        for place in range(self.size):
            key[place] = marks[least[place]]
        return bytes(key)

    def pack_key(self, marks: bytearray, words: Words) -> bool:
        """The same key, if it fits. Each word takes one of a mark's two bits."""
        if self.size > _MOST_PACKED:
            return False
        low: i64 = 0
        high: i64 = 0
        for spot in self._least(marks):
            mark: i64 = marks[spot]
            low, high = 2 * low + (mark & 1), 2 * high + (mark >> 1)
        words.first, words.second = low, high
        return True

    def _least(self, marks: bytearray) -> list[int]:
        least = self.readings[0]
        for reading in self.readings:
            if reading is not least and self._precedes(reading, least, marks):
                least = reading
        return least

    def _precedes(self, one: list[int], other: list[int], marks: bytearray) -> bool:
        for place in range(self.size):
            difference: i64 = marks[one[place]] - marks[other[place]]
            if difference:
                return difference < 0
        return False
