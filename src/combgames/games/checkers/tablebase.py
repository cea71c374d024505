"""Exact answers under the draw rules: the solver's cursor, and search's view of the tables.

The draw rules can only delay a win or take it away. So the plies to the end with `draws=False`,
which the tables hold, are the fewest that a win can take, and are exact if no count can run out
in that time. Between those two bounds, the solver searches the real game.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final, cast, final

from combgames.core.bits import count_bits
from combgames.core.budget import Budget
from combgames.core.cursor import NEVER, NO_TABLE, Cursor, Tablebase, Words
from combgames.core.errors import BudgetError
from combgames.core.table_store import TableStore
from combgames.core.words import i64
from combgames.games.checkers.clocks import pack_clocks
from combgames.games.checkers.cursor import CheckersCursor
from combgames.games.checkers.material import Material, describe_limits, describe_rules, reachable
from combgames.games.checkers.position import Position
from combgames.games.checkers.rules import WHITE, Rules
from combgames.games.checkers.table_builder import Builder, ProgressBuilder
from combgames.games.checkers.table_index import UNKNOWN, Tables, material_of
from combgames.search.ordering import History
from combgames.search.proof import Proof
from combgames.search.proof_table import ProofTable

_LONGEST_WIN: Final = 1 << 16  # plies: more than a table can hold
_HAS_KINGS: Final = 1 << 60  # above every square of a key's first word


@final
class CheckersTablebase(Tablebase):
    """Two kinds of table. `to_end` has the plies to the end with no draw rules. `to_progress` has
    the plies that the winner needs to force a capture or a man's move that keeps the win."""

    def __init__(self, rules: Rules, store: TableStore) -> None:
        """The rules have `draws=False`."""
        self.rules = rules
        self.to_end = Tables(rules, store, describe_rules(rules.variant))
        self.to_progress = Tables(rules, store, describe_limits(rules.variant))
        self.proofs = ProofTable()  # for `is_sure`
        self.history = History()

    def value(self, cursor: Cursor) -> i64:
        plies = self.to_end.plies(_position(cursor))
        if plies == UNKNOWN:
            return NO_TABLE
        if self.to_end.mover_wins(plies):
            return NEVER - plies
        return plies - NEVER

    def is_sure(self, cursor: Cursor, budget: Budget, effort: i64) -> bool:
        position = _position(cursor)
        plies = self.to_end.plies(position)
        if plies == NEVER or plies <= min(position.safe_plies(), self.nearest_repeat(position)):
            return True
        if effort <= 0:
            return False
        solving = SolvingCursor(position, cast(CheckersCursor, cursor).as_state, self)
        proof = Proof(solving, self.proofs, self.history, True)
        proof.ask(cursor.turn if self.to_end.mover_wins(plies) else 1 - cursor.turn, plies)
        with suppress(BudgetError):
            proof.work(budget, effort)
        return proof.done and proof.answer <= plies

    def nearest_repeat(self, position: Position) -> i64:
        """The fewest plies to the end, of the positions that have already arisen twice.

        The fastest win meets only positions that are nearer the end than its start.
        """
        nearest: i64 = NEVER
        earlier: Position | None = position
        while earlier is not None:
            if earlier.occurrences > 1:
                nearest = min(nearest, self.to_end.plies(earlier))
            earlier = earlier.previous
        return nearest

    def cost(self, cursor: Cursor) -> tuple[int, int]:
        try:
            materials = self.missing(cursor, self.to_end)
        except BudgetError:
            return 0, 0
        if not materials and _position(cursor).rules.draws:
            materials = self.missing(cursor, self.to_progress)
        entries = [material.entries(self.rules.size) for material in materials]
        # While a table and its swap are built, each entry has a second byte.
        return self.positions(materials), sum(entries) + 2 * max(entries, default=0)

    def build(self, cursor: Cursor, budget: Budget) -> None:
        if materials := self.missing(cursor, self.to_end):
            Builder(self.to_end, budget).build(materials)
        else:
            materials = self.missing(cursor, self.to_progress)
            ProgressBuilder(self.to_progress, self.to_end, budget).build(materials)

    def missing(self, cursor: Cursor, tables: Tables) -> list[Material]:
        """The missing tables that play can reach. It raises BudgetError if all are too large."""
        return tables.missing(reachable(material_of(_position(cursor)), self.rules.size))

    def positions(self, materials: list[Material]) -> int:
        """How many positions it takes to build some tables. Each is built with its swap."""
        both = {*materials, *(material.swapped() for material in materials)}
        return sum(material.positions(self.rules.size) for material in both)


