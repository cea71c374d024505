"""The moves of Domineering."""

import attrs

from combgames.core.arguments import native


@attrs.frozen(order=True)
class DomineeringMove:
    """A domino. As text it is its first cell, counted from 1: "2 3".

    Attributes:
        row: The row of its top or left half, from 0 at the top.
        column: The column of that half, from 0 at the left.
        vertical: True for Left's dominoes, and False for Right's.
    """

    row: int = attrs.field(converter=native)
    column: int = attrs.field(converter=native)
    vertical: bool = attrs.field(converter=native)

    @property
    def cells(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """The two cells that it covers, each as `(row, column)`."""
        row, column = self.row, self.column
        return (row, column), ((row + 1, column) if self.vertical else (row, column + 1))

    def __str__(self) -> str:
        return f"{self.row + 1} {self.column + 1}"
