"""A move in tic-tac-toe."""

import attrs


@attrs.frozen(order=True)
class Cell:
    """A cell of the board, and the move that marks it. As text it counts from 1: "2 3".

    Attributes:
        row: The row, from 0 at the top.
        column: The column, from 0 at the left.
    """

    row: int
    column: int

    def __str__(self) -> str:
        return f"{self.row + 1} {self.column + 1}"