def _position(cursor: Cursor) -> Position:
    return cast(CheckersCursor, cursor).position


@final
class SolvingCursor(CheckersCursor):
    """A cursor whose keys tell all that can decide the game, and which the tables guide.

    The fastest win has no reason to come back to a position. So repetition comes down to this: the
    positions that arose twice before the start are draws. No other part of the way is in a key.
    A return that restarts the long diagonal's clock is the one exception, and is not counted.
    """

    def __init__(
        self, start: Position, as_state: Callable[[Position], Any], tables: CheckersTablebase | None
    ) -> None:
        super().__init__(start, as_state)
        self.start = start
        self.tables = tables
        self.repeats = _arisen_twice(start)
        self.has_repeats = bool(self.repeats)
        self.nearest_repeat: i64 = NEVER if tables is None else tables.nearest_repeat(start)
        self.trial = Position(self.rules if tables is None else tables.rules, WHITE, 0, 0, 0)

    def push(self, index: i64) -> None:
        super().push(index)
        position = self.position
        position.previous, position.occurrences = None, 1
        if self._may_repeat() and position.pieces_key() in self.repeats:
            position.occurrences = 3

    def _may_repeat(self) -> bool:
        """Whether some positions have arisen twice, and only kings have moved since."""
        return self.has_repeats and self.position.king_plies == self.start.king_plies + self.depth

    def key(self) -> object:
        position = self.position
        if not (position.king_plies or position.clocks):
            return position.pieces_key()
        repeats = self.repeats if self._may_repeat() else None
        return position.pieces_key(), position.king_plies, position.clocks, repeats

    def pack_key(self, words: Words) -> bool:
        position = self.position
        if not position.kings:
            return super().pack_key(words)
        pieces = position.own | position.enemy
        counts = pack_clocks(position.clocks) << 10 | position.king_plies
        if self._may_repeat() or count_bits(pieces) > 30 or counts >> (60 - 2 * count_bits(pieces)):
            return False
        # The first word says which squares are in use, and the second has two bits for each.
        words.first = _HAS_KINGS | 2 * pieces + position.colour
        while pieces:
            piece = pieces & -pieces
            pieces ^= piece
            counts <<= 2
            if piece & position.own:
                counts += 1
            if piece & position.kings:
                counts += 2
        words.second = counts
        return True

    def soonest_win(self, player: i64) -> i64:
        tables, position = self.tables, self.position
        if tables is None or (plies := tables.to_end.plies(position)) == UNKNOWN:
            return 1
        if plies == NEVER or tables.to_end.mover_wins(plies) != (player == self.turn):
            return NEVER
        if self.rules.draws and tables.to_progress.plies(position) > position.plies_for_progress():
            return NEVER
        return plies

    def latest_win(self, player: i64) -> i64:
        tables, position = self.tables, self.position
        if tables is None or (plies := tables.to_end.plies(position)) == UNKNOWN:
            return NEVER
        if tables.to_end.mover_wins(plies) != (player == self.turn):
            return NEVER
        if plies > position.safe_plies() or (self._may_repeat() and plies > self.nearest_repeat):
            return NEVER
        return plies

    def promise(self, index: i64) -> i64:
        """In the tables, the fastest win comes first, and then the longest resistance."""
        tables = self.tables
        if tables is None or tables.to_end.plies(self.position) == UNKNOWN:
            return super().promise(index)
        plies = tables.to_end.plies(self.trial.become(self.position, self.path(index)))
        if plies in (NEVER, UNKNOWN):
            return _LONGEST_WIN
        if tables.to_end.mover_wins(plies):
            return plies
        return 2 * _LONGEST_WIN - plies


def _arisen_twice(position: Position) -> frozenset[object]:
    found = []
    earlier: Position | None = position
    while earlier is not None:
        if earlier.occurrences > 1:
            found.append(earlier.pieces_key())
        earlier = earlier.previous
    return frozenset(found)
