"""Search's view of a game's endgame tables."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from combgames.core.budget import Budget
from combgames.core.cursor import NEVER, Cursor
from combgames.core.words import i64

NO_TABLE: Final = 2 * NEVER


class Tablebase:
    """The tables for one set of rules. Each method is about the position of a cursor."""

    def __init__(self) -> None:
        self.steps: i64 = 0  # the positions that `is_in_time` visited last

    def value(self, cursor: Cursor) -> i64:
        """The result for the player to move, with no draw counters, or else NO_TABLE.

        It is NEVER - n for a win in n plies, as much below zero for a loss, and 0 for a draw.
        """
        raise NotImplementedError

    def is_in_time(self, cursor: Cursor, effort: i64) -> bool:
        """Whether a table's result surely comes before any draw counter ends the game.

        It may visit `effort` positions to make sure.
        """
        raise NotImplementedError

    def is_sure(self, cursor: Cursor, budget: Budget, effort: i64) -> bool:
        """Whether `value` is the true result, as far as `effort` nodes can show."""
        is_sure = self.is_in_time(cursor, effort)
        budget.done += min(self.steps, effort)
        return is_sure

    def cost(self, cursor: Cursor) -> tuple[int, int] | None:
        """The positions and the bytes of memory that `build` would take. None if it refuses."""
        raise NotImplementedError

    def build(self, cursor: Cursor, report: Callable[[int], object]) -> None:
        """Make whichever tables are missing, of those that play can reach."""
        raise NotImplementedError
