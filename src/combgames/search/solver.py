"""The solver: the one place to ask for exact answers.

It looks a position up where it can, and searches where it must.
 A theory joins through `Seam.theory`, and endgame tables through
`Seam.tablebase`, and so they reach everything that asks here.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import attrs

from combgames.core.budget import Budget
from combgames.core.errors import BudgetError
from combgames.core.player import Player
from combgames.core.progress import ignore_report
from combgames.core.seam import Answer, seam
from combgames.core.state import State, require_hashable
from combgames.core.table_store import TableStore
from combgames.core.tablebase import NO_TABLE
from combgames.core.text import counted
from combgames.search.knowledge import Knowledge
from combgames.search.prover import Prover

M = TypeVar("M")
T = TypeVar("T")

DEFAULT_MEMORY = 1_800_000_000  # bytes
MOST_NODES = 300_000_000  # for a search that keeps too little to run out of memory

_SMALL_TREE = 100_000  # a larger game is left to its theory, though that may win slowly
_POLISH = 5_000  # the nodes that may be added to turn a good move into the best one
TIMING_NODES = 20_000  # to make sure that a table's win comes before the draw counters run out

# A node of search costs about as much as eight positions of an endgame table. So a search that
# gets a node for every 32 positions adds a quarter to the cost of building, and often saves it all.
_POSITIONS_PER_TRIAL_NODE = 32


def solving_budget(
    nodes: int | None = None,
    memory: float | None = None,
    stop: Callable[[], object] | None = None,
    report: Callable[[int], object] = ignore_report,
) -> Budget:
    """A budget with the solver's defaults. Naming the nodes lifts the limit on memory."""
    memory = memory or (None if nodes else DEFAULT_MEMORY)
    return Budget(nodes or MOST_NODES, None, memory, stop, report)


class Memo:
    """What a player keeps from one solver to the next: proofs and endgame tables."""

    def __init__(self) -> None:
        self.proofs: Knowledge | None = None
        self.endgames = TableStore()

    def proofs_for(self, state: State[Any], budget: Budget) -> Knowledge:
        fresh, kept = new_knowledge(state), self.proofs
        crowded = int(min(budget.memory, DEFAULT_MEMORY)) // 2
        if kept is None or kept.rules_key != fresh.rules_key or kept.held_bytes > crowded:
            self.proofs = kept = fresh
        return kept

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, ()  # A copy or a pickle starts afresh.


def new_knowledge(state: State[Any]) -> Knowledge:
    """An empty table for the game of `state`."""
    require_hashable(state)
    return Knowledge(seam(state).cursor().rules_key())


