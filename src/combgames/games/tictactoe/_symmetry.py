"""One key for a board and all its turned and mirrored images."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from combgames.games.tictactoe._board import Grid

if TYPE_CHECKING:
    from mypy_extensions import i64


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
        least = self.readings[0]
        for reading in self.readings:
            if reading is not least and self._precedes(reading, least, marks):
                least = reading
        key = bytearray(self.size)
        for place in range(self.size):
            key[place] = marks[least[place]]
        return bytes(key)

    def _precedes(self, one: list[int], other: list[int], marks: bytearray) -> bool:
        for place in range(self.size):
            difference: i64 = marks[one[place]] - marks[other[place]]
            if difference:
                return difference < 0
        return False
