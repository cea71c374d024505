"""The moves of Connect Four."""

import attrs

from combgames.games.built_in import whole_in_move


def _column(value: int) -> int:
    return whole_in_move("the column", value)


@attrs.frozen(order=True)
class Drop:
    """The move that drops a disc into a column. As text it counts from 1: `Drop(3)` is "4".

    Attributes:
        column: The column, from 0 at the left.
    """

    column: int = attrs.field(converter=_column)

    def __str__(self) -> str:
        return str(self.column + 1)