class Solver:
    """Exact answers about the positions of one game, valued without their draw counters.

    All its questions share one table and one budget, and raise `BudgetError` when that runs out.
    """

    def __init__(
        self,
        budget: Budget,
        *,
        table: bool = True,
        endgames: TableStore | None = None,
        memo: Memo | None = None,
    ) -> None:
        self.budget = budget
        self._table = table
        self._memo = memo or Memo()
        self._endgames = endgames or (self._memo.endgames if table else None)
        self._solver: Prover | None = None

    @property
    def nodes(self) -> int:
        """How many positions have been visited."""
        return int(self.budget.done)

    def look_up(self, state: State[M]) -> Answer[M] | None:
        """What a theory says of an unfinished position, with no search."""
        return seam(state).theory(self.budget)

    def nodes_for_tables(self, state: State[Any]) -> int:
        """What it would cost to build the endgame tables that are missing. 0 if there are none."""
        alone = seam(seam(state).position_alone())
        tables = alone.tablebase(self._endgames) if self._endgames else None
        return ((tables and tables.cost(alone.cursor())) or (0, 0))[0]

    def winner(self, state: State[Any]) -> Player | None:
        """Who wins with best play, finished or not. None is a draw."""
        if (outcome := state.outcome()) is not None:
            return outcome.winner
        if (known := self.look_up(state)) is not None:
            return known.winner
        return self._ask(state, Prover.winner)

    def result(self, state: State[Any]) -> tuple[Player | None, int | None]:
        """The winner, finished or not, and the plies when he hurries and the loser resists."""
        with suppress(BudgetError):
            known = None if state.is_terminal() else self.look_up(state)
            if known and (known.winner is None or known.plies is not None):
                return known.winner, known.plies
        return self._ask(state, _winner_and_plies)

    def good(self, state: State[M], polish: bool = False) -> Answer[M]:
        """The winner, and a move that keeps that result, for as little work as possible.

        With `polish`, it is the best move whenever that takes little more work to find.
        """
        if (known := self.look_up(state)) is not None:
            return known
        winner, move = self._ask(state, _winner_and_good_move)
        solver = self._solver_for(state)
        caveat = _caveat(state, _is_in_time(solver, state))
        if polish and winner is not None:
            solver.budget = min(solver.budget, self.nodes + _POLISH)
            with suppress(BudgetError):
                fastest = solver.best_move(seam(state).position_alone(), winner)
                move = _best(solver, state, winner, fastest).move
        return Answer(winner, move, _describe(state, winner) + caveat, None, None, bool(caveat))

    def best(self, state: State[M]) -> Answer[M]:
        """The fastest win, else a draw, else the longest loss. A large game may have to do with
        its theory's move, which keeps the result. The move heeds any draw counters."""
        known = self.look_up(state)
        if known is None:
            return self._search_for_best(state)
        if known.plies is None and known.tree_size is not None and known.tree_size <= _SMALL_TREE:
            with suppress(BudgetError):
                found = self._search_for_best(state)
                # The theory's argument is about its own move.
                argument = f"{known.reason} " if found.move == known.move else ""
                return attrs.evolve(found, reason=argument + found.reason)
        return known

    def may_be_too_slow(self, state: State[M], move: M) -> bool:
        """Whether a table's win after this move might not come before a draw by the counters."""
        solver = self._solver
        if solver is None or solver.knowledge.tables is None:
            return False
        return _is_in_time(solver, state.apply(move)) is False

    def _search_for_best(self, state: State[M]) -> Answer[M]:
        winner, move = self._ask(state, _winner_and_best_move)
        return _best(self._solver_for(state), state, winner, move)

    def _ask(self, state: State[Any], question: Callable[[Prover, State[Any]], T]) -> T:
        """Search. But where endgame tables fit the budget, build them if a short search fails."""
        solver, alone = self._solver_for(state), seam(state).position_alone()
        tables = solver.knowledge.tables
        if tables is not None and not alone.is_terminal():
            cursor = seam(alone).cursor()
            positions, memory = tables.cost(cursor) or (0, 0)
            trial_end = self.nodes + positions // _POSITIONS_PER_TRIAL_NODE
            if (
                positions
                and trial_end + positions <= self.budget.nodes
                and memory <= self.budget.memory
            ):
                solver.budget = trial_end
                with suppress(BudgetError):
                    return question(solver, alone)
                solver.knowledge.forget()
                searched = self.nodes
                tables.build(cursor, lambda built: self.budget.report(searched + built))
                solver.meter.done += positions
        return question(self._solver_for(state), alone)

    def _solver_for(self, state: State[Any]) -> Prover:
        if self._solver is None:
            alone = seam(state).position_alone()
            knowledge = self._memo.proofs_for(alone, self.budget)
            knowledge.tables = seam(alone).tablebase(self._endgames) if self._endgames else None
            self._solver = Prover(alone, knowledge, self.budget, self._table)
        self._solver.budget = self.budget.nodes
        return self._solver


def _winner_and_plies(solver: Prover, alone: State[Any]) -> tuple[Player | None, int | None]:
    winner = solver.winner(alone)
    return winner, None if winner is None else solver.plies(alone, winner)


def _winner_and_good_move(solver: Prover, alone: State[M]) -> tuple[Player | None, M]:
    winner = solver.winner(alone)
    return winner, solver.good_move(alone, winner)


def _winner_and_best_move(solver: Prover, alone: State[M]) -> tuple[Player | None, M]:
    winner = solver.winner(alone)
    return winner, solver.best_move(alone, winner)


def _best(solver: Prover, state: State[M], winner: Player | None, move: M) -> Answer[M]:
    """The answer under the draw counters, given the winner and the best move without them."""
    alone, in_time = seam(state).position_alone(), _is_in_time(solver, state)
    caveat = _caveat(state, in_time)
    if winner is None:
        reason = f"{_describe(state, None)}{caveat} This move keeps the draw."
        return Answer(None, move, reason, None)
    plies = solver.plies(alone, winner)
    if in_time and _is_in_time(solver, state.apply(move)):
        caveat = ""
    elif (caveat or in_time) and (real := solver.best_under_counters(state, winner, plies)):
        move, real_plies = real
        if real_plies is not None:
            plies, caveat = real_plies, ""
    aim = "is the fastest way" if winner is state.turn else "holds out longest"
    reason = f"{_describe(state, winner, plies)}{caveat} This move {aim}."
    return Answer(winner, move, reason, None, plies, bool(caveat))


def _is_in_time(solver: Prover, state: State[Any]) -> bool | None:
    """Whether a table's result surely stands under the draw counters. None with no table."""
    tables = solver.knowledge.tables
    if tables is None or tables.value(cursor := seam(state).cursor()) == NO_TABLE:
        return None
    return tables.is_in_time(cursor, TIMING_NODES)


def _describe(state: State[Any], winner: Player | None, plies: int | None = None) -> str:
    if winner is None:
        return "Neither side can force a win, so best play is a draw."
    length = "" if plies is None else f" in {counted(plies, 'ply', 'plies')}"
    return f"{state.player_name(winner)} can force a win{length}."


def _caveat(state: State[Any], in_time: bool | None) -> str:
    if seam(state).has_live_counters():
        return " This ignores the draw counters, which are running."
    if in_time is False:
        return " This ignores the draw counters, which may end the game first."
    return ""
