"""The moves of Othello."""

from __future__ import annotations

from typing import ClassVar, final

from combgames.games.stones import StoneMove


@final
class OthelloMove(StoneMove):
    """A disc placed on a cell, written as "d3", or a pass.

    Attributes:
        row: The row, from 0 at the top. None in a pass.
        column: The column, from 0 at the left. None in a pass.
        PASS: The move "pass".
    """

    __slots__ = ()

    _WORD = "pass"
    PASS: ClassVar[OthelloMove]


OthelloMove.PASS = OthelloMove(None, None)
