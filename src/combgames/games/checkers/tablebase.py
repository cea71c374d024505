"""Search's view of the checkers endgame tables, and what the draw counters leave of their wins."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, cast, final

from combgames.core.cursor import NEVER, NOBODY, Cursor
from combgames.core.errors import BudgetError
from combgames.core.tablebase import NO_TABLE, Tablebase
from combgames.core.words import i64
from combgames.games.checkers.clocks import LIMITS, clock
from combgames.games.checkers.cursor import CheckersCursor
from combgames.games.checkers.material import Material, reachable
from combgames.games.checkers.position import Position
from combgames.games.checkers.table_builder import Builder
from combgames.games.checkers.table_index import UNKNOWN, Tables, material_of

_LONGEST_FOLLOWED: Final = 400  # plies: following a win recurses


@final
class CheckersTablebase(Tablebase):
    def __init__(self, tables: Tables) -> None:
        super().__init__()
        self.tables = tables
        self.has_clocks = tables.rules.variant.endgame_draws != "none" and not tables.rules.misere
        self.effort: i64 = 0
        self.arrives: dict[object, bool] = {}  # what `_arrives` has shown

    def value(self, cursor: Cursor) -> i64:
        plies = self.tables.plies(cast(CheckersCursor, cursor).position)
        if plies == UNKNOWN:
            return NO_TABLE
        if self.tables.mover_wins(plies):
            return NEVER - plies
        return plies - NEVER

    # Building

    def needed(self, cursor: Cursor) -> list[Material]:
        """The missing tables that play can reach. It raises BudgetError if all are too large."""
        material = material_of(cast(CheckersCursor, cursor).position)
        return self.tables.missing(reachable(material, self.tables.rules.size))

    def positions(self, materials: list[Material]) -> int:
        """How many positions it takes to build some tables. Each is built with its swap."""
        both = {*materials, *(material.swapped() for material in materials)}
        return sum(material.positions(self.tables.rules.size) for material in both)

    def cost(self, cursor: Cursor) -> tuple[int, int] | None:
        try:
            materials = self.needed(cursor)
        except BudgetError:
            return None
        entries = [material.entries(self.tables.rules.size) for material in materials]
        # While a table and its swap are built, each entry has a second byte.
        return self.positions(materials), sum(entries) + 2 * max(entries, default=0)

    def build(self, cursor: Cursor, report: Callable[[int], object]) -> None:
        self.make(self.needed(cursor), report)

    def make(self, materials: list[Material], report: Callable[[int], object]) -> None:
        try:
            Builder(self.tables, report).build(materials)
        except MemoryError:
            raise BudgetError("the endgame tables used up all the memory there is") from None

    # The draw counters

    def is_in_time(self, cursor: Cursor, effort: i64) -> bool:
        position = cast(CheckersCursor, cursor).position
        plies = self.tables.plies(position)
        self.steps, self.effort = 0, effort
        if plies == NEVER or not position.rules.draws:
            return True  # Counters only ever turn a win into a draw.
        return plies <= _LONGEST_FOLLOWED and self._arrives(position, plies)

    def _arrives(self, position: Position, plies: i64) -> bool:
        """Whether the winner's fastest moves win by the real rules, whatever the loser tries."""
        if position.is_over():
            return position.winning_colour() != NOBODY
        may_repeat = self._may_repeat(position, plies)
        king_moves_left = position.rules.king_move_limit - position.king_plies
        if not may_repeat and plies <= min(king_moves_left, self._left_on_clocks(position)):
            return True
        if self.steps >= self.effort:
            return False
        counters = position.clocks, min(king_moves_left, plies)
        key = position.colour, position.own, position.enemy, position.kings, counters
        if not may_repeat and key in self.arrives:
            return self.arrives[key]
        arrives = self._follow(position, plies)
        if not may_repeat and self.steps < self.effort:
            self.arrives[key] = arrives
        return arrives

    def _follow(self, position: Position, plies: i64) -> bool:
        hurries = self.tables.mover_wins(plies)
        for path in position.paths():
            self.steps += 1
            after = position.after(path)
            left = self.tables.plies(after)
            if left == UNKNOWN:
                return False
            if (left == plies - 1 or not hurries) and self._arrives(after, left) == hurries:
                return hurries
        return not hurries

    def _left_on_clocks(self, position: Position) -> i64:
        """Plies that must pass before any ending's clock runs out, even one yet to start."""
        left: i64 = NEVER
        if self.has_clocks:
            for endgame in range(len(LIMITS)):
                limit: i64 = LIMITS[endgame].plies
                left = min(left, limit + 1 - max(clock(position.clocks, endgame), 1))
        return left

    def _may_repeat(self, position: Position, plies: i64) -> bool:
        """The fastest win meets only positions nearer the end. Has one arisen twice already?"""
        earlier = position.previous
        while earlier is not None:
            if earlier.occurrences > 1 and self.tables.plies(earlier) < plies:
                return True
            earlier = earlier.previous
        return False
