"""The moves of Hex."""

from __future__ import annotations

from typing import ClassVar, final

from combgames.games.stones import StoneMove


@final
class HexMove(StoneMove):
    """A stone placed on a cell, written as "a1", or the swap.

    Attributes:
        row: The row, from 0 at the top. None in the swap.
        column: The column, from 0 at the left. None in the swap.
        SWAP: The move "swap".
    """

    __slots__ = ()

    _WORD = "swap"
    SWAP: ClassVar[HexMove]


HexMove.SWAP = HexMove(None, None)
