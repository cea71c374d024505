"""The strategy `Perfect`."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import TypeVar

import attrs

from combgames.core.progress import ProgressOption, reporting, require_progress
from combgames.core.state import State
from combgames.core.strategy import Decision, Strategy, begin
from combgames.core.table_store import TableStore, require_endgames
from combgames.search.solve import require_memory, require_nodes
from combgames.search.solver import Memo, Solver, solving_budget

M = TypeVar("M")


@attrs.frozen
class _Memory:
    """A limit in bytes, and what is kept within it."""

    limit: float | None
    memo: Memo = attrs.field(factory=Memo, init=False, eq=False)


def _new_memory(limit: float | _Memory | None) -> _Memory:
    return _Memory(limit.limit if isinstance(limit, _Memory) else require_memory(limit))


@attrs.frozen(kw_only=True)
class Perfect(Strategy):
    """Plays any game that can be solved: the fastest win, else a draw, else the longest loss.

    Among equal moves it takes the first. It keeps its table between moves, which saves time and
    never changes its choice. In a `Sum`, a small partizan game or a large heap game it follows the
    theory, so it wins whatever can be won, but maybe not in the fewest moves. In checkers it steers
    a win clear of the draw counters that are running, and a loss towards them.

    The argument `memory` is about the most bytes to hold, as in `solve`.

    Attributes:
        nodes: The budget for each move, as in `solve`. Running out raises `BudgetError`.
        endgames: The `Endgames` to look in and add to. By default it keeps its own, in memory.
        progress: True for a progress bar, or a function to call with a `Progress`.
    """

    nodes: int | None = attrs.field(default=None, converter=require_nodes)
    progress: ProgressOption = attrs.field(default=None, converter=require_progress, repr=False)
    endgames: TableStore | None = attrs.field(default=None, converter=require_endgames, repr=False)
    # A subclass may well have a `memory` of its own.
    _combgames_memory: _Memory = attrs.field(
        alias="memory", default=None, converter=_new_memory, repr=False
    )

    def decide(self, state: State[M], rng: random.Random | None = None) -> Decision[M]:
        begin(self, state, rng)
        with reporting(self.progress, "nodes", self.nodes) as report:
            answer = solver_of(self, report).best(state)
        return Decision(answer.move, answer.reason)


def solver_of(perfect: Perfect, report: Callable[[int], object]) -> Solver:
    """A solver with a player's budget and tables."""
    memory = perfect._combgames_memory
    budget = solving_budget(perfect.nodes, memory.limit, report=report)
    return Solver(budget, endgames=perfect.endgames, memo=memory.memo)
