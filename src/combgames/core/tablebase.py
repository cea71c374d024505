"""Search's view of a game's endgame tables."""

from __future__ import annotations

from typing import Final

from combgames.core.budget import Budget
from combgames.core.cursor import NEVER, Cursor
from combgames.core.words import i64

NO_TABLE: Final = 2 * NEVER


class Tablebase:
    """The tables for one set of rules. Each method is about the position of a cursor."""

    def value(self, cursor: Cursor) -> i64:
        """The result that a table has for the player to move, or else NO_TABLE.

        It is NEVER - n for a win in n plies, as much below zero for a loss, and 0 for a draw.
        A draw is sure. A win may really be slower, or be no win.
        """
        raise NotImplementedError

    def is_sure(self, cursor: Cursor, budget: Budget, effort: i64) -> bool:
        """Whether `value` is the true result, as far as `effort` nodes can show."""
        raise NotImplementedError

    def cost(self, cursor: Cursor) -> tuple[int, int]:
        """The positions and the bytes of memory that `build` would take, or 0 if it adds none."""
        raise NotImplementedError

    def build(self, cursor: Cursor, budget: Budget) -> None:
        """Make the most useful of the missing tables that play can reach. Others may remain."""
        raise NotImplementedError
